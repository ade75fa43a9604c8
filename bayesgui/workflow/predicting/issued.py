"""A list as it was issued, read back from its export, and its rows matched by ID to another table's.

No database of pupils is kept: the exported list is the record.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import auto

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, look_up
from bayesgui.basics.notice import Notice, NoticeKind
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed, spelling_key
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.pupils import identities
from bayesgui.prepare.steps.keys import Keys, shared_keys
from bayesgui.tables.cells.labels import names_rows
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import as_kind
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table
from bayesgui.workflow.predicting.headings import (
    EXPECTED,
    FIXED_HEADINGS,
    GAP,
    LIKELY_FROM,
    LIKELY_TO,
    LISTED,
    REASONS,
    SUPPORT,
    chance_heading,
    heading_among_several,
)
from bayesgui.workflow.studying.table_cache import table_at

_ColumnPair = tuple[Column, Column]


class IssuedNotice(NoticeKind):
    REPEATED_IDS = auto()
    NO_EARLIER_LIST = auto()
    ROWS_GONE = auto()


@dataclass(frozen=True, eq=False)
class IssuedList:
    table: Table
    chances: Floats | None
    """Row by class, NaN where a row had no prediction. None for a mark."""
    expected: Floats | None
    """Places on the outcome's scale, for a mark or a grade."""
    listed: Flags | None
    """None if it was exported without a support list."""
    likely: tuple[Floats, Floats] | None = None
    """The ends of each row's likely range."""
    target_gaps: Floats | None = None
    """From each row's target to its expected result; None if it was exported without targets."""
    added_names: frozenset[str] = frozenset()
    """The columns that are not the user's own."""
    listed_overall: Flags | None = None
    """Among several subjects: the one list over all of them."""


@dataclass(frozen=True, eq=False)
class RowMatch:
    key: tuple[str, ...]
    """The columns that the rows were matched by."""
    rows: Ints
    """For each row of the first table, its row in the second, or BLANK."""
    notices: tuple[Notice, ...] = ()


def read_issued(source: Source, outcome: Outcome, renamed: Mapping[str, str] | None = None) -> IssuedList:
    """`renamed` has the user's own names for added columns, if the export used any."""
    table = table_at(source)
    own_names = {spelling_key(heading): name for heading, name in (renamed or {}).items()}

    def named(heading: str) -> Column | None:
        own_name = own_names.get(spelling_key(heading), "").strip()
        found = _latest(table, own_name) if own_name else None
        return _latest(table, heading) if found is None else found

    telling = (EXPECTED, REASONS, chance_heading(outcome.classes[outcome.focus[0]]))
    is_among_several = any(named(heading_among_several(outcome.name, heading)) is not None for heading in telling)

    def added(heading: str) -> Column | None:
        return named(heading_among_several(outcome.name, heading) if is_among_several else heading)

    chances = None
    if not outcome.predicts_mark:
        chances = _chances([added(chance_heading(result)) for result in outcome.classes], outcome, table)
    expected = _places(added(EXPECTED), outcome)
    if outcome.predicts_mark and expected is None:
        raise _not_an_export(table, EXPECTED, outcome)
    is_listed = _listed(added(SUPPORT))
    overall = _listed(named(SUPPORT)) if is_among_several else None
    low, high = _places(added(LIKELY_FROM), outcome), _places(added(LIKELY_TO), outcome)
    likely = None if low is None or high is None else (low, high)
    gaps = added(GAP)
    target_gaps = None if gaps is None else as_kind(gaps, "number").numbers
    headings = [*FIXED_HEADINGS, *map(chance_heading, outcome.classes)]
    found = [*map(added, headings), *map(named, headings)]
    added_names = frozenset(column.name for column in found if column is not None)
    return IssuedList(table, chances, expected, is_listed, likely, target_gaps, added_names, overall)


def match_rows(table: Table, other: Table) -> RowMatch:
    """By a pupil's ID, or failing that by email or name. Rows that cannot be told apart are matched to none."""
    for pairs in _likely_keys(table, other):
        pairs = _with_a_second_part(pairs, table, other)
        keys, other_keys = _keys(pairs)
        rows = _only_rows(keys, other_keys)
        if (rows != BLANK).any() and _names_agree(table, other, rows):
            key = tuple(column.name for column, _ in pairs)
            return RowMatch(key, rows, tuple(_repeat_notices(table, key, keys, other_keys, rows)))
    raise Problem(
        f"No row of {table.name} could be matched to {other.name}.",
        "Both need a column of the same IDs, or of the same names.",
    )


def _latest(table: Table, heading: str) -> Column | None:
    """An export that was itself predicted again has `Prediction`, and then the later `Prediction (2)`."""
    found = table.find(heading)
    repeat = 2
    while found is not None and table.find(f"{heading} ({repeat})") is not None:
        found = table[f"{heading} ({repeat})"]
        repeat += 1
    return found


def _listed(support: Column | None) -> Flags | None:
    if support is None:
        return None
    says_listed = np.array([spelling_key(text) == spelling_key(LISTED) for text in support.cell_texts])
    is_listed: Flags = says_listed[support.cells]
    return is_listed


