"""Rows under a known caption, such as Points Possible or Average, that stand above or below the pupils."""

import re
from functools import lru_cache
from itertools import takewhile

from bayesgui.basics.languages import words
from bayesgui.tables.cells.known_scales import share_a_scale
from bayesgui.tables.layout.body import Body, Judgements, RowJudgement
from bayesgui.tables.layout.notes import names_somebody
from bayesgui.tables.layout.profile import ColumnSample, form_of
from bayesgui.tables.table import RowReason

_ASIDE = re.compile(r"(?<=\w) ?\(.*\)|\b[A-Za-z]?\d\w*")
"""What is in brackets, and classes such as 7B."""
_CAPTIONS = {
    "full marks": RowJudgement(RowReason.DETAILS),
    "column caption": RowJudgement(RowReason.DETAILS),
    "total": RowJudgement(RowReason.TOTAL),
    "average": RowJudgement(RowReason.TOTAL),
    "summary title": RowJudgement(RowReason.TOTAL),
    "summary or name": RowJudgement(RowReason.TOTAL, sure=False),
    "caption or name": RowJudgement(RowReason.DETAILS, sure=False),
}
"""What the words of each list make of a row."""
_FEW_ROWS = 5
_LONGEST_SUMMARY = 30


def captioned_rows(body: Body, found: Judgements) -> Judgements:
    """Among the pupils, or under a word that is also a name, such a row is only doubted."""
    judged = {row: _by_its_caption(body, row) for row in body.suspects if row not in found}
    captioned = {row: judgement for row, judgement in judged.items() if judgement}
    if len(captioned) > max(_FEW_ROWS, len(body.rows) / 3):
        return {}  # So common a word is a value.
    breaks = body.breaks(found)
    result: Judgements = {}
    for row, judgement in captioned.items():
        above = next(other for other in range(row, -2, -1) if other not in captioned)
        below = next(other for other in range(row, len(breaks)) if other not in captioned)
        if breaks[above] or breaks[below]:
            result[row] = judgement
        elif judgement.sure:
            result[row] = RowJudgement(judgement.reason, sure=False)
    return result


def _by_its_caption(body: Body, row: int) -> RowJudgement | None:
    """The caption is one of the row's first two words, and no pupil's name stands before it."""
    cells = body.cells(row)
    places = [place for place, (_, text) in enumerate(cells) if form_of(text) == "word"]
    for place in places[:2]:
        column, text = cells[place]
        judgement = _meaning(text)
        if judgement and not _is_a_value(column, text):
            others = [cell for cell in cells[place + 1 :] if not _meaning(cell[1])]
            could_be_a_pupil = any(names_somebody(*cell) for cell in others) or body.has_categories(row)
            if could_be_a_pupil and not judgement.sure:
                return None
            if any(other.holds == "number" and form_of(cell) == "date" for other, cell in others):
                return RowJudgement(judgement.reason)  # No pupil has dates for marks.
            if place > 0 and cells[0][0].is_measured:
                return RowJudgement(judgement.reason, sure=False)  # It has an ID or a mark of its own.
            return RowJudgement(judgement.reason, sure=column.is_measured or (judgement.sure and not could_be_a_pupil))
        if names_somebody(column, text):
            return None
    return None


@lru_cache(1 << 10)
def _meaning(text: str) -> RowJudgement | None:
    """`Class average`, `7B total` and `Total: 24` are captions; `Total Wipeout` may be one."""
    caption = _ASIDE.sub(" ", text)
    if not words(*_CAPTIONS, "summary scope", "group", "joining word").covers(caption):
        return RowJudgement(RowReason.TOTAL, sure=False) if words("total", "average").starts(text) else None
    return next((judgement for name, judgement in _CAPTIONS.items() if words(name).found_in(caption)), None)


def _is_a_value(column: ColumnSample, text: str) -> bool:
    """Average is an ability beside Low and High, and wherever other pupils have it."""
    if column.is_measured or words("total").found_in(text):
        return False
    return column.fits(text) or share_a_scale(text, list(column.words)) or set(column.sample) <= {"", text}


def summary_blocks(body: Body, found: Judgements) -> Judgements:
    """The rows straight under a title such as Statistics, unless those have a pupil's categories."""
    result: Judgements = {}
    for title in [row for row, judgement in found.items() if judgement.sure]:
        if body.grid.fill[title] > 1 or not words("summary title").matches(body.cells(title)[0][1]):
            continue
        below = body.rows[body.rows > title].tolist()
        block = [row for step, row in enumerate(below[: _LONGEST_SUMMARY + 1]) if row == below[0] + step]
        figures = list(takewhile(lambda row: not body.has_categories(row), block))
        has_pupils_above = len(body.rows) - len(below) > len(figures)
        if has_pupils_above and len(figures) <= _LONGEST_SUMMARY:
            result |= dict.fromkeys(figures, RowJudgement(RowReason.TOTAL))
    return result
