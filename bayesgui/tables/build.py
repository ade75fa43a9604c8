"""Columns and tables made from values that the program already understands."""

from collections.abc import Iterable, Sequence

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints
from bayesgui.basics.wording import number
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table


def number_column(name: str, numbers: Floats, unit: str = "") -> Column:
    """NaN and infinity are blank."""
    known = np.isfinite(numbers)
    cells = np.full(len(numbers), BLANK, dtype=np.int32)
    levels, cells[known] = np.unique(numbers[known].astype(np.float64), return_inverse=True)
    return Column(
        name=name,
        kind="number",
        cells=cells + 1,
        cell_texts=np.array(["", *(number(level, unit) for level in levels.tolist())], dtype=object),
        cell_codes=np.arange(BLANK, len(levels), dtype=np.int32),
        levels=levels,
        values=(),
        unit=unit,
    )


def chance_column(name: str, chances: Floats) -> Column:
    return number_column(name, chances.round(6))


def category_column(name: str, codes: Ints, values: Sequence[str], *, ordered: bool = False) -> Column:
    return Column(
        name=name,
        kind="category",
        cells=codes.astype(np.int32) + 1,
        cell_texts=np.array(["", *values], dtype=object),
        cell_codes=np.arange(BLANK, len(values), dtype=np.int32),
        levels=np.empty(0),
        values=tuple(values),
        ordered=ordered,
    )


def table_of(name: str, columns: Iterable[Column]) -> Table:
    """Numbered as if it had headings on row 1."""
    kept = tuple(columns)
    return Table(name=name, columns=kept, row_numbers=np.arange(len(kept[0]) if kept else 0) + 2)
