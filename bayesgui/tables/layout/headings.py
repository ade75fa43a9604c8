"""Which row holds the headings, and what the columns are called."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from bayesgui.basics.wording import spelling_key, unused_name
from bayesgui.tables.cells.blanks import is_code
from bayesgui.tables.cells.labels import names_rows
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.grid import RawSheet
from bayesgui.tables.layout.gradebook import describes_columns
from bayesgui.tables.layout.profile import ColumnSample, Row, fitting, form_of, profiles_of, standing_out, usual_fill

_SEARCHED = 100
_MOST_GROUP_ROWS = 2


def find_heading_row(grid: RawSheet) -> tuple[int, bool]:
    """The row at which the table starts, and whether it holds headings rather than data."""
    rows = np.flatnonzero(grid.fill)
    profiles, usual = profiles_of(grid, rows), usual_fill(grid, rows)
    wide = [int(row) for row in rows[:_SEARCHED] if grid.fill[row] >= min(usual, max(2, usual / 3))] or [int(rows[0])]
    scores: dict[int, float] = {}
    data_rows = 0
    for row in wide:
        texts = grid.row(row)
        score = _heading_score(profiles, texts)
        # Below a row of data, only several cells with nothing of data about them can be the headings.
        scores[row] = min(score, -1) if data_rows and (usual < 2 or fitting(profiles, texts)) else score
        data_rows += scores[row] < 0 and grid.fill[row] >= 0.7 * usual
        if data_rows == 3:
            break
    best = max(scores, key=scores.__getitem__)
    for row in scores:
        if row > best and scores[row] >= max(2, scores[best] - 0.7) and _is_title_of(grid, profiles, best, row):
            best = row
    # Headings cover the table, so two cells of export details above a table without headings are not taken for them.
    if scores[best] >= 0 and (grid.fill[best] > usual / 2 or best + 1 in scores):
        return best + _continues_below(grid, profiles, best), True
    return next((row for row in scores if scores[row] < 0), best), False


def _is_title_of(grid: RawSheet, profiles: Sequence[ColumnSample], upper: int, lower: int) -> bool:
    """Of two rows that could both be headings, the upper is a title if it stands apart or has more words."""
    texts = grid.row(lower)
    if fitting(profiles, texts) or standing_out(profiles, texts) < 2 or describes_columns(texts):
        return False
    between = [grid.row(row) for row in range(upper + 1, lower)]
    if any(fitting(profiles, row) for row in between):
        return False
    return not all(map(any, between)) or len(" ".join(grid.row(upper)).split()) > len(" ".join(texts).split())


def _heading_score(profiles: Sequence[ColumnSample], row: Row) -> float:
    """Above zero when more speaks for headings than for data. A text that the row repeats counts once."""
    numbered = _counts_up(row)
    points: dict[str, float] = {}
    against = 0.0
    for profile, text in zip(profiles, row, strict=True):
        if not text or (numbered and text.isdecimal()):
            points[text] = bool(text)
        elif _is_a_year_over_marks(profile, text):
            points[text] = 1
        elif profile.fits(text) or (profile.holds == "name" and form_of(text) in ("number", "date")):
            against += 1.5
        elif is_code(text):
            against += 0.1
        elif text.endswith(":"):
            points[text] = 0.1
        elif names_rows(text) or (profile.is_measured and profile.stands_out(text)) or profile.lacks_digits(text):
            points[text] = 3
        else:
            points[text] = 1 if profile.stands_out(text) else 0.4
    # Under Name or ID, the other headings may well be numbers or letters like the marks below them.
    named = any(map(names_rows, (text for text in points if not text.endswith(":"))))
    return sum(points.values()) - (min(against, 2.5) if named else against)


def _is_a_year_over_marks(profile: ColumnSample, text: str) -> bool:
    is_year = len(text) == 4 and text.isdecimal() and text.startswith(("19", "20"))
    return (
        is_year
        and profile.holds == "number"
        and not any(number_of(other) > 200 for other in profile.sample if other != text)
    )


def _counts_up(row: Row) -> bool:
    """Years or question numbers as headings: 2023, 2024 or 1, 2, 3 beside words."""
    numbers = [int(text) for text in row if text.isdecimal() and len(text) < 5]
    years = len(numbers) > 1 and 1900 < numbers[0] < 2100
    questions = len(numbers) > 2 and any(form_of(text) == "word" for text in row)
    return (years or questions) and all(after == before + 1 for before, after in pairwise(numbers))


def _continues_below(grid: RawSheet, profiles: Sequence[ColumnSample], row: int) -> bool:
    """Whether this row only names groups, and the headings proper are on the next."""
    if row + 1 >= len(grid):
        return False
    upper, lower = grid.row(row), grid.row(row + 1)
    own = ["" if low == high else low for high, low in zip(upper, lower, strict=True)]
    if fitting(profiles, own) or not standing_out(profiles, own) or describes_columns(lower):
        return False
    return _unclear(_joined(upper, lower)) < _unclear(upper)


def headings_at(grid: RawSheet, row: int) -> tuple[list[str], int]:
    """Each column's heading, perhaps blank, and how many rows above were joined to it."""
    headings, top = [" ".join(text.split()) for text in grid.row(row)], row
    while top > max(0, row - _MOST_GROUP_ROWS) and (groups := _groups(grid, top - 1, headings)):
        joined = _joined(groups, headings)
        if _unclear(joined) >= _unclear(headings):
            break
        headings, top = joined, top - 1
    return headings, row - top


def _groups(grid: RawSheet, row: int, lower: Row) -> list[str]:
    """The group that each column stands under; nothing when the row is a title or a detail of the export."""
    upper = [" ".join(text.split()) for text in grid.row(row)]
    filled = [place for place, text in enumerate(upper) if text]
    first = next((place for place, text in enumerate(lower) if text), 0)
    if not filled or (len(filled) == 1 and filled[0] <= first) or upper[filled[0]].endswith(":"):
        return []
    merges = [merge for merge in grid.merges if merge.top <= row <= merge.bottom and merge.right > merge.left]
    for merge in merges:
        for place in range(merge.left, min(merge.right + 1, len(upper))):
            upper[place] = upper[merge.left]
    if not merges:
        # Without merges, a group is known to reach only over the headings that need it.
        repeats = Counter(map(spelling_key, lower))
        for place in range(1, len(upper)):
            if not upper[place] and lower[place] and repeats[spelling_key(lower[place])] > 1:
                upper[place] = upper[place - 1]
    return upper


def _joined(upper: Row, lower: Row) -> list[str]:
    """A heading that is merged down over the rows is said once."""
    pairs = zip(upper, lower, strict=True)
    return [low if f"{low} ".startswith(f"{high} ") else f"{high} {low}".strip() for high, low in pairs]


def _unclear(headings: Row) -> int:
    """How many headings are blank or repeat an earlier one."""
    return len(headings) - len({spelling_key(text) for text in headings if text})


def column_names(headings: Sequence[str], places: Sequence[int]) -> list[str]:
    """Distinct names for the columns at these places: `Column 3` for a blank heading, `Mark (2)` for a repeat."""
    wanted = [headings[place] or f"Column {place - places[0] + 1}" for place in places]
    taken, firsts = set(map(spelling_key, wanted)), dict[str, int]()
    return [
        name if firsts.setdefault(spelling_key(name), at) == at else unused_name(name, taken)
        for at, name in enumerate(wanted)
    ]
