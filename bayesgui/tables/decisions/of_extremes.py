"""Numbers such as -99 and 999, which are codes for missing when they stand far from the rest of their column."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from bayesgui.basics.arrays import BLANK, look_up
from bayesgui.basics.notice import Notice
from bayesgui.basics.wording import listed, number
from bayesgui.tables.cells.labels import is_amount_heading
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.column import Column
from bayesgui.tables.decisions.causes import ReaderNotice
from bayesgui.tables.decisions.choices import is_among, toggles
from bayesgui.tables.decisions.of_columns import in_brief
from bayesgui.tables.source import Reading

_LOW_CODES = (-9999, -999, -99, -98, -88, -77, -9, -8, -7, -1)
_HIGH_CODES = (99, 888, 997, 998, 999, 9998, 9999, 99999)
_TIMES_BEYOND = 4
_MARGIN_ABOVE = 40
_LEAST_REACH_BELOW = -2
_LEAST_USUAL_MARK = 10
_ENOUGH_NUMBERS = 3


def without_missing_codes(columns: Sequence[Column], reading: Reading) -> tuple[tuple[Column, ...], list[Notice]]:
    codes = {column.name: _missing_codes(column) for column in columns}
    coded = [name for name in codes if codes[name]]
    real = tuple(name for name in coded if is_among(name, reading.real_numbers))
    blanked = tuple(name for name in coded if name not in real)

    notices = []
    if blanked:
        shown = _any_of(codes[name] for name in blanked)
        text = f"{in_brief(blanked)}: {shown} stands apart from the other numbers, and counts as blank."
        overrules = toggles(reading, "real_numbers", blanked, "Keep the numbers", "Keep the numbers in {name}")
        notices.append(Notice(text, overrules, kind=ReaderNotice.NUMBERS_AS_BLANK, columns=blanked))
    if real:
        shown = _any_of(codes[name] for name in real)
        text = f"{in_brief(real)}: {shown} is a real number, as you chose."
        overrules = toggles(reading, "real_numbers", real, "Read as blank", "Read as blank in {name}")
        notices.append(Notice(text, overrules, kind=ReaderNotice.REAL_NUMBERS, columns=real))

    read = tuple(_without(column, codes[column.name]) if column.name in blanked else column for column in columns)
    return read, notices


def is_missing_code(text: str) -> bool:
    return number_of(text) in _LOW_CODES + _HIGH_CODES


def _any_of(codes_of_columns: Iterable[list[float]]) -> str:
    distinct = {code for codes in codes_of_columns for code in codes}
    return listed(map(number, sorted(distinct)), "or")


def _missing_codes(column: Column) -> list[float]:
    """Progress can be -1 and a fee 999, so the other numbers must leave no doubt."""
    levels = column.levels
    if column.kind != "number" or not len(levels):
        return []
    if levels[0] not in _LOW_CODES and levels[-1] not in _HIGH_CODES:
        return []
    is_code = np.isin(levels, _LOW_CODES + _HIGH_CODES)
    others = levels[~is_code]
    is_money = column.unit not in ("", "%") or is_amount_heading(column.name)
    if len(others) < _ENOUGH_NUMBERS or is_money:
        return []

    ceiling = _TIMES_BEYOND * max(others[-1], 0) + _MARGIN_ABOVE
    floor = _TIMES_BEYOND * min(others[0], _LEAST_REACH_BELOW)
    are_marks = others[0] >= 0 and np.median(others) >= _LEAST_USUAL_MARK
    if are_marks:
        floor = 0
    return [code for code in levels[is_code].tolist() if not floor <= code <= ceiling]


def _without(column: Column, codes: list[float]) -> Column:
    kept = ~np.isin(column.levels, codes)
    places = np.where(kept, np.cumsum(kept) - 1, BLANK).astype(np.int32)
    return replace(column, levels=column.levels[kept], cell_codes=look_up(places, column.cell_codes, BLANK))
