"""A sheet of a workbook that is to be written. Apart from the writer, which is slow to import."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bayesgui.tables.table import Table


@dataclass(frozen=True, eq=False)
class SheetToWrite:
    """It is named after its table. Only `formulas` can put a formula in it; the table's own cells are always values."""

    table: Table
    formulas: Mapping[str, Callable[[int], str]] = field(default_factory=dict)
    """For a column's name, what gives its formula, with the `=`, on a row of the sheet. The first is row 2.

    The formulas take the place of the column's cells, keep its number format, and are calculated on opening.
    """
