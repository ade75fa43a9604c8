"""A row's value of an attribute, as the working holds it: a number, a value's name, or a word for having neither."""

import math
from collections.abc import Sequence

import numpy as np

from bayesgui.prepare.examples import Attribute
from bayesgui.present.live.formulas import quoted
from bayesgui.tables.build import category_column
from bayesgui.tables.cells.dates import EXCEL_1970
from bayesgui.tables.column import Column
from bayesgui.tables.writing.sheet_to_write import FreeCell
from bayesgui.tables.writing.xlsx import stored_numbers

UNKNOWN = "(unknown)"
NOT_UNDERSTOOD = "(not understood)"
"""It counts as unknown, and brings a warning."""
_SHORT_DECIMALS = 3
"""A number with more, such as a mean, is shown rounded."""


def is_unknown(cell: str) -> str:
    return f"OR(EXACT({cell},{quoted(UNKNOWN)}),EXACT({cell},{quoted(NOT_UNDERSTOOD)}))"


def as_stored(column: Column) -> list[str | float]:
    """Each of a column's distinct cells as a workbook holds it."""
    pairs = zip(stored_numbers(column).tolist(), column.cell_texts.tolist(), strict=True)
    return [text if math.isnan(number) else number for number, text in pairs]


def names_as_stored(names: Sequence[str]) -> list[str | float]:
    """An export holds a grade such as 4 as a number."""
    return as_stored(category_column("", np.arange(len(names)), names))[1:]


def origin_of(attribute: Attribute) -> float:
    """What Excel holds where the model has 0. They count dates from different days."""
    if attribute.is_date:
        return EXCEL_1970
    return 0.0


def number_cell(attribute: Attribute, number: float) -> FreeCell:
    """One of the model's numbers, on the model's sheet."""
    if attribute.is_date:
        return FreeCell(float(number) + EXCEL_1970, "yyyy-mm-dd")
    digits = "General"
    if round(number, _SHORT_DECIMALS) != round(number, 9) and abs(number) >= 1:
        digits = "0.00"
    if attribute.unit == "%":
        digits += '"%"'
    return FreeCell(float(number), digits)
