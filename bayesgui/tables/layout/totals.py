"""Rows that sum up other rows."""

import math
import re
from collections.abc import Iterator

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.basics.wording import spelling_key
from bayesgui.tables.cells.numbers import number_of, numbers_of
from bayesgui.tables.cells.order import share_a_scale
from bayesgui.tables.grid import Cells, ticking
from bayesgui.tables.layout.body import Body, Verdict
from bayesgui.tables.layout.profile import form_of

_SUMS = r"(?:sub-? ?)?totals?|totale|totaal|totales|gesamt|summe|итого|合计|合計"
_MEANS = r"averages?|avg|median|moyenne|promedio|durchschnitt|mittelwert|gemiddelde|std\.? ?dev|standard deviation"
_OF_WHAT = (
    r"(?:grand|class|overall|year|group|school|cohort|form|set|national|whole|all|pupils?|students?|marks?|\w*\d\w*)"
)
_PLAIN = re.compile(
    rf"(?:{_OF_WHAT} ){{0,3}}(?P<word>{_SUMS}|{_MEANS})"
    rf"(?: (?:for|of) .{{1,30}}|(?: [-(]? ?{_OF_WHAT}\)?){{1,3}}| \(.*\))?[:.]?",
    re.IGNORECASE,
)
_ALSO_A_NAME = re.compile(
    rf"(?:{_OF_WHAT} )?(?P<word>sum|mean|max|min|maximum|minimum|highest|lowest|count|overall|all|media|média|sd)"
    rf"(?: {_OF_WHAT})?[:.]?",
    re.IGNORECASE,
)
_REASON = "a total or average"
_CHECKED_COLUMNS = 6


def totals(body: Body, odd: dict[int, Verdict]) -> dict[int, Verdict]:
    breaks = body.breaks(odd)
    labelled = dict(sorted(_labelled(body, breaks)))
    arithmetic = _Arithmetic(body, breaks, list(labelled))
    found = {row: verdict for row, place in labelled.items() if (verdict := _judge(body, row, place, arithmetic))}
    ordinary = np.flatnonzero(~breaks)
    for row in ordinary[body.grid.fill[ordinary] > 1][-1:].tolist():
        if row not in labelled and _is_bare_total(body, row, arithmetic):
            found[row] = Verdict(_REASON)
    return found


def _labelled(body: Body, breaks: Flags) -> Iterator[tuple[int, int]]:
    """Rows whose first or second filled cell says Total or the like, and that cell's column."""
    grid = body.grid
    near_end = np.convolve(breaks[1:], np.ones(5))[4:] > 0
    rows = np.flatnonzero(~breaks[:-1] & ((grid.fill < len(grid.columns)) | near_end))
    passed = np.zeros(len(rows), np.int8)
    for place, cells in enumerate(grid.columns):
        if not len(rows):
            return
        part = cells.take(rows)
        says = np.array([_says_total(text) for text in ticking(part.texts.tolist())], dtype=bool)[part.codes]
        if says.any() and not _is_a_value(body, place, rows[says]):
            yield from ((row, place) for row in rows[says].tolist())
        passed += part.filled
        rows, passed = rows[(passed < 2) & ~says], passed[(passed < 2) & ~says]


def _says_total(text: str) -> bool:
    return not text.isdecimal() and bool(_PLAIN.fullmatch(text) or _ALSO_A_NAME.fullmatch(text))


def _is_a_value(body: Body, place: int, rows: Ints) -> bool:
    """Average is a value beside Low and High, and wherever many rows have it."""
    profile, cells = body.profiles[place], body.grid.columns[place]
    words = set(cells.at(rows))
    if any(re.search(_SUMS, word, re.IGNORECASE) for word in words) and len(rows) < len(body.rows) / 5:
        return False
    common = int(np.isin(cells.codes, cells.codes[rows]).sum()) > max(5, len(body.rows) / 4)
    return common or any(share_a_scale(word, list(profile.words)) for word in words)


