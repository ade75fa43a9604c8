"""Columns and tables made from values that the program already understands."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints
from bayesgui.basics.wording import number
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table


def number_column(name: str, numbers: Floats, unit: str = "", decimals: int | None = None) -> Column:
    """NaN and infinity are blank. `decimals` fixes how the numbers are shown, and does not round them."""
    if decimals is None:
        return _numbers(name, numbers, lambda level: number(level, unit), unit, "")
    return _numbers(name, numbers, lambda level: _fixed(level, unit, decimals), unit, excel_format(unit, decimals))


def chance_column(name: str, chances: Floats) -> Column:
    """Chances from 0 to 1: six decimals as text, and a percentage in a workbook."""
    return _numbers(name, chances, "{:.6f}".format, "", excel_format("%", 1))


def _fixed(level: float, unit: str, decimals: int) -> str:
    text = f"{level:z.{decimals}f}"
    return f"{text}%" if unit == "%" else f"{unit}{text}".replace(f"{unit}-", f"-{unit}")


def _numbers(name: str, numbers: Floats, spell: Callable[[float], str], unit: str, number_format: str) -> Column:
    levels, codes = ranked(numbers)
    return Column(
        name=name,
        kind="number",
        cells=codes + 1,
        cell_texts=lambda: np.array(["", *map(spell, levels.tolist())], dtype=object),
        cell_codes=np.arange(BLANK, len(levels), dtype=np.int32),
        levels=levels,
        values=(),
        unit=unit,
        number_format=number_format,
    )


def ranked(numbers: Floats) -> tuple[Floats, Ints]:
    """The distinct finite numbers, rising, and each number's place among them or BLANK."""
    known = np.isfinite(numbers)
    codes = np.full(len(numbers), BLANK, dtype=np.int32)
    levels, codes[known] = np.unique(numbers[known].astype(np.float64), return_inverse=True)
    return levels, codes


def excel_format(unit: str, decimals: int) -> str:
    digits = f"{0:.{decimals}f}"
    return f"{digits}%" if unit == "%" else f'"{unit}"#,##{digits}' if unit else digits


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
