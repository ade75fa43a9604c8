"""Work that is not marked yet looks just like missed work, and only the user can say which it is."""

import math
from dataclasses import dataclass, replace

import numpy as np

from bayesgui.basics.arrays import BLANK
from bayesgui.prepare.examples import Attribute
from bayesgui.prepare.missing.gaps import EMPTY, Gaps, gap_key
from bayesgui.tables.column import Column

_FEWEST_BLANKS = 4
_STANDARD_ERRORS = 3.0
_TIMES_THE_ODDS = 2.0
"""Year groups differ, so in a large file even a sure rise must also be a big one."""
_LEAST_RISE = 0.05


@dataclass(frozen=True)
class ExcessBlanks:
    rows: int
    share: float
    training_share: float


def excess_blanks(attribute: Attribute, gaps: Gaps | None) -> ExcessBlanks | None:
    """Where the model reads an empty cell as missed work, and this file has far more of them than training had."""
    place = attribute.absence_for(EMPTY)
    if gaps is None or place == BLANK:
        return None
    usual = attribute.absences[place].empty_share
    rows = int(gaps.is_empty.sum())
    share = rows / len(gaps.of_row)
    standard_error = math.sqrt(usual * (1 - usual) / len(gaps.of_row))
    is_sure = share - usual >= _STANDARD_ERRORS * standard_error or share == 1
    is_big = share - usual >= _LEAST_RISE and share * (1 - usual) >= _TIMES_THE_ODDS * usual * (1 - share)
    if rows >= _FEWEST_BLANKS and is_sure and is_big:
        return ExcessBlanks(rows, share, usual)
    return None


def not_marked_yet(column: Column) -> Column:
    """Its empty cells become unknown. A code such as `abs` still says what it says."""
    is_empty = np.array([gap_key(text) == EMPTY for text in column.cell_texts], dtype=bool)
    unknown_rows = is_empty[column.cells]
    if column.unknown_rows is not None:
        unknown_rows |= column.unknown_rows
    return replace(column, unknown_rows=unknown_rows)
