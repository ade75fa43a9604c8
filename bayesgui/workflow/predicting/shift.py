"""Whether a file's predictions differ from the usual ones by more than luck explains."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Floats, ratio
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.predictions import Predictions

_LARGE_SHIFT = 0.4
"""Cohen's h: 30% against 14% or 50%, and 5% against 17%."""
_LARGE_SHIFT_IN_DEVIATIONS = 0.5
_STANDARD_ERRORS = 3


@dataclass(frozen=True)
class ShareShift:
    result: int
    """Its place among the outcome's classes."""
    share: float
    usual_share: float


def usual_shares(model: Model) -> Floats:
    """What it predicted when it was tested. Failing that, what the training rows had."""
    counts = model.record.confusion.sum(axis=0) if model.record else model.class_counts
    return ratio(counts, counts.sum())


def largest_shift(predictions: Predictions) -> ShareShift | None:
    """A shift in a result to catch comes before any other."""
    rows = len(predictions.ranked)
    shares = ratio(predictions.counts, rows)
    usual = usual_shares(predictions.model)
    cohens_h = 2 * np.abs(np.arcsin(np.sqrt(shares)) - np.arcsin(np.sqrt(usual)))
    rows_moved = np.abs(shares - usual) * rows
    standard_error = np.sqrt(rows * usual * (1 - usual))
    is_beyond_luck = rows_moved > 1 + _STANDARD_ERRORS * standard_error
    shifted = np.flatnonzero((cohens_h >= _LARGE_SHIFT) & is_beyond_luck).tolist()
    if not shifted:
        return None
    is_caught = predictions.model.outcome.is_caught
    result = max(shifted, key=lambda at: (is_caught[at], cohens_h[at]))
    return ShareShift(result, float(shares[result]), float(usual[result]))


def shift_in_mark(predictions: Predictions) -> tuple[float, float] | None:
    """The mean expected mark and that of the training rows, where the two are far apart."""
    model = predictions.model
    rows = predictions.ranked
    if predictions.estimates is None or not len(rows):
        return None
    usual = float(np.average(model.outcome.places, weights=model.class_counts))
    deviation = np.sqrt(np.average(np.square(model.outcome.places - usual), weights=model.class_counts))
    mean = float(predictions.estimates.expected[rows].mean())
    least_gap = deviation * max(_LARGE_SHIFT_IN_DEVIATIONS, _STANDARD_ERRORS / np.sqrt(len(rows)))
    return (mean, usual) if abs(mean - usual) > least_gap else None
