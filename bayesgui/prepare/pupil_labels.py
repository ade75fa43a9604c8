"""Labels that only the whole table reveals: columns that go one to one with the pupil, who may have many rows."""

import math
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, permutations

import numpy as np

from bayesgui.basics.arrays import BLANK, Ints
from bayesgui.basics.languages import words
from bayesgui.prepare.pupils import each_its_own, identities, pupil_keys
from bayesgui.prepare.vocabulary import is_background, is_protected_trait
from bayesgui.tables.cells.labels import (
    CODE_DIGITS,
    HeadingRole,
    heading_role,
    is_quantity_heading,
    may_be_long_codes,
    names_rows,
)
from bayesgui.tables.cells.topics import subject_of
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import as_kind
from bayesgui.tables.table import Table

ENOUGH_PUPILS = 5
"""So many pupils make a word common."""
_NEARLY_ALL = 0.95
_MOST = 0.8
_MOST_OCCASION_COLUMNS = 20
_FEWEST_PUPILS = 8
_FEWEST_FIRST_NAMES = 12
_FEWEST_IN_A_NAME_LIST = 20
_WORDS_IN_A_FULL_NAME = range(2, 7)
_STANDARD_ERRORS = 3
_SAMPLE = 200
_MOST_ROWS = 2000


def with_pupil_labels(table: Table, settled: Container[str]) -> Table:
    """The `settled` columns stay as they are, since the user has said what they hold."""
    table = _with_labels(table, _long_codes(table), settled)
    if not _says_who(table):
        who = _pupil_by_shape(table, settled)
        if who is not None:
            table = table.with_columns([replace(_as_label(who), is_id=True)])
    pupils = pupils_of(table)
    table = _with_labels(table, _numbers_before_names(table, pupils), settled)
    table = _with_labels(table, _parts_of_names(table, pupils), settled)
    if pupils is None:
        return table
    categories = [column for column in table.columns if column.kind == "category"]
    return _with_labels(table, (column for column in categories if _is_one_to_one(column, pupils)), settled)


def pupils_of(table: Table) -> Ints | None:
    """Each row's pupil, numbered from 0; None where no pupil is known to have two rows."""
    for identity in identities(table):
        if any(column.distinct == len(table) for column in identity.columns):
            continue
        pupils = each_its_own(pupil_keys(identity.columns).of_row)
        if pupils.max() + 1 < len(table):
            return pupils
    return None


def pupils_per_value(column: Column, pupils: Ints | None) -> Ints:
    """How many different pupils have each of its values."""
    known = column.codes != BLANK
    codes = column.codes[known]
    if pupils is not None:
        pairs = np.unique(pupils[known].astype(np.int64) * column.distinct + codes)
        codes = pairs % max(1, column.distinct)
    return np.bincount(codes, minlength=column.distinct)


def _as_label(column: Column) -> Column:
    return as_kind(column, "text")


def _with_labels(table: Table, columns: Iterable[Column], settled: Container[str]) -> Table:
    labels = [_as_label(column) for column in columns if column.name not in settled]
    return table.with_columns(labels) if labels else table


def _long_codes(table: Table) -> Iterator[Column]:
    """Five digits may be an ID or a quantity. An ID opens the row, or else goes with nothing else in it."""
    opens_the_row = True
    for column in table.columns:
        if column.identifies:
            continue
        if column.kind != "number" or not may_be_long_codes(column.name, _some_cells(column)):
            opens_the_row = False
        elif opens_the_row or not any(_go_together(column, other) for other in table.columns):
            yield column


