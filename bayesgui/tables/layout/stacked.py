"""Headings further down the sheet: of the next class or page, or of another table altogether."""

import re

import numpy as np

from bayesgui.basics.arrays import Flags, Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import ticking
from bayesgui.basics.wording import spelling_key
from bayesgui.tables.grid import RawColumn
from bayesgui.tables.layout.body import Body, RowJudgement
from bayesgui.tables.layout.profile import fitting, form_of
from bayesgui.tables.table import RowReason

_SUMMARY = re.compile(r"(class )?(summary|statistics|stats|totals|key|legend|grade boundaries):?", re.IGNORECASE)
_SMALL_TABLE = 30


def repeated_headings(body: Body, _odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    """Copies of the heading row, or of a title above it."""
    found: dict[int, RowJudgement] = {}
    above = np.flatnonzero(body.grid.fill[: body.start])[-4:].tolist()
    for original in above if body.has_headings and len(body.grid.columns) > 1 else ():
        copies = _copies(body, original)
        reason = RowReason.HEADINGS
        # A column headed Pass may hold Pass: headings are rare in at least one of their columns.
        if len(copies) <= len(body.rows) / 2 and any(
            text and np.count_nonzero(cells.codes[body.start :] == cells.codes[row]) <= len(copies)
            for row in copies[:1]
            for cells, text in zip(body.grid.columns, body.grid.row(row), strict=True)
        ):
            found |= dict.fromkeys(copies, RowJudgement(reason))
    return found


def _copies(body: Body, original: int) -> list[int]:
    grid = body.grid
    rows = body.rows[grid.fill[body.rows] == grid.fill[original]]
    for cells, text in sorted(zip(grid.columns, grid.row(original), strict=True), key=lambda pair: len(pair[0].texts)):
        if text and len(rows):
            rows = rows[_says(cells, rows, {spelling_key(text)})]
    return [int(row) for row in rows]


def _says(cells: RawColumn, rows: Ints, keys: set[str]) -> Flags:
    part = cells.take(rows)
    return np.array([spelling_key(text) in keys for text in ticking(part.texts.tolist())], dtype=bool)[part.codes]


def altered_headings(body: Body, odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    """Rows that repeat most of the headings. In another order, they show that the columns below have moved."""
    measured = [cells for cells, profile in zip(body.grid.columns, body.profiles, strict=True) if profile.is_measured]
    if not (body.has_headings and measured):
        return {}
    headings = list(map(spelling_key, body.grid.row(body.start - 1)))
    words = {heading for heading in headings if form_of(heading) == "word"}
    found = {}
    for row in body.rows[_says(min(measured, key=lambda cells: len(cells.texts)), body.rows, words)][:500].tolist():
        keys = list(map(spelling_key, body.grid.row(row)))
        if row in odd:
            continue
        in_place = sum(key in words and key == heading for key, heading in zip(keys, headings, strict=True))
        if len(words) > 1 and words <= set(keys) and in_place < len(words):
            raise Problem(
                f"Row {row + 1:,} repeats the headings in another order, so the columns below it do not line up.",
                "Give every class the same columns, or put each on a sheet of its own.",
            )
        if in_place > max(1, body.grid.fill[row] / 2):
            found[row] = RowJudgement(RowReason.HEADINGS)
    return found


def other_table(body: Body, odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    """A few last rows after a gap that start with headings of their own, or with a word such as Summary."""
    gaps = np.flatnonzero(np.diff(body.rows) > 1) + 1
    for gap in gaps[len(body.rows) - gaps <= min(_SMALL_TABLE, len(body.rows) / 2)].tolist():
        rows = body.rows[gap:].tolist()
        cells = body.cells(rows[0])
        titled = len(cells) == 1 and _SUMMARY.fullmatch(cells[0][1])
        misplaced = any(profile.is_measured and form_of(text) == "word" for profile, text in cells)
        headed = len(cells) > 1 and misplaced and not fitting(body.profiles, body.grid.row(rows[0]))
        if rows[0] not in odd and len(rows) > 1 and (titled or headed):
            has_values = any(p.holds == "category" and p.fits(text) for row in rows for p, text in body.cells(row))
            return dict.fromkeys(rows, RowJudgement(RowReason.TOTAL, sure=bool(titled) and not has_values))
    return {}
