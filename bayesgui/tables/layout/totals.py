"""Rows that sum up other rows."""

import math
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.basics.progress import ticking
from bayesgui.basics.wording import spelling_key
from bayesgui.tables.cells.numbers import number_of, numbers_of
from bayesgui.tables.cells.order import share_a_scale
from bayesgui.tables.layout.body import TOTAL, Body, RowJudgement
from bayesgui.tables.layout.profile import form_of

_SUMS = r"(?:sub-? ?)?totals?|totale|totaal|totales|gesamt(?:ergebnis|summe)?|summe|итого|[合总小]计|合計"
_MEANS = (
    r"averages?|avg|median|std?\.? ?dev|(?:school|class|national) target|standard deviation"
    r"|all pupils|all students|whole school"
    r"|moyenne|promedio|durchschnitt|mittelwert|gemiddelde|nota media|klassendurchschnitt|平均分?|最[高低]分"
)
_OF_WHAT = (
    r"(?:grand|class|overall|year|group|school|cohort|form|set|national|whole|all|pupils?|students?|marks?|\w*\d\w*)"
)
_PLAIN = re.compile(
    rf"(?:{_OF_WHAT} ){{0,3}}(?P<word>{_SUMS}|{_MEANS})"
    rf"(?: (?:for|of|de|du|der|del) .{{1,30}}| générale?|: ?\d+(?: \w+)?"
    rf"|(?: [-(]? ?{_OF_WHAT}\)?){{1,3}}| \(.*\))?[:.]?",
    re.IGNORECASE,
)
_ALSO_A_NAME = re.compile(
    rf"(?:{_OF_WHAT} )?(?P<word>sum|mean|max|min|maximum|minimum|highest|lowest|count|overall|all|media|média|sd"
    r"|ave?|target|range|mode)"
    rf"(?: {_OF_WHAT})?[:.]?",
    re.IGNORECASE,
)
_Summary = Callable[[Floats], Any]
_SUMMARIES: tuple[_Summary, ...] = (np.sum, np.mean, np.median, np.min, np.max, len, partial(np.std, ddof=1))
_NAMED_SUMMARIES: dict[str, _Summary] = {
    "max": np.max,
    "min": np.min,
    "sum": np.sum,
    "average": np.mean,
    "ave": np.mean,
    "mean": np.mean,
}
GIVEN_NAMES = ("max", "min", "sum")
_CHECKED_COLUMNS = 6


