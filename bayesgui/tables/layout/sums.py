"""Rows that add up, whatever they are called: each figure is the sum, mean or the like of the rows above it."""

import math
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.layout.body import Body, Judgements, RowJudgement
from bayesgui.tables.layout.notes import names_somebody
from bayesgui.tables.layout.profile import form_of
from bayesgui.tables.table import RowReason

_Statistic = Callable[[Floats], Any]

_ANY_STATISTIC = (np.sum, np.mean, np.median, np.min, np.max, len, np.std, lambda numbers: np.std(numbers, ddof=1))
_DECIMALS = re.compile(r"(?<=[.,])\d+")
_MOST_WORK = 10_000_000
"""The rows that are checked, times the rows of the sheet."""
_CHECKED_FIGURES = 6
_CLOSING_ROWS = 6
# A row is judged by the chance that a pupil's marks would agree by accident. Other signs make that chance smaller.
_PROOF = 1e-5
_DOUBT = 5e-4
_LACKS_WORDS = 0.03
_CAPTION_OR_COMPANY = 0.01
_DECIMALS_AMONG_WHOLE_NUMBERS = 0.001


def rows_that_add_up(body: Body, found: Judgements) -> Judgements:
    """From the top down, so that each subtotal ends the run of rows that the next one must agree with."""
    breaks = body.breaks(found)
    totals = {row for row, judgement in found.items() if judgement == RowJudgement(RowReason.TOTAL)}
    result = {}
    for row in _candidates(body, found)[-max(_CLOSING_ROWS, _MOST_WORK // len(body.grid)) :]:
        if row in found or row - 1 in totals:
            chance = _chance(body, row, breaks, _ANY_STATISTIC) * _CAPTION_OR_COMPANY
        elif row == body.rows[0] or breaks[row + 1 : row + _CLOSING_ROWS + 1].any():
            chance = _chance(body, row, breaks, (np.sum, np.mean))
        else:
            chance = _chance(body, row, breaks, (np.sum,))
        if body.lacks_words[row]:
            chance *= _LACKS_WORDS
        if chance < _DOUBT:
            result[row] = RowJudgement(RowReason.TOTAL, sure=chance < _PROOF)
        if chance < _PROOF:
            totals.add(row)
            breaks[row] = True
    return result


def _chance(body: Body, row: int, breaks: Flags, statistics: Sequence[_Statistic]) -> float:
    """That a pupil's marks would agree with the columns as this row's figures do; infinite if they do not agree."""
    texts = body.grid.row(row)
    places = [place for place, text in enumerate(texts) if form_of(text) == "number"][:_CHECKED_FIGURES]
    is_numbered = len(places) > 1 and places[0] == 0 and form_of(texts[1]) == "word"
    figures = places[1:] if is_numbered else places
    pupils = np.flatnonzero(~breaks)
    pupils = pupils[pupils != row]
    for group in _groups(pupils, row) if figures else ():
        if all(_agrees(texts[place], body.numbers(place)[group], statistics) for place in figures):
            # Later subtotals are not known yet, but they lack a pupil's words.
            certain = np.union1d(group, pupils[~body.lacks_words[pupils]])
            return math.prod(_chance_of(texts[place], body.numbers(place)[certain]) for place in figures)
    return math.inf


def _candidates(body: Body, found: Judgements) -> list[int]:
    """The rows in doubt, and any other that does not have both a name and a pupil's categories."""
    doubted = [row for row, judgement in found.items() if not judgement.sure]
    unjudged = [row for row in body.suspects if row not in found]
    named = {row for row in unjudged if any(names_somebody(*cell) for cell in body.cells(row))}
    is_anonymous = len(named) < len(unjudged) / 2
    unlike_pupils = [row for row in unjudged if not body.has_categories(row) or not (is_anonymous or row in named)]
    return sorted(doubted + unlike_pupils)


def _groups(pupils: Ints, row: int) -> list[Ints]:
    """What a row may sum up: the unbroken run of pupils above it, or all above it, or else all below it."""
    above = pupils[pupils < row]
    if not len(above):
        return [pupils]
    run_starts = np.flatnonzero(np.diff(above) > 1) + 1
    return [above, *(above[start:] for start in run_starts[-1:])]


def _step(text: str) -> float:
    """The worth of the last digit that the text shows."""
    decimals = _DECIMALS.findall(text)
    return 10.0 ** -len(decimals[-1]) if decimals else 1.0


def _agrees(text: str, numbers: Floats, statistics: Sequence[_Statistic]) -> bool:
    known = numbers[np.isfinite(numbers)]
    rounding = 0.51 * max(_step(text), 1e-6)
    return len(known) > 1 and any(abs(number_of(text) - statistic(known)) <= rounding for statistic in statistics)


def _chance_of(text: str, numbers: Floats) -> float:
    """Roughly, that one more pupil would have this very number."""
    known = numbers[np.isfinite(numbers)]
    figure = number_of(text)
    spread = max(known.std(), _step(text))
    # The density is Cauchy's, whose heavy tails allow for the odd pupil far from the rest.
    distance = (figure - known.mean()) / spread
    by_density = _step(text) / (np.pi * spread * (1 + distance**2))
    if figure % 1 and not (known % 1).any():
        by_density *= _DECIMALS_AMONG_WHOLE_NUMBERS
    return float(max(by_density, np.mean(known == figure)))
