"""Which row holds the headings, and what the columns are called."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from bayesgui.basics.languages import words
from bayesgui.basics.wording import spelling_key, unused_name
from bayesgui.tables.cells.labels import names_rows
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.grid import RawSheet
from bayesgui.tables.layout.profile import ColumnSample, Row, fitting, form_of, profiles_of, standing_out, usual_fill

_SEARCHED_ROWS = 100
_ROWS_OF_DATA = 3
_NEARLY_FULL = 0.7
_MOST_GROUP_ROWS = 2
_YEARS = range(1900, 2100)
_HIGHEST_MARK = 200
# How strongly a cell speaks for headings, or for data.
_STRONG = 3.0
_FAIR = 1.0
_WEAK = 0.4
_FAINT = 0.1
_DATA = -1.5
_MOST_AGAINST_NAMED = -2.5
_CLOSE_SCORE = 0.7


def find_heading_row(grid: RawSheet) -> tuple[int, bool]:
    """The row at which the table starts, and whether it holds headings rather than data."""
    rows = np.flatnonzero(grid.fill)
    profiles = profiles_of(grid, rows)
    usual = usual_fill(grid, rows)
    scores = _scores(grid, profiles, rows[:_SEARCHED_ROWS].tolist(), usual)
    best = max(scores, key=scores.__getitem__)
    for row in scores:
        is_close = scores[row] >= max(2 * _FAIR, scores[best] - _CLOSE_SCORE)
        if row > best and is_close and _is_title_of(grid, profiles, best, row):
            best = row
    # Two cells of export details above a table without headings do not cover it, as headings would.
    covers_the_table = grid.fill[best] > usual / 2 or best + 1 in scores
    if scores[best] < 0 or not covers_the_table:
        return next((row for row in scores if scores[row] < 0), best), False
    return (best + 1 if _continues_below(grid, profiles, best) else best), True


def _scores(grid: RawSheet, profiles: Sequence[ColumnSample], rows: list[int], usual: float) -> dict[int, float]:
    """Of the rows wide enough to be headings, down to the first few of data. Below zero, a row looks like data."""
    wide = [row for row in rows if grid.fill[row] >= min(usual, max(2, usual / 3))]
    scores = {}
    rows_of_data = 0
    for row in wide or rows[:1]:
        texts = grid.row(row)
        scores[row] = _heading_score(profiles, texts)
        # Below a row of data, only several cells with nothing of data about them can be the headings.
        if rows_of_data and (usual < 2 or fitting(profiles, texts)):
            scores[row] = min(scores[row], -_FAIR)
        if scores[row] < 0 and grid.fill[row] >= _NEARLY_FULL * usual:
            rows_of_data += 1
        if rows_of_data == _ROWS_OF_DATA:
            break
    return scores


def _heading_score(profiles: Sequence[ColumnSample], row: Row) -> float:
    numbered = _counts_up(row)
    cells = [(column, text) for column, text in zip(profiles, row, strict=True) if text]
    weights = [(text, _FAIR if numbered and text.isdecimal() else _weight(column, text)) for column, text in cells]
    # A heading that the row repeats counts once.
    in_favour = {text: weight for text, weight in weights if weight > 0}
    against = sum(weight for _, weight in weights if weight < 0)
    # Under Name or ID, the other headings may well be numbers or letters like the marks below them.
    if any(names_rows(text) for text in in_favour if not text.endswith(":")):
        against = max(against, _MOST_AGAINST_NAMED)
    return sum(in_favour.values()) + against


def _weight(column: ColumnSample, text: str) -> float:
    is_year = text.isdecimal() and number_of(text) in _YEARS and column.holds == "number"
    if is_year and not any(number_of(other) > _HIGHEST_MARK for other in column.sample if other != text):
        return _FAIR
    if column.fits(text) or (column.holds == "name" and form_of(text) in ("number", "date")):
        return _DATA
    if form_of(text) == "blank":
        return -_FAINT
    if text.endswith(":"):
        return _FAINT
    if names_rows(text) or (column.is_measured and column.stands_out(text)) or column.lacks_digits(text):
        return _STRONG
    return _FAIR if column.stands_out(text) else _WEAK


def _counts_up(row: Row) -> bool:
    """Years as headings, or question numbers beside words, which may start again for each test."""
    numbers = [int(text) for text in row if text.isdecimal() and len(text) <= len("2024")]
    steps = list(pairwise(numbers))
    rises = [after for before, after in steps if after == before + 1]
    if steps and numbers[0] in _YEARS:
        return len(rises) == len(steps)
    restarts = [after for before, after in steps if after == 1 < before]
    has_words = any(form_of(text) == "word" for text in row)
    return has_words and len(rises) > len(restarts) + 1 and len(rises) + len(restarts) == len(steps)


def _describes_columns(row: Row) -> bool:
    """It starts with a caption such as Points Possible, or holds only units."""
    texts = list(filter(None, row))
    units = words("unit", "column type")
    only_units = not any(letter.isalpha() for text in texts for letter in units.without(text))
    return only_units or words("full marks", "column caption", "caption or name").matches(texts[0])


def _is_title_of(grid: RawSheet, profiles: Sequence[ColumnSample], upper: int, lower: int) -> bool:
    """Of two rows that could both be headings, the upper is a title if it stands apart or has more words."""
    texts = grid.row(lower)
    between = [grid.row(row) for row in range(upper + 1, lower)]
    if any(fitting(profiles, row) for row in [*between, texts]):
        return False
    if standing_out(profiles, texts) < 2 or _describes_columns(texts):
        return False
    stands_apart = not all(map(any, between))
    return stands_apart or len(" ".join(grid.row(upper)).split()) > len(" ".join(texts).split())


def _continues_below(grid: RawSheet, profiles: Sequence[ColumnSample], row: int) -> bool:
    """Whether this row only names groups, and the headings proper are on the next."""
    if row + 1 >= len(grid):
        return False
    upper = grid.row(row)
    lower = grid.row(row + 1)
    own = ["" if low == high else low for high, low in zip(upper, lower, strict=True)]
    are_headings = not fitting(profiles, own) or _counts_up(lower)
    if not are_headings or not standing_out(profiles, own) or _describes_columns(lower):
        return False
    return _unclear(_joined(upper, lower)) < _unclear(upper)


def headings_at(grid: RawSheet, row: int) -> tuple[list[str], int]:
    """Each column's heading, perhaps blank, and how many rows above were joined to it."""
    headings = [" ".join(text.split()) for text in grid.row(row)]
    top = row
    while top > max(0, row - _MOST_GROUP_ROWS):
        groups = _groups(grid, top - 1, headings)
        if not groups or _unclear(_joined(groups, headings)) >= _unclear(headings):
            break
        headings = _joined(groups, headings)
        top -= 1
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
    taken = set(map(spelling_key, wanted))
    seen = set()
    names = []
    for name in wanted:
        names.append(unused_name(name, taken) if spelling_key(name) in seen else name)
        seen.add(spelling_key(name))
    return names
