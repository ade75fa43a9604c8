"""The support list: the rows at the top of the ranking, and what to expect of helping just those."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Flags, Floats
from bayesgui.stats.scores import TIE, Ranking
from bayesgui.workflow.predicting import Predictions


@dataclass(frozen=True)
class Places:
    """There is room to help so many."""

    count: int


@dataclass(frozen=True)
class Threshold:
    """Everyone whose chance of the result to catch is at least this."""

    chance: float


@dataclass(frozen=True)
class Expected:
    caught: float
    missed: float
    false_alarms: float


@dataclass(frozen=True, eq=False)
class SupportList:
    rule: Places | Threshold
    marked: Flags
    size: int
    tied_outside: int
    """Rows left off although their chance equals that of the last row on the list."""
    expected: Expected | None
    """None for a model with no honest test."""


def support_list(predictions: Predictions, rule: Places | Threshold) -> SupportList:
    ranked = predictions.ranked
    chances = predictions.catch_chances[ranked]
    size = min(rule.count, len(ranked)) if isinstance(rule, Places) else int(np.sum(chances >= rule.chance - TIE))
    marked = np.zeros(len(predictions), dtype=bool)
    marked[ranked[:size]] = True
    tied = int(np.sum(chances[size:] >= chances[size - 1] - TIE)) if size else 0
    record, expected = predictions.model.record, None
    if record and not record.flattering:
        rates = held_out_rates(record.ranking, chances)
        expected = Expected(float(rates[:size].sum()), float(rates[size:].sum()), float(size - rates[:size].sum()))
    return SupportList(rule, marked, size, tied, expected)


def held_out_rates(curve: Ranking, chances: Floats) -> Floats:
    """For each chance, the share of test rows given about that chance which really had the result.

    Going by each row's own chance, and not by its place in the list, keeps this right for a weaker or stronger year.
    """
    thresholds = curve.thresholds[1:]
    ends = np.flatnonzero(np.append(np.diff(thresholds) != 0, True)) + 1
    rates = np.diff(curve.caught[ends], prepend=0) / np.diff(curve.flagged[ends], prepend=0)
    stretch = np.searchsorted(-curve.thresholds[ends], -chances.round(3))
    return rates[np.minimum(stretch, len(rates) - 1)]