def _judge(body: Body, row: int, place: int, arithmetic: "_Arithmetic") -> Verdict | None:
    texts = body.grid.row(row)
    before = [(profile, text) for profile, text in zip(body.profiles[:place], texts, strict=False) if text]
    if any(profile.holds != "category" for profile, _ in before):
        return None
    own, plain = body.profiles[place], _PLAIN.fullmatch(texts[place])
    rest = list(zip(body.profiles[place + 1 :], texts[place + 1 :], strict=True))
    describes = any(
        form_of(text) in ("word", "date") and not _says_total(text) and not text[0].isdigit() for _, text in rest
    )
    lacks_words = any(not profile.is_measured and profile.words and not text for profile, text in rest)
    if describes:
        if plain and own.holds != "category":
            return Verdict(_REASON, sure=own.is_measured or arithmetic.adds_up(row))
        return (
            Verdict(_REASON, arithmetic.adds_up(row))
            if plain and re.fullmatch(_SUMS, spelling_key(plain["word"]))
            else None
        )
    if own.is_measured or (plain and (own.holds == "name" or re.fullmatch(_SUMS, spelling_key(plain["word"])))):
        return Verdict(_REASON)
    if arithmetic.adds_up(row):
        return Verdict(_REASON, sure=bool(plain) or lacks_words or arithmetic.ends_a_run(row))
    return Verdict(_REASON, sure=False) if lacks_words and arithmetic.ends_a_run(row) else None


def _is_bare_total(body: Body, row: int, arithmetic: "_Arithmetic") -> bool:
    """A last row without a label, in which every number is the sum or the mean of its column."""
    only_numbers = all(form_of(text) in ("number", "blank") for _, text in body.cells(row))
    has_words = any(not profile.is_measured and profile.words for profile in body.profiles)
    return only_numbers and has_words and len(body.rows) > 5 and arithmetic.adds_up(row, strictly=True)


class _Arithmetic:
    """Checks a row's numbers against the run of rows just above it, and against all the rows above it."""

    def __init__(self, body: Body, breaks: Flags, suspects: list[int]) -> None:
        self._body = body
        self._ordinary = ~breaks
        self._ordinary[suspects] = False
        self._numbers: dict[int, Floats] = {}

    def ends_a_run(self, row: int) -> bool:
        return not self._ordinary[row + 1]

    def adds_up(self, row: int, *, strictly: bool = False) -> bool:
        above = np.flatnonzero(self._ordinary[:row])
        run = above[np.append(0, np.flatnonzero(np.diff(above) > 1) + 1)[-1] :]
        texts = self._body.grid.row(row)
        places = [place for place, text in enumerate(texts) if form_of(text) == "number"][:_CHECKED_COLUMNS]
        if len(run) < 2 or len(places) < 1 + strictly:
            return False
        for rows in (run, above):
            agree = [_sums_up(texts[place], self._column(place)[rows], strictly) for place in places]
            if all(agree) or (not strictly and sum(agree) > len(agree) / 2):
                return True
        return False

    def _column(self, place: int) -> Floats:
        if place not in self._numbers:
            cells: Cells = self._body.grid.columns[place]
            self._numbers[place] = numbers_of(cells.texts.tolist(), False)[cells.codes]
        return self._numbers[place]


def _sums_up(text: str, numbers: Floats, strictly: bool) -> bool:
    """To the decimals that the text shows. Strictly, a whole mean could be anybody's mark, and does not count."""
    known, value = numbers[np.isfinite(numbers)], number_of(text)
    if len(known) < 2:
        return False
    decimals = len(found[1]) if (found := re.search(r"[.,](\d+)", text)) else 0
    if strictly:
        results = [known.sum()] * bool(value > known.max()) + [known.mean()] * bool(decimals)
    else:
        results = [known.sum(), known.mean(), np.median(known), known.min(), known.max(), len(known), known.std(ddof=1)]
    return any(math.isclose(value, result, abs_tol=0.51 * 10**-decimals) for result in results)
