"""The sheets of a workbook that is to be written. Apart from the writer, which is slow to import."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from bayesgui.tables.table import Table


@dataclass(frozen=True, eq=False)
class SheetToWrite:
    """It is named after its table. Only `formulas` can put a formula in it; the table's own cells are always values."""

    table: Table
    formulas: Mapping[str, Callable[[int], str]] = field(default_factory=dict)
    """For a column's name, what gives its formula, with the `=`, on a row of the sheet. The first is row 2.

    The column's own cells must be their results: Protected View and LibreOffice show those without calculating.
    """
    folded: Collection[str] = ()
    """Neighbouring columns that are hidden, under a button that shows them. Their formulas have no results yet."""
    fills: Mapping[str, Sequence[str | None]] = field(default_factory=dict)
    """For a column's name, the colour behind each row's cell, as `#rrggbb`."""


class CellStyle(Enum):
    PLAIN = auto()
    TITLE = auto()
    NOTE = auto()
    HEADING = auto()


@dataclass(frozen=True)
class FreeCell:
    value: str | float
    number_format: str = "General"
    style: CellStyle = CellStyle.PLAIN


@dataclass(frozen=True, eq=False)
class FreeSheet:
    """Several small tables, one below another, each with its labels in the first column."""

    name: str
    rows: Sequence[Sequence[FreeCell]]