def _chances(columns: Sequence[Column | None], outcome: Outcome, table: Table) -> Floats:
    """A class that the earlier model never met had no chance, as long as the others add up."""
    chances = np.zeros((len(table), len(columns)))
    for at, column in enumerate(columns):
        if column is not None:
            numbers = as_kind(column, "number")
            chances[:, at] = numbers.numbers / (100 if numbers.unit == "%" else 1)
    if all(columns[at] is None for at in outcome.focus):
        raise _not_an_export(table, chance_heading(outcome.classes[outcome.focus[0]]), outcome)
    if np.any((chances < 0) | (chances > 1)):
        raise Problem(f"{table.name} has a chance outside 0% to 100%.", "Choose the list as it was exported.")
    return chances


def _places(column: Column | None, outcome: Outcome) -> Floats | None:
    if column is None or outcome.scale is None:
        return None
    if outcome.predicts_mark:
        return as_kind(column, "number").numbers
    places = dict(zip(map(spelling_key, outcome.classes), outcome.places.tolist(), strict=True))
    return np.array([places.get(spelling_key(text), np.nan) for text in column.cell_texts])[column.cells]


def _not_an_export(table: Table, heading: str, outcome: Outcome) -> Problem:
    return Problem(
        f"{table.name} has no column called '{heading}'.",
        f"Choose an exported list of predictions for {outcome.name}.",
    )


def _likely_keys(table: Table, other: Table) -> Iterator[list[_ColumnPair]]:
    """The surest first."""
    own = identities(table, across_files=True)
    labels = [column for column in table.columns if column.identifies]
    names = tuple(column for column in labels if names_rows(column.name) and not column.is_id)
    for columns in (*(identity.columns for identity in own), names, *((label,) for label in labels)):
        if columns and all(other.find(column.name) is not None for column in columns):
            yield [(column, other[column.name]) for column in columns]
    for identity in own[:1]:  # The same IDs may be headed otherwise, as in an exam board's file.
        for others in identities(other, across_files=True)[:1]:
            if len(identity.columns) == len(others.columns):
                yield list(zip(identity.columns, others.columns, strict=True))


def _with_a_second_part(pairs: list[_ColumnPair], table: Table, other: Table) -> list[_ColumnPair]:
    """Where most pupils have a row for each subject, say, the column that tells those apart."""
    keys, other_keys = _keys(pairs)
    if np.mean(_sizes(keys, keys) > 1) <= 0.5:
        return pairs
    categories = [column for column in table.columns if column.kind == "category" or column.identifies]
    for column in categories:
        if other.find(column.name) is not None:
            longer = [*pairs, (column, other[column.name])]
            keys, other_keys = _keys(longer)
            if _sizes(keys, keys).max() == _sizes(other_keys, other_keys).max() == 1:
                return longer
    return pairs


def _keys(pairs: Sequence[_ColumnPair]) -> list[Keys]:
    return shared_keys(list(zip(*pairs, strict=True)))


def _sizes(keys: Keys, among: Keys) -> Ints:
    """For each row of `keys`, how many rows of `among` have its key."""
    counts = np.bincount(among.of_row[among.of_row != BLANK], minlength=among.count)
    return look_up(counts, keys.of_row, 0)


def _only_rows(keys: Keys, other_keys: Keys) -> Ints:
    has_key = other_keys.of_row != BLANK
    row_of_key = np.full(other_keys.count, BLANK)
    row_of_key[other_keys.of_row[has_key]] = np.flatnonzero(has_key)
    is_one_to_one = (_sizes(keys, keys) == 1) & (_sizes(keys, other_keys) == 1)
    return np.where(is_one_to_one, look_up(row_of_key, keys.of_row, BLANK), BLANK)


def _names_agree(table: Table, other: Table, rows: Ints) -> bool:
    """A column of IDs may only number the rows, from 1 in each file. Then it pairs different pupils."""
    is_matched = rows != BLANK
    for column in table.columns:
        if column.identifies and not column.is_id and names_rows(column.name) and other.find(column.name) is not None:
            names, other_names = _keys([(column, other[column.name])])
            in_both = is_matched & (_sizes(names, other_names) > 0)
            if in_both.any() and np.mean(names.of_row[in_both] == other_names.of_row[rows[in_both]]) < 0.5:
                return False
    return True


def _repeat_notices(table: Table, key: tuple[str, ...], keys: Keys, other_keys: Keys, rows: Ints) -> Iterator[Notice]:
    is_in_doubt = (rows == BLANK) & (_sizes(keys, other_keys) > 0)
    numbers = tuple(table.row_numbers[is_in_doubt].tolist())
    if numbers:
        shown = listed(map(str, numbers), most=4)
        text = f"These rows share their {listed(key)} with another row, so they are not matched: {shown}."
        yield Notice(text, urgent=True, kind=IssuedNotice.REPEATED_IDS, columns=key, rows=numbers)
