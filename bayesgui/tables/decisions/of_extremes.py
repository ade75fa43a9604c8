"""Numbers that stand far from all the others of their column: codes for missing, and slips of the hand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import msgspec
import numpy as np

from bayesgui.basics.arrays import BLANK, look_up
from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.wording import listed, number
from bayesgui.tables.cells.labels import is_amount_heading
from bayesgui.tables.column import Column
from bayesgui.tables.decisions.of_columns import is_among, toggled
from bayesgui.tables.source import Reading

_LOW_CODES = (-9999, -999, -99, -98, -88, -77, -9, -8, -7, -1)
_HIGH_CODES = (99, 888, 997, 998, 999, 9998, 9999, 99999)
_TIMES = 4
_ENOUGH_ROWS = 20


def without_missing_codes(columns: Sequence[Column], reading: Reading) -> tuple[tuple[Column, ...], list[Notice]]:
    found = {column: codes for column in columns if column.kind == "number" and (codes := _missing_codes(column))}
    blanked = {column: codes for column, codes in found.items() if not is_among(column.name, reading.real_numbers)}
    kept = {column: codes for column, codes in found.items() if column not in blanked}
    notices = [
        *_told(blanked, reading, "stands apart from the other numbers, and counts as blank", "Keep the numbers"),
        *_told(kept, reading, "is a real number, as you chose", "Read as blank"),
    ]
    return tuple(_without(column, blanked[column]) if column in blanked else column for column in columns), notices


def _told(found: dict[Column, list[float]], reading: Reading, what: str, label: str) -> Iterator[Notice]:
    names = [column.name for column in found]
    overrules = tuple(
        Overrule(
            f"{label} in {name}" if len(names) > 1 else label,
            msgspec.structs.replace(reading, real_numbers=toggled(reading.real_numbers, name)),
        )
        for name in names
    )
    if found:
        codes = listed(map(number, sorted({code for codes in found.values() for code in codes})), "or")
        yield Notice(f"{listed(names, most=4)}: {codes} {what}.", overrules)


def _missing_codes(column: Column) -> list[float]:
    """Progress can be -1 and a fee 999, so the other numbers must leave no doubt."""
    levels = column.levels
    if not len(levels) or (levels[0] not in _LOW_CODES and levels[-1] not in _HIGH_CODES):
        return []
    is_code = np.isin(levels, _LOW_CODES + _HIGH_CODES)
    others = levels[~is_code]
    if len(others) < 3 or column.unit not in ("", "%") or is_amount_heading(column.name):
        return []
    lowest, highest = float(others[0]), float(others[-1])
    are_marks = lowest >= 0 and np.median(others) >= 10
    return [
        code
        for code in levels[is_code].tolist()
        if code > _TIMES * max(highest, 0) + 40 or code < _TIMES * min(lowest, -2) or (code < 0 and are_marks)
    ]


def _without(column: Column, codes: list[float]) -> Column:
    kept = ~np.isin(column.levels, codes)
    places = np.where(kept, np.cumsum(kept) - 1, BLANK).astype(np.int32)
    return replace(column, levels=column.levels[kept], cell_codes=look_up(places, column.cell_codes, BLANK))


def slip_notices(columns: Sequence[Column]) -> Iterator[Notice]:
    slips = {column.name: slip for column in columns if column.kind == "number" and (slip := _slip(column))}
    if slips:
        name, slip = next(iter(slips.items()))
        more = f", and so is a number in {listed(list(slips)[1:], most=4)}" if len(slips) > 1 else ""
        advice = "If it is a slip, correct it in the spreadsheet."
        yield Notice(f"{number(slip)} in {name} is far from the other marks{more}. {advice}", urgent=True)


def _slip(column: Column) -> float | None:
    """Among marks that all lie from 10 to 100: 655 for 65, or 0.91 for 91."""
    levels = column.levels
    if column.unit or len(levels) < 8 or len(column) < _ENOUGH_ROWS:
        return None
    if 40 < levels[-2] <= 100 < levels[-1] / 2 and levels[len(levels) // 4] >= 25:
        return float(levels[-1])
    fractions, marks = levels[(levels > 0) & (levels < 1)], levels[levels > 1]
    return float(fractions[0]) if len(fractions) and len(marks) > 4 and marks[0] > 20 and marks[-1] <= 100 else None