def _go_together(column: Column, other: Column) -> bool:
    """Whether their ranks correlate beyond luck."""
    has_an_order = other.is_measured or other.ordered or other.distinct == 2
    if other is column or other.identifies or not has_an_order:
        return False
    rows = np.flatnonzero(~column.blank & ~other.blank)
    rows = rows[:: len(rows) // _MOST_ROWS + 1]
    ranks = np.array([column.codes[rows], other.codes[rows]])
    if not len(rows) or not np.ptp(ranks, axis=1).all():
        return False
    return bool(abs(np.corrcoef(ranks)[0, 1]) > _STANDARD_ERRORS / math.sqrt(len(rows)))


def _numbers_before_names(table: Table, pupils: Ints | None) -> list[Column]:
    """Admission numbers, however short: they open the row, and each pupil has another."""
    numbers: list[Column] = []
    for column in table.columns:
        if column.identifies and _are_words(column):
            return numbers
        if column.kind == "number" and not _numbers_the_pupils(column, pupils):
            break
        if column.kind == "number":
            numbers.append(column)
    return []


def _numbers_the_pupils(column: Column, pupils: Ints | None) -> bool:
    if column.distinct < _FEWEST_PUPILS or column.unit or np.any(column.levels % 1):
        return False
    are_distinct = column.distinct >= _NEARLY_ALL * pupils_per_value(column, pupils).sum()
    return bool(are_distinct) and not is_quantity_heading(column.name) and not subject_of(column.name)


def _parts_of_names(table: Table, pupils: Ints | None) -> Iterator[Column]:
    """First names stand beside surnames. In a large school some are common, but most are rare."""
    for pair in pairwise(table.columns):
        for label, column in permutations(pair):
            if not label.identifies or column.kind != "category" or column.distinct < _FEWEST_FIRST_NAMES:
                continue
            are_rare = np.median(pupils_per_value(column, pupils)) < ENOUGH_PUPILS
            if are_rare and _are_words(label) and _could_be_names(column):
                yield column


def _are_words(column: Column) -> bool:
    return not any(character.isdigit() for value in column.values[:_SAMPLE] for character in value)


def _could_be_names(column: Column) -> bool:
    if column.ordered or not _are_words(column) or is_protected_trait(column):
        return False
    are_subjects = np.mean([bool(subject_of(value)) for value in column.values[:_SAMPLE]]) > 1 / 2
    return not are_subjects and not words("background", "group", "organisation", "field of study").found_in(column.name)


def _some_cells(column: Column) -> list[str]:
    return list(filter(None, column.cell_texts[:_SAMPLE].tolist()))


def _says_who(table: Table) -> bool:
    """A heading does, unless it only numbers the records."""
    for identity in identities(table):
        numbers_records = identity.columns[0].is_id and identity.columns[0].distinct == len(table)
        if identity.is_of_a_person or not numbers_records:
            return True
    return False


def _pupil_by_shape(table: Table, settled: Container[str]) -> Column | None:
    """The column that says who each row is, under a heading that is not understood."""
    repeating = [
        column
        for column in table.columns
        if not column.is_measured and column.name not in settled and _FEWEST_PUPILS <= column.distinct <= len(table) / 2
    ]
    for column in sorted(repeating, key=lambda column: -column.distinct):
        is_a_counter = column.values[0].isdecimal() and len(column.values[0]) < CODE_DIGITS
        if column.ordered or is_a_counter or _is_headed_as_a_group(column):
            continue
        if (
            _has_a_row_per_occasion(column, table)
            or _has_its_own_code(column, repeating)
            or _lists_names(column, table)
        ):
            return column
    return None


def _is_headed_as_a_group(column: Column) -> bool:
    return is_background(column) or heading_role(column.name) in (HeadingRole.SHARED_ID, HeadingRole.OTHER_NAME)


def _has_a_row_per_occasion(who: Column, table: Table) -> bool:
    """Each value comes once for each subject or term, or pair of them, which a tutor's pupils do not."""
    most_rows = np.bincount(who.codes + 1)[1:].max()
    others = [
        column
        for column in table.columns
        if column is not who and 1 < column.distinct <= 2 * most_rows and _can_be_an_occasion(column, who, table)
    ]
    others = others[:_MOST_OCCASION_COLUMNS]
    for occasion in (*combinations(others, 1), *combinations(others, 2)):
        places = who.distinct * math.prod(column.distinct for column in occasion)
        # With far more places than rows, luck alone would give each row a place of its own.
        if _NEARLY_ALL * len(table) <= places <= 2 * len(table) and _are_distinct([who, *occasion]):
            return True
    return False


def _can_be_an_occasion(column: Column, who: Column, table: Table) -> bool:
    """Seats also come once in each class, but a school has more seats in a class than it has classes."""
    opens_with_names = who is table.columns[0] and _could_be_names(who)
    return opens_with_names or column.kind == "date" or column.distinct <= who.distinct


def _are_distinct(columns: Sequence[Column]) -> bool:
    return _combination_count(columns) >= _NEARLY_ALL * len(columns[0])


def _combination_count(columns: Sequence[Column]) -> int:
    shape = [column.distinct + 1 for column in columns]
    keys = np.ravel_multi_index([column.codes + 1 for column in columns], shape)
    return len(np.unique(keys))


def _has_its_own_code(who: Column, others: Sequence[Column]) -> bool:
    """Names beside IDs: each value always comes with the same label, and no other value does."""
    for label in others:
        if label is not who and label.identifies and not names_rows(label.name):
            fewer = min(who.distinct, label.distinct)
            if fewer >= _NEARLY_ALL * _combination_count([who, label]):
                return True
    return False


def _lists_names(who: Column, table: Table) -> bool:
    """A sheet says who a row is before it gives marks: by full names, or by many different words."""
    before = table.columns[: table.columns.index(who)]
    # One column of numbers may be the week or the class.
    follows_marks = sum(column.kind == "number" for column in before) > 1
    if follows_marks or not _could_be_names(who):
        return False
    fewest = _FEWEST_IN_A_NAME_LIST if before else _FEWEST_FIRST_NAMES
    return who.distinct >= fewest or bool(np.mean(list(map(_is_a_full_name, who.values))) >= _MOST)


def _is_a_full_name(text: str) -> bool:
    """A few words, of which the first and the last start with a capital, in scripts that have any."""
    parts = text.split()
    return len(parts) in _WORDS_IN_A_FULL_NAME and not parts[0][0].islower() and not parts[-1][0].islower()


def _is_one_to_one(column: Column, pupils: Ints) -> bool:
    """Most of its values belong to one pupil each, and most pupils have such a value."""
    pupil_count = int(pupils.max()) + 1
    if column.ordered or column.distinct <= max(2, pupil_count / 2):
        return False
    own_values = np.count_nonzero(pupils_per_value(column, pupils) == 1)
    return bool(own_values > max(column.distinct, pupil_count) / 2)
