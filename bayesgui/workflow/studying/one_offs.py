"""Words that belong to one pupil. A model spells out its categories, so these must not become any."""

from collections.abc import Container, Iterable
from dataclasses import replace

import numpy as np

from bayesgui.basics.arrays import BLANK, look_up
from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.wording import counted, listed
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.coding import counts_of, grouping_for
from bayesgui.prepare.roles import Roles, Unused
from bayesgui.tables.cells.order import in_order
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import value_key
from bayesgui.tables.table import Table

FEWEST_ROWS = 25
"""In a smaller table any value may be rare."""
COMMON_ROWS = 5


def sparse_columns(table: Table, roles: Roles, choices: ColumnChoices) -> dict[str, Unused]:
    """Guessed attributes with no common value, such as a sibling's name that is filled in for a few pupils."""
    guessed = (table[name] for name in roles.names("attribute") if not choices.of(name).role)
    unordered = (column for column in guessed if _is_judged(column) and not column.ordered)
    return {column.name: Unused.SPARSE for column in unordered if counts_of(column).max() < COMMON_ROWS}


def without_remarks(columns: Iterable[Column], choices: ColumnChoices) -> tuple[list[Column], tuple[Notice, ...]]:
    """The columns that held remarks, with those cells blank, and a notice that quotes none of them."""
    cleaned, said, keeping = [], [], choices
    for column in filter(_is_judged, columns):
        choice = choices.of(column.name)
        named = [member for group in choice.grouping.groups for member in group.members] if choice.grouping else []
        if remarks := _remarks(column, set(map(value_key, (*named, *choices.catch)))):
            cleaned.append(_without(column, remarks))
            said.append(f"{column.name} ({counted(len(remarks), 'cell')})")
            keeping = keeping.changed([column.name], grouping=grouping_for(column, choice))
    text = f"One-off remarks count as blank in {listed(said)}, so that no model or report repeats them."
    return cleaned, (Notice(text, (Overrule("Keep them as values", keeping),)),) if cleaned else ()


def _is_judged(column: Column) -> bool:
    return column.kind == "category" and column.distinct > 0 and len(column) >= FEWEST_ROWS


def _remarks(column: Column, chosen: Container[str]) -> set[str]:
    """Values of one row each, wordier than any common value: `Jo was ill` or `Jo Bloggs` among Never and Often."""
    counts = counts_of(column)
    lone, common = (
        [column.values[at] for at in np.flatnonzero(found)] for found in (counts == 1, counts >= COMMON_ROWS)
    )
    on_a_known_scale = column.ordered and not any(value.isdigit() for value in common)
    if not (lone and common) or on_a_known_scale:
        return set()
    usual = max(len(value.split()) for value in common)
    wordy = (value for value in lone if len(value.split()) > max(usual, 1 if value.istitle() else 2))
    return {value for value in wordy if value_key(value) not in chosen}


def _without(column: Column, remarks: Container[str]) -> Column:
    values, ordered = in_order(column.name, [value for value in column.values if value not in remarks])
    place = {value: at for at, value in enumerate(values)}
    codes = np.array([place.get(value, BLANK) for value in column.values], dtype=np.int32)
    return replace(column, cell_codes=look_up(codes, column.cell_codes, BLANK), values=tuple(values), ordered=ordered)
