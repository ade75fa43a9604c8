"""One typed column. It keeps each distinct cell once, so that work is done per distinct cell and not per row."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, Texts, look_up, occurring
from bayesgui.tables.source import Kind

AS_TEXT = "@"
"""The number format of cells that a workbook must keep as they were typed, such as `57/100`."""


class _WhenNeeded:
    """A field that can be given a function, which is called on first use: spelling a million numbers is slow."""

    def __get__(self, column: "Column | None", _owner: type) -> Texts:
        if column is None:
            raise AttributeError("This field has no default.")
        if callable(texts := vars(column)["_texts"]):
            texts = vars(column)["_texts"] = texts()
        return cast(Texts, texts)

    def __set__(self, column: "Column", texts: Texts | Callable[[], Texts]) -> None:
        vars(column)["_texts"] = texts


@dataclass(frozen=True, eq=False, kw_only=True)
class Column:
    name: str
    kind: Kind
    cells: Ints
    """For each row, which distinct cell it holds."""
    cell_texts: _WhenNeeded = _WhenNeeded()
    """Each distinct cell as the spreadsheet displays it: `00101`, `91.3%`, `abs`, or nothing.

    A number column with thousands has them packed, as a RawColumn does.
    """
    cell_codes: Ints
    """What each distinct cell means: an index into `levels` (numbers, dates) or `values` (otherwise), or BLANK."""
    levels: Floats
    """The distinct numbers, rising. Dates are days since 1970. Empty for categories and text."""
    values: tuple[str, ...]
    """The categories in their displayed order, or the distinct texts. Empty for numbers and dates."""
    ordered: bool = False
    """The categories run from low to high."""
    unit: str = ""
    """`%` or a currency sign."""
    full_marks: int = 0
    """What a row such as Points Possible says that its marks are out of; else 0."""
    identifies: bool = False
    """It looks like an ID, a name, an address or free text."""
    is_id: bool = False
    """It is the row's own ID: rows that share one are the same pupil."""
    number_format: str = ""
    """How a workbook shows it, in Excel's notation; when empty, as the cells' texts suggest."""
    unknown_rows: Flags | None = None
    """Rows that are blank for want of a record, as after an unmatched look-up. They did not miss any work."""
    blank_is_no: bool = False
    """It is filled in only where the answer is yes, so its empty cells count as No."""
    pool: str = ""
    """The value that stands for all its rare words, once they have been pooled."""

    def __len__(self) -> int:
        return len(self.cells)

    @cached_property
    def codes(self) -> Ints:
        """For each row, an index into `levels` or `values`, or BLANK."""
        return self.cell_codes.take(self.cells)

    @cached_property
    def numbers(self) -> Floats:
        """For each row of a number or date column; NaN where blank."""
        return look_up(self.levels, self.codes, np.nan)

    @cached_property
    def texts(self) -> Texts:
        """For each row, as displayed."""
        return self.cell_texts.astype(object, copy=False)[self.cells]

    @property
    def blank(self) -> Flags:
        return np.equal(self.codes, BLANK)

    @property
    def is_measured(self) -> bool:
        return self.kind in ("number", "date")

    @property
    def distinct(self) -> int:
        return len(self.levels) if self.is_measured else len(self.values)

    @cached_property
    def blank_codes(self) -> tuple[tuple[str, int], ...]:
        """What the cells that count as blank say (`abs`, `SUPP`), and in how many rows, commonest first."""
        counts = np.bincount(self.cells, minlength=len(self.cell_codes))
        rows_by_text = Counter[str]()
        for cell in np.flatnonzero((self.cell_codes == BLANK) & (counts > 0)):
            rows_by_text[self.cell_texts[cell]] += int(counts[cell])
        return tuple((text, count) for text, count in rows_by_text.most_common() if text)

    def take(self, rows: Ints | Flags) -> "Column":
        """These rows (BLANK gives an unknown cell), keeping only the levels and values that occur in them."""
        picked = self.cells[rows] if rows.dtype == bool else look_up(self.cells, np.asarray(rows, np.intp), BLANK)
        kept_cells, cells = occurring(picked, len(self.cell_codes))
        codes = look_up(self.cell_codes, kept_cells, BLANK)
        kept, cell_codes = occurring(np.append(codes, [BLANK]), self.distinct)
        return replace(
            self,
            cells=cells,
            unknown_rows=self._unknown_among(rows),
            cell_texts=lambda: _texts_at(self.cell_texts, kept_cells),
            cell_codes=cell_codes[:-1] - 1,
            levels=self.levels[kept[1:]] if self.is_measured else self.levels,
            values=() if self.is_measured else _values_at(self.values, kept[1:]),
        )

    def _unknown_among(self, rows: Ints | Flags) -> Flags | None:
        if rows.dtype == bool:
            return None if self.unknown_rows is None else self.unknown_rows[rows]
        places = np.asarray(rows, np.intp)
        if self.unknown_rows is not None:
            return look_up(self.unknown_rows, places, True)
        has_no_row = np.equal(places, BLANK)
        return has_no_row if has_no_row.any() else None


def _values_at(values: tuple[str, ...], codes: Ints) -> tuple[str, ...]:
    """Of rising codes."""
    return values if len(codes) == len(values) else tuple(map(values.__getitem__, codes.tolist()))


def _texts_at(texts: Texts, cells: Ints) -> Texts:
    """Of rising cells. Looking them up would first copy every text."""
    return np.concatenate(
        [np.full(np.count_nonzero(cells[:1] == BLANK), "", texts.dtype), texts[cells[cells != BLANK]]]
    )
