"""Pieces of formulas, in Excel 2016's functions.

Arrays appear only inside SUMPRODUCT and LOOKUP, which take them without Ctrl+Shift+Enter, and never under an IF there.
Texts are compared with EXACT, because MATCH and COUNTIF take `*` and `?` for wildcards.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from openpyxl.utils import get_column_letter

from bayesgui.tables.table import Table
from bayesgui.tables.writing.workbooks import storable

MODEL_SHEET = "Model"
THIS_ROW = "\0"
"""Stands for the number of the formula's own row. No text in a workbook can hold it."""
NOTHING = '""'
_LONGEST_QUOTATION = 120
"""Excel allows 255 characters, and counts some twice."""


@dataclass(frozen=True)
class Area:
    """A rectangle of the model's sheet, counted from 1. In a formula it is its own address."""

    top: int
    left: int
    bottom: int
    right: int

    def __str__(self) -> str:
        first = f"${get_column_letter(self.left)}${self.top}"
        last = f"${get_column_letter(self.right)}${self.bottom}"
        if first == last:
            return f"{MODEL_SHEET}!{first}"
        return f"{MODEL_SHEET}!{first}:{last}"

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    def lines(self, start: int, stop: int | None = None) -> "Area":
        """As a slice would pick them."""
        kept = range(self.top, self.bottom + 1)[start:stop]
        return Area(kept[0], self.left, kept[-1], self.right)

    def columns(self, start: int, stop: int | None = None) -> "Area":
        kept = range(self.left, self.right + 1)[start:stop]
        return Area(self.top, kept[0], self.bottom, kept[-1])

    def line(self, place: int) -> "Area":
        return self.lines(place, place + 1)

    def column(self, place: int) -> "Area":
        return self.columns(place, place + 1)

    def cell(self, line: int, column: int = 0) -> "Area":
        return self.line(line).column(column)


def cell_in_row(place: int) -> str:
    """The cell of the formula's own row in a column, counted from 0."""
    return f"${get_column_letter(place + 1)}{THIS_ROW}"


def cell_of(table: Table, name: str) -> str:
    return cell_in_row(table.names.index(table[name].name))


def whole_column(cell: str) -> str:
    column = cell.removesuffix(THIS_ROW)
    return f"{column}:{column}"


def quoted(text: str) -> str:
    parts = [text[start : start + _LONGEST_QUOTATION] for start in range(0, len(text), _LONGEST_QUOTATION)]
    return "&".join('"' + storable(part).replace('"', '""') + '"' for part in parts) or NOTHING


def figure(number: float) -> str:
    return f"{number:.15G}"


def literal(value: str | float) -> str:
    if isinstance(value, str):
        return quoted(value)
    return figure(value)


def kept_between(value: str, lowest: float, highest: float) -> str:
    """Either end may be open."""
    if math.isfinite(lowest):
        value = f"MAX({value},{figure(lowest)})"
    if math.isfinite(highest):
        value = f"MIN({value},{figure(highest)})"
    return value


def first_that_works(formulas: Sequence[str]) -> str:
    *attempts, formula = formulas
    for attempt in reversed(attempts):
        formula = f"IFERROR({attempt},{formula})"
    return formula


def first_that_holds(cases: Sequence[tuple[str, str]], otherwise: str) -> str:
    """Each case is a condition and its result."""
    formula = otherwise
    for condition, result in reversed(cases):
        formula = f"IF({condition},{result},{formula})"
    return formula


def looked_up(matches: str, results: Area) -> str:
    """The result beside the last match; an error where there is none."""
    return f"LOOKUP(2,1/({matches}),{results})"


def number_beside(value: str, names: Area, numbers: Area) -> str:
    """0 for a value that is not among the names."""
    return f"SUMPRODUCT(EXACT({names},{value})*{numbers})"


def interpolated(value: str, knots: Area, heights: Area) -> str:
    """Straight from one knot to the next, and level beyond the ends."""
    if knots.height == 1:
        return str(heights)
    lower = knots.lines(0, -1)
    upper = knots.lines(1)
    rise = f"({heights.lines(1)}-{heights.lines(0, -1)})"
    width = f"({upper}-{lower}+({upper}={lower}))"
    share_climbed = f"(({value}>={upper})+({value}>{lower})*({value}<{upper})*({value}-{lower})/{width})"
    return f"({heights.line(0)}+SUMPRODUCT({rise}*{share_climbed}))"
