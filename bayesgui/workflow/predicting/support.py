"""The support list: the likeliest rows or the borderline ones, and what to expect of helping just those."""

from dataclasses import dataclass, replace

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.stats.links import logistic, logit
from bayesgui.stats.scores import TIE, Ranking
from bayesgui.workflow.predicting.predictions import Predictions

_ROWS_TO_OUTWEIGH_TREND = 50
_SUREST = 0.002
_NEWTON_STEPS = 25


@dataclass(frozen=True)
class Places:
    """There is room to help so many."""

    count: int


@dataclass(frozen=True)
class Threshold:
    """Everyone whose chance of the result to catch is at least this."""

    chance: float


@dataclass(frozen=True)
class Borderline:
    """Everyone whose chance lies between these two, or at either: those whom help could most easily tip."""

    low: float
    high: float


SupportRule = Places | Threshold | Borderline


@dataclass(frozen=True)
class SupportOutlook:
    caught: float
    missed: float
    false_alarms: float


@dataclass(frozen=True, eq=False)
class SupportList:
    rule: SupportRule
    marked: Flags
    size: int
    tied_outside: int
    """Rows left off although their chance equals that of the last row on the list."""
    expected: SupportOutlook | None
    """None for a model with no honest test, and for a list that goes by targets."""


def support_list(predictions: Predictions, rule: SupportRule) -> SupportList:
    """By the chance of the result to catch."""
    ranked = predictions.ranked
    record = predictions.model.record
    support = list_by_risk(predictions.catch_chances, ranked, rule)
    if record is None or record.flattering:
        return support
    rates = held_out_rates(record.ranking, predictions.catch_chances[ranked])
    is_listed = support.marked[ranked]
    caught = float(rates[is_listed].sum())
    outlook = SupportOutlook(caught, missed=float(rates[~is_listed].sum()), false_alarms=support.size - caught)
    return replace(support, expected=outlook)


def list_by_risk(risks: Floats, ranked: Ints, rule: SupportRule) -> SupportList:
    """`risks` has a chance for each row, and `ranked` the rows that may be listed, the highest first."""
    chances = risks[ranked]
    is_listed = _is_listed(chances, rule)
    size = int(is_listed.sum())
    marked = np.zeros(len(risks), dtype=bool)
    marked[ranked[is_listed]] = True
    tied = 0
    if size and isinstance(rule, Places):
        tied = int(np.sum(chances[size:] >= chances[size - 1] - TIE))
    return SupportList(rule, marked, size, tied, None)


def _is_listed(ranked_chances: Floats, rule: SupportRule) -> Flags:
    if isinstance(rule, Places):
        return np.arange(len(ranked_chances)) < rule.count
    if isinstance(rule, Threshold):
        return ranked_chances >= rule.chance - TIE
    return (ranked_chances >= rule.low - TIE) & (ranked_chances <= rule.high + TIE)


def held_out_rates(curve: Ranking, chances: Floats) -> Floats:
    """For each chance, the share of test rows given about that chance which really had the result.

    Going by each row's own chance, and not by its place in the list, follows a weaker or stronger year.
    A handful of test rows say little by themselves, so they are drawn toward the trend of all.
    """
    ends = np.flatnonzero(np.append(np.diff(curve.thresholds[1:]) != 0, True)) + 1
    given, rows, caught = curve.thresholds[ends], *np.diff([curve.flagged[ends], curve.caught[ends]], prepend=0)
    trend = logistic(_with_log_odds(chances) @ _trend(_with_log_odds(given), rows, caught))
    stretch = np.minimum(np.searchsorted(-given, -chances.round(3)), len(given) - 1)
    rates: Floats = (caught[stretch] + _ROWS_TO_OUTWEIGH_TREND * trend) / (rows[stretch] + _ROWS_TO_OUTWEIGH_TREND)
    return rates


def _trend(given: Floats, rows: Floats, caught: Floats) -> Floats:
    """Platt's scaling: a logistic line in the log-odds, with a light pull toward taking the chances as they are."""
    line = np.zeros(2)
    as_they_are = np.array([0.0, 1.0])
    for _ in range(_NEWTON_STEPS):
        rates = logistic(given @ line)
        slope = given.T @ (caught - rows * rates) - (line - as_they_are)
        line += np.linalg.solve((given.T * rows * rates * (1 - rates)) @ given + np.eye(2), slope)
    return line


def _with_log_odds(chances: Floats) -> Floats:
    kept = np.clip(chances, _SUREST, 1 - _SUREST)
    return np.column_stack([np.ones(len(kept)), logit(kept)])
