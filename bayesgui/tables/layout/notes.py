"""Footnotes under the table, and captions between its classes. Blanks alone never make a row one of these."""

import re

import numpy as np

from bayesgui.tables.layout.body import Body, RowJudgement
from bayesgui.tables.layout.profile import ColumnSample, form_of
from bayesgui.tables.table import RowReason

_NOTE = re.compile(
    r"([*†‡©]+ ?\w|```|\(?\d\) \w|\[\d\]|# |(sources?|notes?|key|nb|n\.b\.|legend|date|filters?|count) ?:"
    r"|(制表人?|备注|注|说明)[:：]"
    r"|(printed|generated|exported|created|produced|prepared|downloaded|(last )?updated|copyright|confidential)\b"
    r"|page \d|end of |number of |\(?\d+ (rows?|records?|pupils|students)\b|\w+ = \w|.+:$)",
    re.IGNORECASE,
)
_NOTES_TITLE = re.compile("notes?|key|sources?", re.IGNORECASE)
"""Also surnames."""
_CAPTION = re.compile(
    r"(class|form|year|group|set|section|grade|tutor( group)?|teacher|house)(:.+| \w{1,4}( ?[-–:(].+)?)"
    r"|y?\d\d? ?[a-z]{1,3}\d?( ?[-–:(].+)?|(count|pupils|students) ?[:=] ?\d+|\d+ (pupils|students)",
    re.IGNORECASE,
)
_MOST_FOOTNOTES = 60


def footnotes(body: Body, odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    """Of the last rows that hold no data, those from the first sure note on."""
    last: list[int] = []
    for row in body.rows[: -_MOST_FOOTNOTES - 1 : -1].tolist():
        if not _is_gone(odd, row) and not _could_be_a_note(body, row):
            break
        last.insert(0, row)
    if len(last) == len(body.rows):
        return {}
    breaks, found, sure = body.breaks(odd), {}, False
    for row in last:
        if _is_gone(odd, row):
            continue
        if _is_a_note(body, row, set_apart=bool(breaks[row - 1])) or _runs_on(body, row, last):
            sure = True
        if sure or breaks[row - 1]:
            found[row] = RowJudgement(RowReason.NOTE, sure)
    return found


def captions(body: Body, odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    """Lone cells that are unlike their column, and stand next to a break or say that they name a class."""
    if len(body.grid.columns) < 2:
        return {}
    breaks, found = body.breaks(odd), {}
    lone = np.flatnonzero((body.grid.fill == 1) & ~breaks[:-1])
    # Where many rows have one cell, that is how the data looks.
    for row in lone.tolist() if len(lone) <= max(3, len(body.rows) / 4) else ():
        [(profile, text)] = body.cells(row)
        at_break = breaks[row - 1] or (breaks[row + 1] and row < body.rows[-1])
        names_a_class = _CAPTION.fullmatch(text) and not profile.fits(text) and _is_unlike(profile, text)
        if names_a_class or (at_break and _is_a_note(body, row, set_apart=False)):
            found[row] = RowJudgement(RowReason.NOTE)
        elif breaks[row - 1] and breaks[row + 1] and not profile.fits(text) and row < body.rows[-1]:
            found[row] = RowJudgement(RowReason.NOTE, sure=row + 1 in odd and _is_unlike(profile, text))
    return found


def _is_gone(odd: dict[int, RowJudgement], row: int) -> bool:
    return row in odd and odd[row].sure


def _could_be_a_note(body: Body, row: int) -> bool:
    cells = body.cells(row)
    if _NOTE.match(cells[0][1]) and not cells[0][0].fits(cells[0][1]):
        return not any(profile.holds == "category" and profile.fits(text) for profile, text in cells) and (
            len(cells) <= 2 or len(cells) < len(body.profiles)
        )
    sparse = len(cells) == 1 or len(cells) <= len(body.profiles) / 2
    return sparse and not any(profile.fits(text) or form_of(text) != "word" for profile, text in cells)


def _is_a_note(body: Body, row: int, *, set_apart: bool) -> bool:
    profile, text = body.cells(row)[0]
    if profile.fits(text) or form_of(text) == "blank":
        return False
    words = text.split()
    # A long name has capitals on most of its words.
    is_sentence = len(words) > max(3, _most_words(profile, text) + 2) and sum(map(str.islower, words)) > len(words) / 2
    misplaced = profile.is_measured and form_of(text) == "word" and (set_apart or " " in text)
    is_title = _NOTES_TITLE.fullmatch(text) and (set_apart or row < body.rows[-1]) and body.grid.fill[row] == 1
    return bool(_NOTE.match(text) or is_title) or is_sentence or misplaced or (set_apart and _is_unlike(profile, text))


def _runs_on(body: Body, row: int, last: list[int]) -> bool:
    """Its sentence goes on in the next row, in another column."""
    if row + 1 not in last:
        return False
    (profile, _), (next_profile, text) = body.cells(row)[0], body.cells(row + 1)[0]
    return next_profile is not profile and text[0].islower() and _is_a_note(body, row + 1, set_apart=False)


def _is_unlike(profile: ColumnSample, text: str) -> bool:
    """It has digits where no cell of the column has, or none where all have, or more words than any code has."""
    others = [other for other in profile.sample if other and other != text]
    with_digits = {bool(re.search(r"\d", other)) for other in others}
    differs = with_digits == {not re.search(r"\d", text)}
    return len(others) > 1 and (differs or (with_digits == {True} and len(text.split()) > _most_words(profile, text)))


def _most_words(profile: ColumnSample, text: str) -> int:
    return max((len(other.split()) for other in profile.sample if other != text), default=0)