def totals(body: Body, odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    breaks = body.breaks(odd)
    labelled = dict(sorted(_labelled(body, breaks)))
    arithmetic = _Arithmetic(body, breaks, list(labelled))
    found = {row: verdict for row, place in labelled.items() if (verdict := _judge(body, row, place, arithmetic))}
    for row in np.flatnonzero(~breaks)[-4:].tolist():
        if row not in labelled and _is_bare_total(body, row, arithmetic):
            found[row] = RowJudgement(TOTAL)
    return found


def _labelled(body: Body, breaks: Flags) -> Iterator[tuple[int, int]]:
    """Rows whose first or second cell of words says Total or the like, and that cell's column."""
    grid = body.grid
    near_end = np.convolve(breaks[1:], np.ones(5))[4:] > 0
    rows = np.flatnonzero(~breaks[:-1] & ((grid.fill < len(grid.columns)) | near_end))
    passed = np.zeros(len(rows), np.int8)
    for place, cells in enumerate(grid.columns):
        if not len(rows):
            return
        part = cells.take(rows)
        says = np.array([says_total(text) for text in ticking(part.texts.tolist())], dtype=bool)[part.codes]
        if says.any() and not _is_a_value(body, place, rows[says]):
            yield from ((row, place) for row in rows[says].tolist())
        passed += part.filled & (not body.profiles[place].is_measured)
        rows, passed = rows[(passed < 2) & ~says], passed[(passed < 2) & ~says]


def says_total(text: str) -> bool:
    return not (text[:1] + text[-1:]).isdecimal() and bool(_PLAIN.fullmatch(text) or _ALSO_A_NAME.fullmatch(text))


def _is_a_value(body: Body, place: int, rows: Ints) -> bool:
    """Average is a value beside Low and High, and wherever many rows, or rows of pupils, have it."""
    profile, cells = body.profiles[place], body.grid.columns[place]
    words = set(cells.at(rows))
    if any(re.search(_SUMS, word, re.IGNORECASE) for word in words) and len(rows) < len(body.rows) / 5:
        return False
    alike = np.flatnonzero(np.isin(cells.codes, cells.codes[rows]))
    beside = (text for row in alike[:20].tolist() for text in body.grid.row(row)[place + 1 :])
    if len(alike) > max(5, len(body.rows) / 4) or (profile.holds == "category" and any(map(_describes, beside))):
        return True
    return any(share_a_scale(word, list(profile.words)) for word in words)


def _judge(body: Body, row: int, place: int, arithmetic: "_Arithmetic") -> RowJudgement | None:
    """A pupil's name before the label rules it out. Otherwise the words, or else arithmetic, make it sure."""
    cells = list(zip(body.profiles, body.grid.row(row), strict=True))
    (own, label), rest = cells[place], cells[place + 1 :]
    before = {profile.holds for profile, text in cells[:place] if text}
    plain = _PLAIN.fullmatch(label)
    has_no_values = own.is_measured or (own.holds == "name" and len(own.words) > 2)
    cannot_be_a_value = plain and (has_no_values or re.fullmatch(_SUMS, plain["word"], re.IGNORECASE))
    if "name" in before or "date" in before:
        return None
    if "number" in before:
        return RowJudgement(TOTAL) if cannot_be_a_value and arithmetic.adds_up(row) else None
    if any(_describes(text) for _, text in rest):
        return RowJudgement(TOTAL, sure=own.is_measured or arithmetic.adds_up(row)) if cannot_be_a_value else None
    if own.is_measured or cannot_be_a_value:
        return RowJudgement(TOTAL)
    lacks_words = any(not profile.is_measured and profile.words and not text for profile, text in rest)
    word = spelling_key(label)
    if (plain or word in GIVEN_NAMES) and not lacks_words and not arithmetic.ends_a_run(row):
        return None
    if arithmetic.adds_up(row, only=_NAMED_SUMMARIES.get(word)):
        # The best in a test may well be called Max, and have no form yet.
        return RowJudgement(TOTAL, sure=word not in GIVEN_NAMES or (lacks_words and arithmetic.ends_a_run(row)))
    return RowJudgement(TOTAL, sure=False) if lacks_words and arithmetic.ends_a_run(row) else None


def _describes(text: str) -> bool:
    """A cell such as a pupil has and a total does not. `67% pass` may be either."""
    return form_of(text) == "date" or (form_of(text) == "word" and not says_total(text) and not text[0].isdigit())


def _is_bare_total(body: Body, row: int, arithmetic: "_Arithmetic") -> bool:
    """With no label, or one in any words: every number is the sum of its column, or several are its exact mean."""
    cells = body.cells(row)
    numbers = [text for _, text in cells if form_of(text) == "number"]
    labels = [profile.fits(text) for profile, text in cells if form_of(text) != "number"]
    worded = sum(not profile.is_measured and bool(profile.words) for profile in body.profiles)
    # A labelled row must lack something that pupils have, and one figure could be chance.
    if len(body.rows) <= 5 or len(labels) >= min(worded, 2) or any(labels) or len(numbers) <= len(labels):
        return False
    exact = sum(not text.isdecimal() for text in numbers) > 1 + len(labels)
    return arithmetic.adds_up(row, only=_true_sum) or (exact and arithmetic.adds_up(row, only=np.mean))


def _true_sum(numbers: Floats) -> float:
    """NaN where the sum could be anybody's mark."""
    return float(numbers.sum()) if numbers.sum() > 2 * numbers.max() > 0 else math.nan


class _Arithmetic:
    """Checks a row's numbers against the run of rows just above it, and against all the rows above it."""

    def __init__(self, body: Body, breaks: Flags, suspects: list[int]) -> None:
        self._body = body
        self._ordinary = ~breaks
        self._ordinary[suspects] = False
        self._numbers: dict[int, Floats] = {}

    def ends_a_run(self, row: int) -> bool:
        return not self._ordinary[row + 1]

    def adds_up(self, row: int, only: _Summary | None = None) -> bool:
        """Most of its numbers are some summary of their column; or, with `only`, all are that one."""
        above = np.flatnonzero(self._ordinary[:row])
        run = above[np.append(0, np.flatnonzero(np.diff(above) > 1) + 1)[-1] :]
        texts = self._body.grid.row(row)
        places = [place for place, text in enumerate(texts) if form_of(text) == "number"][:_CHECKED_COLUMNS]
        for rows in (run, above) if places else ():
            agree = [_sums_up(texts[place], self._column(place)[rows], only) for place in places]
            if all(agree) or (not only and sum(agree) > len(agree) / 2):
                return True
        return False

    def _column(self, place: int) -> Floats:
        if place not in self._numbers:
            cells = self._body.grid.columns[place]
            self._numbers[place] = numbers_of(cells.texts.tolist(), False)[cells.codes]
        return self._numbers[place]


def _sums_up(text: str, numbers: Floats, only: _Summary | None) -> bool:
    """To the decimals that the text shows."""
    known = numbers[np.isfinite(numbers)]
    decimals = len(found[1]) if (found := re.search(r"[.,](\d+)", text)) else 0
    return len(known) > 1 and any(
        math.isclose(number_of(text), summary(known), abs_tol=0.51 * 10**-decimals)
        for summary in ([only] if only else _SUMMARIES)
    )
