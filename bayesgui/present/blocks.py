"""What results are made of. The window, the terminal, the report and Excel each only render these."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import Floats, Ints
from bayesgui.basics.wording import number, percent
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.present.colours import Look, blend, class_colours, ordered_colours
from bayesgui.tables.table import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LETTERS_SORTED = 60


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    aside: bool = False
    """Shown quietly."""
    fewest_rows: float = math.inf
    """The smallest count of rows that it gives away."""


@dataclass(frozen=True)
class Code:
    """Text whose spacing matters."""

    text: str


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    draw: Callable[["Figure", Look], None]
    """Runs off the window's thread, so it reads only frozen values."""
    height: int = 260
    """In pixels, where the page does not decide."""
    fewest_rows: float = math.inf
    """The smallest count of rows that it gives away."""
    title_alone: str = ""
    """For a saved picture, where the title leans on the page around it."""


@dataclass(frozen=True)
class Cell:
    text: str
    value: float | None = None
    """The number behind the text: it aligns right, sorts, and reaches Excel as a number. Shares are 0 to 1."""
    shade: float = 0.0
    """From 0 to 1."""
    colour: str = ""
    """Of the shade; the accent by default."""
    strong: bool = False
    tip: str = ""
    brief: str = ""
    """Shown on screen in place of a long text, which is still what is copied."""

    @staticmethod
    def count(value: float, *, strong: bool = False) -> "Cell":
        return Cell(f"{round(value):,}" if abs(value - round(value)) < 0.05 else f"{value:,.1f}", value, strong=strong)

    @staticmethod
    def number(value: float, digits: int = 4, unit: str = "") -> "Cell":
        return Cell(number(value, unit, digits), value)

    @staticmethod
    def share(value: float, decimals: int = 0, colour: str | None = None) -> "Cell":
        """Shaded by its size when given a colour."""
        shade = 0.0 if colour is None or math.isnan(value) else value
        return Cell(percent(value, decimals), value, shade, colour or "")

    def background(self, look: Look) -> str | None:
        # Never solid, so that the text stays legible.
        return blend(look.paper, self.colour or look.accent, 0.55 * min(self.shade, 1)) if self.shade > 0 else None


class Grid:
    """A titled table of cells. Subclasses make their cells on demand."""

    line_counts: Floats | None = None
    """Where its lines describe groups of rows: each line's counts, so that a report can hide the small ones."""
    specialist_columns: tuple[int, ...] = ()
    """The window shows these only with the specialist parts."""

    def __init__(self, title: str, headings: Sequence[str], rows: Sequence[Sequence[Cell | str]] = ()) -> None:
        self.title = title
        self.headings = tuple(headings)
        self._rows = rows

    def __len__(self) -> int:
        return len(self._rows)

    def cell(self, row: int, column: int) -> Cell:
        found = self._rows[row][column]
        return Cell(found) if isinstance(found, str) else found

    def column_texts(self, column: int, rows: Ints) -> list[str]:
        return [self.cell(row, column).text for row in rows.tolist()]

    def shown_texts(self, column: int, rows: Ints) -> list[str]:
        """As they are on screen."""
        cells = (self.cell(row, column) for row in rows.tolist())
        return [cell.brief or cell.text for cell in cells]

    def row_label(self, row: int) -> str:
        """Shown in the margin, if anything."""
        return ""

    def order(self, column: int, descending: bool) -> Ints:
        """The rows sorted by a column, blanks last."""
        cells = [self.cell(row, column) for row in range(len(self))]
        if any(cell.value is not None for cell in cells):
            keys = np.array([cell.value for cell in cells], dtype=np.float64)
        else:
            keys = np.unique([cell.text.casefold() for cell in cells], return_inverse=True)[1].astype(np.float64)
        return np.argsort(-keys if descending else keys, kind="stable")

    def texts(self) -> list[list[str]]:
        """Headings first."""
        columns = [self.column_texts(column, np.arange(len(self))) for column in range(len(self.headings))]
        return [list(self.headings), *map(list, zip(*columns, strict=True))]


class TableGrid(Grid):
    """A table's rows, or some of them, at any size."""

    def __init__(self, title: str, table: Table, rows: Ints | None = None) -> None:
        super().__init__(title, table.names)
        self.table = table
        self.rows = np.arange(len(table)) if rows is None else rows

    def __len__(self) -> int:
        return len(self.rows)

    def cell(self, row: int, column: int) -> Cell:
        source = self.table.columns[column]
        cell = source.cells[self.rows[row]]
        if source.kind != "number":
            return Cell(source.cell_texts[cell])
        code = source.cell_codes[cell]
        return Cell(source.cell_texts[cell], float(source.levels[code]) if code >= 0 else math.nan)

    def column_texts(self, column: int, rows: Ints) -> list[str]:
        if column >= len(self.table.columns):  # One that a subclass adds.
            return super().column_texts(column, rows)
        source = self.table.columns[column]
        return list(source.cell_texts[source.cells[self.rows[rows]]])

    def shown_texts(self, column: int, rows: Ints) -> list[str]:
        return self.column_texts(column, rows)

    def row_label(self, row: int) -> str:
        return str(self.table.row_numbers[self.rows[row]])

    def order(self, column: int, descending: bool) -> Ints:
        source = self.table.columns[column]
        place = np.arange(source.distinct)
        if not (source.is_measured or source.ordered):
            # Unlike Python's own sort, numpy's lets the window's thread run meanwhile.
            folded = np.array([value.casefold()[:_LETTERS_SORTED] for value in source.values], dtype=np.str_)
            place[np.argsort(folded, kind="stable")] = np.arange(len(folded))
        keys = np.append(-place if descending else place, source.distinct)
        return np.argsort(keys[source.codes[self.rows]], kind="stable")


def spell_out(table: Table) -> None:
    """Cells' texts are made on first use. Call this in the background, so that the window does not wait for them."""
    for column in progress.each(table.columns):
        _ = column.cell_texts


Block: TypeAlias = Heading | Paragraph | Code | Chart | Grid


def colours_of(outcome: Outcome) -> tuple[str, ...]:
    """Each class's colour, the same everywhere."""
    if outcome.scale is None:
        return class_colours(outcome.is_caught.tolist())
    worst_first = ordered_colours(len(outcome.combinations))
    return worst_first[::-1] if outcome.high_is_worse else worst_first
