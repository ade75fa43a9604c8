"""Whether two sets of rows have different results, judged soundly from few rows and with many classes."""

import math

import numpy as np

from bayesgui.basics.arrays import Floats, Ints

_PRIOR_ROWS = 2.0
_CUT_SHARES = (0.15, 0.3, 0.5, 0.7, 0.85)
_COARSE_CLASSES = 4


def log_odds_of_a_difference(these: Floats, those: Floats, is_ordered: bool) -> float:
    """The logarithm of the Bayes factor for two sets of class counts having different shares.

    Ordered classes are cut in two at several places and the factors averaged, so fine bands cost no evidence.
    """
    if not is_ordered:
        return _log_bayes_factor(these, those)
    below = np.cumsum(these + those)[:-1] / (these + those).sum()
    cuts = np.unique([np.abs(below - share).argmin() + 1 for share in _CUT_SHARES])
    factors = [_log_bayes_factor(_halves(these, cut), _halves(those, cut)) for cut in cuts]
    return float(np.logaddexp.reduce(factors)) - math.log(len(factors))


def coarse_classes(counts: Floats) -> Ints:
    """For each of many ordered classes, one of a few groups of about equal size."""
    if len(counts) <= _COARSE_CLASSES:
        return np.arange(len(counts))
    middles = (np.cumsum(counts) - counts / 2) / counts.sum()
    result: Ints = np.minimum((middles * _COARSE_CLASSES).astype(np.intp), _COARSE_CLASSES - 1)
    return result


def _halves(counts: Floats, cut: int) -> Floats:
    return np.array([counts[:cut].sum(), counts[cut:].sum()])


def _log_bayes_factor(these: Floats, those: Floats) -> float:
    """The smaller set has shares of its own, against having those that the larger set shows."""
    occurs = these + those > 0
    fewer, more = sorted((these[occurs], those[occurs]), key=np.sum)
    prior = _PRIOR_ROWS * (fewer + more) / (fewer + more).sum()
    return _log_chance(fewer, prior) - _log_chance(fewer, prior + more)


def _log_chance(counts: Floats, prior: Floats) -> float:
    """Of a sequence with these class counts, under a Dirichlet prior."""
    return _log_beta(prior + counts) - _log_beta(prior)


def _log_beta(parts: Floats) -> float:
    return sum(map(math.lgamma, parts.tolist())) - math.lgamma(parts.sum())
