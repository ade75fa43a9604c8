"""Rows at either end of the table that may be figures about it, under labels that no rule knows."""

import re
from itertools import takewhile

import numpy as np

from bayesgui.basics.arrays import Ints
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.layout.body import DETAILS, TOTAL, Body, RowJudgement
from bayesgui.tables.layout.profile import ColumnSample, form_of
from bayesgui.tables.layout.totals import GIVEN_NAMES, says_total

_LAST_ROWS = 8
_ENOUGH_ROWS = 15
_A_FIGURE = re.compile(r"[%<>=]|\b(pass\w*|fail\w*|rate|number|no\. of|target|quartile|variance)\b", re.IGNORECASE)


def closing_figures(body: Body, odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    """Last rows with none of a pupil's categories, and with percentages or decimals where pupils have none."""
    ordinary = body.rows[~np.isin(body.rows, list(odd))]
    pupils, rows = ordinary[:-_LAST_ROWS][:200], list[int]()
    categorised = any(profile.holds == "category" for profile in body.profiles)
    for row in ordinary[: -_LAST_ROWS - 1 : -1].tolist() if len(ordinary) >= _ENOUGH_ROWS else ():
        unlike = _unlike_numbers(body, row, pupils)
        if _has_categories(body, row) or sum(unlike) <= max(len(unlike) / 2, not categorised):
            break
        rows.append(row)
    set_apart = len(rows) > 1 and bool(body.breaks(odd)[rows[-1] - 1])
    return dict.fromkeys(rows, RowJudgement(TOTAL, sure=categorised and set_apart))


def among_totals(body: Body, odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    """Figures come in blocks. Last rows with no category need no arithmetic after a gap or beside a sure total."""
    if not any(profile.holds == "category" for profile in body.profiles):
        return {}
    block = list(takewhile(lambda row: not _has_categories(body, row), body.rows[: -2 * _LAST_ROWS : -1].tolist()))
    first = min((row for row in block if odd.get(row) == RowJudgement(TOTAL)), default=len(body.grid))
    found = {}
    for row in block if len(block) < len(body.rows) / 2 else ():
        label = body.cells(row)[0][1]
        is_apart = first < len(body.grid) or not body.grid.fill[block[-1] - 1]
        if is_apart and says_total(label) and body.grid.fill[row] > 1 and label.casefold() not in GIVEN_NAMES:
            found[row] = RowJudgement(TOTAL)
        elif row > first:
            found[row] = RowJudgement(TOTAL, sure=says_total(label) or bool(_A_FIGURE.search(label)))
    return found


def top_marks(body: Body, _odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    """A first row called Max, which no other beats. It could still be a pupil."""
    first = int(body.rows[0])
    cells = body.cells(first)
    if cells[0][1].casefold() != "max" or _has_categories(body, first) or len(body.rows) < _ENOUGH_ROWS:
        return {}
    tops = [number_of(text) >= _highest(profile) for profile, text in cells if profile.holds == "number"]
    return {first: RowJudgement(DETAILS, sure=False)} if len(tops) > 1 and all(tops) else {}


def _has_categories(body: Body, row: int) -> bool:
    return any(profile.holds in ("category", "date") and profile.fits(text) for profile, text in body.cells(row))


def _unlike_numbers(body: Body, row: int, pupils: Ints) -> list[bool]:
    """For each of its numbers, whether it is written as no pupil's in that column is."""
    return [
        not any(_style(other) == _style(text) for other in cells.at(pupils))
        for cells, profile, text in zip(body.grid.columns, body.profiles, body.grid.row(row), strict=True)
        if profile.holds == "number" and form_of(text) == "number"
    ]


def _style(text: str) -> tuple[bool, bool]:
    return "%" in text, number_of(text) % 1 > 0


def _highest(profile: ColumnSample) -> float:
    return max(number_of(text) for text, form in profile.forms.items() if form == "number")
