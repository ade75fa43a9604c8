"""How many rows to expect with a result, in all and by group.

It adds up the chances. Counting predicted labels would forecast no failure among a hundred pupils who each have 40%.
"""

import math
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, look_up
from bayesgui.tables.column import Column
from bayesgui.workflow.predicting.predictions import Predictions

_Z_90 = 1.645
_Z_80 = 1.282
_MOST_WIDENING = 25


@dataclass(frozen=True)
class Forecast:
    """A count or an average, with a range that holds it nine times in ten if the past is a fair guide."""

    expected: float
    low: float
    high: float
    rows: int
    """Those that have a prediction."""


@dataclass(frozen=True, eq=False)
class GroupRows:
    name: str
    """Empty for the rows where the column is blank."""
    rows: Ints


def count_forecast(predictions: Predictions, results: Flags, rows: Ints | None = None) -> Forecast:
    """Of the rows that will have any of these classes."""
    rows = _predicted(predictions, rows)
    chances = predictions.chances[rows] @ results
    expected = float(chances.sum())
    variance = float(np.sum(chances * (1 - chances))) * _overconfidence(predictions)
    reach = _reach(predictions, variance, len(rows))
    low = max(0, round(expected - reach))
    high = min(len(rows), round(expected + reach))
    return Forecast(expected, low, high, len(rows))


def average_forecast(predictions: Predictions, rows: Ints | None = None) -> Forecast:
    """Of a mark or a grade, as a place on its scale."""
    estimates = predictions.estimates
    assert estimates
    rows = _predicted(predictions, rows)
    if not len(rows):
        return Forecast(math.nan, math.nan, math.nan, 0)
    low, high = estimates.errors.likely_range(estimates.expected[rows])
    deviations: Floats = (high - low) / (2 * _Z_80)
    average = float(estimates.expected[rows].mean())
    reach = _reach(predictions, float(np.sum(deviations**2)), len(rows)) / len(rows)
    ends = estimates.scale.possible(np.array([average - reach, average + reach]))
    return Forecast(average, float(ends[0]), float(ends[1]), len(rows))


def groups_of(column: Column) -> list[GroupRows]:
    """In the column's own order, with the blank rows last."""
    names = np.empty(column.distinct, dtype=object)
    is_filled = column.cell_codes != BLANK
    names[column.cell_codes[is_filled]] = column.cell_texts[is_filled]
    order = np.argsort(column.codes, kind="stable")
    codes, starts = np.unique(column.codes[order], return_index=True)
    labels = look_up(names if column.is_measured else np.array(column.values, dtype=object), codes, "")
    groups = [GroupRows(name, rows) for name, rows in zip(labels, np.split(order, starts[1:]), strict=True)]
    return sorted(groups, key=lambda group: not group.name)


def _predicted(predictions: Predictions, rows: Ints | None) -> Ints:
    return predictions.ranked if rows is None else rows[~predictions.too_little[rows]]


def _overconfidence(predictions: Predictions) -> float:
    """How many times the squared error that it had in its test exceeds the one that its chances claim."""
    record = predictions.model.record
    if record is None or record.flattering or not predictions.claimed_brier:
        return 1.0
    return float(np.clip(record.brier / predictions.claimed_brier, 1, _MOST_WIDENING))


def _reach(predictions: Predictions, variance: float, rows: int) -> float:
    """The rows' own luck, and that of the training rows, which all of them share."""
    shared = rows / max(predictions.model.rows, 1)
    return _Z_90 * math.sqrt(max(variance, 0) * (1 + shared))
