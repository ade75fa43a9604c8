"""Whether a file's predictions differ from the usual ones by more than luck explains."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Floats, ratio
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.predictions import Predictions

_LARGE_SHIFT = 0.4
"""Cohen's h: 30% against 14% or 50%, and 5% against 17%."""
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
