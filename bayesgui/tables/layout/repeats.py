"""Rows that repeat the headings, for the next class or page."""

import numpy as np

from bayesgui.basics.arrays import Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import ticking
from bayesgui.basics.wording import spelling_key
from bayesgui.tables.grid import RawColumn
from bayesgui.tables.layout.body import Body, Judgements, RowJudgement
from bayesgui.tables.layout.profile import form_of
from bayesgui.tables.table import RowReason

_ROWS_ABOVE = 4
_MOST_ALTERED = 500


def repeated_headings(body: Body, _found: Judgements) -> Judgements:
    """Copies of the heading row or of a title above it, and rows that repeat most of the headings."""
    if not body.has_headings or len(body.grid.columns) == 1:
        return {}
    originals = np.flatnonzero(body.grid.fill[: body.start])[-_ROWS_ABOVE:]
    copies = {row for original in originals.tolist() for row in _copies(body, original)}
    return dict.fromkeys([*copies, *_near_copies(body, copies)], RowJudgement(RowReason.HEADINGS))


def _copies(body: Body, original: int) -> list[int]:
    grid = body.grid
    filled = [(cells, text) for cells, text in zip(grid.columns, grid.row(original), strict=True) if text]
    rows = body.rows[grid.fill[body.rows] == len(filled)]
    for cells, text in sorted(filled, key=lambda pair: len(pair[0].texts)):
        rows = _rows_that_say(cells, rows, {spelling_key(text)})
        if not len(rows):
            return []
    # A column headed Pass may hold Pass, but headings are rare in at least one of their columns.
    rarest = min(np.count_nonzero(cells.codes[body.start :] == cells.codes[rows[0]]) for cells, _ in filled)
    return list(map(int, rows)) if rarest <= len(rows) <= len(body.rows) / 2 else []


def _near_copies(body: Body, copies: set[int]) -> list[int]:
    measured = [cells for cells, column in zip(body.grid.columns, body.profiles, strict=True) if column.is_measured]
    if not measured:
        return []
    headings = list(map(spelling_key, body.grid.row(body.start - 1)))
    heading_words = {heading for heading in headings if form_of(heading) == "word"}
    quickest = min(measured, key=lambda cells: len(cells.texts))
    found = []
    for row in sorted(set(_rows_that_say(quickest, body.rows, heading_words).tolist()) - copies)[:_MOST_ALTERED]:
        keys = list(map(spelling_key, body.grid.row(row)))
        in_place = [key for key, heading in zip(keys, headings, strict=True) if key == heading and key in heading_words]
        if len(heading_words) > max(1, len(in_place)) and heading_words <= set(keys):
            raise Problem(
                f"Row {row + 1:,} repeats the headings in another order, so the columns below it do not line up.",
                "Give every class the same columns, or put each on a sheet of its own.",
            )
        if len(in_place) > max(1, body.grid.fill[row] / 2):
            found.append(row)
    return found


def _rows_that_say(cells: RawColumn, rows: Ints, keys: set[str]) -> Ints:
    part = cells.take(rows)
    may_say = ~part.starts_with_digit | any(key[:1].isdecimal() for key in keys)
    says = np.zeros(len(part.texts), dtype=bool)
    says[may_say] = [spelling_key(text) in keys for text in ticking(part.texts[may_say].tolist())]
    return rows.compress(says[part.codes])
