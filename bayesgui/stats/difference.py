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
    # Plain lists from here on: for so few numbers they are several times quicker.
    these_counts: list[float] = these.tolist()
    those_counts: list[float] = those.tolist()
    if not is_ordered:
        return _log_bayes_factor(these_counts, those_counts)
    below = np.cumsum(these + those)[:-1] / (these + those).sum()
    nearest = np.abs(np.subtract.outer(_CUT_SHARES, below)).argmin(axis=1)
    cuts = sorted(set((nearest + 1).tolist()))
    factors = [_log_bayes_factor(_halves(these_counts, cut), _halves(those_counts, cut)) for cut in cuts]
    return float(np.logaddexp.reduce(factors)) - math.log(len(factors))


def coarse_classes(counts: Floats) -> Ints:
    """For each of many ordered classes, one of a few groups of about equal size."""
    if len(counts) <= _COARSE_CLASSES:
        return np.arange(len(counts))
    middles = (np.cumsum(counts) - counts / 2) / counts.sum()
    result: Ints = np.minimum((middles * _COARSE_CLASSES).astype(np.intp), _COARSE_CLASSES - 1)
    return result


def _halves(counts: list[float], cut: int) -> list[float]:
    return [sum(counts[:cut]), sum(counts[cut:])]


def _log_bayes_factor(these: list[float], those: list[float]) -> float:
    """The smaller set has shares of its own, against having those that the larger set shows."""
    fewer, more = sorted((these, those), key=sum)
    rows = sum(fewer) + sum(more)
    counts, own_prior, shared_prior = [], [], []
    for in_fewer, in_more in zip(fewer, more, strict=True):
        if in_fewer + in_more > 0:
            prior = _PRIOR_ROWS * (in_fewer + in_more) / rows
            counts.append(in_fewer)
            own_prior.append(prior)
            shared_prior.append(prior + in_more)
    return _log_chance(counts, own_prior) - _log_chance(counts, shared_prior)


def _log_chance(counts: list[float], prior: list[float]) -> float:
    """Of a sequence with these class counts, under a Dirichlet prior."""
    posterior = [count + before for count, before in zip(counts, prior, strict=True)]
    return _log_beta(posterior) - _log_beta(prior)


def _log_beta(parts: list[float]) -> float:
    return sum(map(math.lgamma, parts)) - math.lgamma(sum(parts))
