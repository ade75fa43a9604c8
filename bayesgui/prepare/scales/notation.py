"""How a column was written in training, which decides how a later file's column is read.

The reader sees one file alone. It may take 99 for a code where training ran to 130, and it reads `51/70` as 51.
"""

import math
from dataclasses import replace

import numpy as np
from msgspec import Struct

from bayesgui.basics.arrays import BLANK, Floats, look_up
from bayesgui.basics.wording import number
from bayesgui.prepare.scales.quantiles import Quantiles
from bayesgui.tables.build import ranked
from bayesgui.tables.cells.dates import days_of
from bayesgui.tables.cells.measures import mark_and_total
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.column import AS_TEXT, Column

PER_CENT = 100
_DATES_SAMPLED = 100
_MOST_WITH_BONUS = 1.2
"""Of its total. `7/1` is no mark."""


class Notation(Struct, frozen=True, omit_defaults=True):
    total: int = 0
    """The 100 of `57/100`; 0 where none was written."""
    codes: tuple[float, ...] = ()
    """Numbers, such as -99, that stood for a blank."""
    month_first: bool = False


def notation_of(column: Column) -> Notation:
    if column.kind == "date":
        return Notation(month_first=_was_read_month_first(column))
    codes = _blanked_numbers(column)
    return Notation(written_total(column), tuple(np.unique(codes[np.isfinite(codes)]).tolist()))


def written_total(column: Column) -> int:
    """The one total that the column's numbers were read out of, or 0. Several totals are read as percentages."""
    if column.number_format != AS_TEXT or column.unit:
        return column.full_marks
    written = filter(None, map(mark_and_total, column.cell_texts[column.cell_codes != BLANK]))
    return next((total for _, total in written), 0)


def with_codes_of_training(column: Column, notation: Notation, earlier: Quantiles | None) -> Column:
    """What was a code in training is one now. Any other number that training makes likely is real."""
    numbers = _cell_numbers(column)
    blanked = _blanked_numbers(column)
    is_real = np.zeros(len(numbers), dtype=bool)
    if earlier is not None:
        has_a_likely_sign = (blanked >= 0) | (earlier.low < 0)
        is_real = np.isfinite(blanked) & has_a_likely_sign & ~earlier.far_outside(blanked)
    numbers = np.where(is_real, blanked, numbers)
    is_code = np.isin(numbers, notation.codes)
    if not is_real.any() and not is_code.any():
        return column
    levels, cell_codes = ranked(np.where(is_code, np.nan, numbers))
    return replace(column, levels=levels, cell_codes=cell_codes)


def out_of(column: Column, total: int, unit: str) -> Column:
    """Marks whose own total is written, as marks out of this one. Any other column stays as it is."""
    own_total = PER_CENT if column.unit == "%" else written_total(column)
    numbers = _cell_numbers(column)
    if own_total:
        numbers = numbers * total / own_total
    # The reader leaves a stray `51/70` blank, and rounds those that it turns into percentages.
    is_stray = (column.cell_codes == BLANK) & column.blank.any()
    for cell in np.flatnonzero(is_stray | (column.number_format == AS_TEXT)).tolist():
        written = mark_and_total(column.cell_texts[cell])
        if written is None:
            continue
        mark, its_total = written
        if mark <= _MOST_WITH_BONUS * its_total:
            converted = mark * total / its_total
            numbers[cell] = round(converted, 2) if unit == "%" else converted
    is_unchanged = np.allclose(numbers, _cell_numbers(column), rtol=1e-12, atol=0, equal_nan=True)
    return column if is_unchanged else _with_numbers(column, numbers, unit)


def multiplied(column: Column, factor: float, unit: str) -> Column:
    return _with_numbers(column, _cell_numbers(column) * factor, unit)


def _with_numbers(column: Column, numbers: Floats, unit: str) -> Column:
    """Its texts follow its numbers, so that reading it again changes nothing."""
    numbers = numbers.round(12)
    levels, cell_codes = ranked(numbers)

    def texts() -> np.ndarray:
        pairs = zip(numbers.tolist(), column.cell_texts, strict=True)
        return np.array([text if math.isnan(value) else number(value, unit, 4) for value, text in pairs], object)

    return replace(
        column, levels=levels, cell_codes=cell_codes, cell_texts=texts, unit=unit, number_format="", full_marks=0
    )


def _cell_numbers(column: Column) -> Floats:
    return look_up(column.levels, column.cell_codes, np.nan)


def _blanked_numbers(column: Column) -> Floats:
    """For each distinct cell, the number that the reader took for a code, or NaN."""
    numbers = np.full(len(column.cell_codes), np.nan)
    if column.number_format != AS_TEXT and column.blank.any():
        is_blank = column.cell_codes == BLANK
        numbers[is_blank] = [number_of(text) for text in column.cell_texts[is_blank]]
    return numbers


def _was_read_month_first(column: Column) -> bool:
    days = _cell_numbers(column)
    for cell in np.flatnonzero(np.isfinite(days))[:_DATES_SAMPLED].tolist():
        text = column.cell_texts[cell]
        if days_of(text, False) == days[cell] != days_of(text, True):
            return True
    return False
