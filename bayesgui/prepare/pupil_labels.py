"""Labels that only the whole table reveals: columns that go one to one with the pupil, who may have many rows."""

import math
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from bayesgui.basics.arrays import BLANK, Ints
from bayesgui.prepare.pupils import FEWEST_PUPILS, each_its_own, identities, pupil_keys
from bayesgui.prepare.vocabulary import is_background
from bayesgui.tables.cells.labels import CODE_DIGITS, HeadingRole, heading_role, may_be_long_codes, names_rows
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import as_kind
from bayesgui.tables.table import Table

_NEARLY_ALL = 0.95
_MOST_OCCASION_COLUMNS = 20
_FEWEST_IN_A_NAME_LIST = 20
_SAMPLE = 200


def with_pupil_labels(table: Table, settled: Container[str]) -> Table:
    """The `settled` columns stay as they are, since the user has said what they hold."""
    codes = [_as_label(column) for column in _long_codes_by_place(table) if column.name not in settled]
    if codes:
        table = table.with_columns(codes)
    if not _says_who(table):
        who = _pupil_by_shape(table, settled)
        if who is not None:
            table = table.with_columns([replace(_as_label(who), is_id=True)])
    pupils = pupils_of(table)
    if pupils is None:
        return table
    words = [column for column in table.columns if column.kind == "category" and column.name not in settled]
    labels = [_as_label(column) for column in words if _is_one_to_one(column, pupils)]
    return table.with_columns(labels) if labels else table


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


def _long_codes_by_place(table: Table) -> Iterator[Column]:
    """Five digits may be an ID or a quantity. IDs stand before the first column that describes the row."""
    for column in table.columns:
        if column.identifies:
            continue
        if column.kind != "number" or not may_be_long_codes(column.name, _some_cells(column)):
            return
        yield column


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
        if not column.is_measured and column.name not in settled and FEWEST_PUPILS <= column.distinct <= len(table) / 2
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
        if column is not who and 1 < column.distinct <= 2 * most_rows and _can_be_an_occasion(column, who)
    ]
    others = others[:_MOST_OCCASION_COLUMNS]
    for occasion in (*combinations(others, 1), *combinations(others, 2)):
        places = who.distinct * math.prod(column.distinct for column in occasion)
        # With far more places than rows, luck alone would give each row a place of its own.
        if _NEARLY_ALL * len(table) <= places <= 2 * len(table) and _are_distinct([who, *occasion]):
            return True
    return False


def _can_be_an_occasion(column: Column, who: Column) -> bool:
    """Seats also come once in each class, but a school has more seats in a class than it has classes."""
    return column.kind == "date" or column.distinct <= who.distinct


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
    """A sheet opens with what its rows are about. Here that is many different words, with no digit among them."""
    first = next(column for column in table.columns if column.distinct < len(table) or column is who)
    if first is not who or who.distinct < _FEWEST_IN_A_NAME_LIST:
        return False
    return not any(character.isdigit() for value in who.values[:_SAMPLE] for character in value)


def _is_one_to_one(column: Column, pupils: Ints) -> bool:
    """Most of its values belong to one pupil each, and most pupils have such a value."""
    pupil_count = int(pupils.max()) + 1
    if column.ordered or column.distinct <= max(2, pupil_count / 2):
        return False
    own_values = np.count_nonzero(pupils_per_value(column, pupils) == 1)
    return bool(own_values > max(column.distinct, pupil_count) / 2)
