"""How sure a score is, and whether two scores really differ. Rows of one group count as one piece of evidence."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints

Z_95 = 1.959963984540054


def wilson(share: float, rows: float, candidates: int = 1) -> tuple[float, float]:
    """The 95% interval of a share. It is wider for the best of several `candidates`, which had luck (Šidák)."""
    if rows <= 0:
        return 0.0, 1.0
    z = NormalDist().inv_cdf((1 + 0.95 ** (1 / candidates)) / 2)
    pull = z**2 / rows
    reach = z * math.sqrt((share * (1 - share) + pull / 4) / rows)
    return max(0.0, (share + pull / 2 - reach) / (1 + pull)), min(1.0, (share + pull / 2 + reach) / (1 + pull))


@dataclass(frozen=True)
class Share:
    """So many hits in so many rows."""

    hits: int
    rows: int
    worth: float
    """How many independent rows they amount to."""
    candidates: int = 1
    """How many models this one may be picked from."""

    @staticmethod
    def of(hits: Flags, groups: Ints | None = None) -> "Share":
        count = int(np.count_nonzero(hits))
        rows = len(hits)
        if groups is None or not rows:
            return Share(count, rows, rows)
        share = count / rows
        variance = float(np.square(np.bincount(groups, hits - share)).sum()) / rows**2
        worth = share * (1 - share) / variance if variance > 1e-15 else len(np.unique(groups))
        return Share(count, rows, min(rows, worth))

    def __add__(self, other: "Share") -> "Share":
        return Share(self.hits + other.hits, self.rows + other.rows, self.worth + other.worth)

    @property
    def misses(self) -> int:
        return self.rows - self.hits

    @property
    def value(self) -> float:
        return self.hits / self.rows if self.rows else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.value, self.worth, self.candidates)


def two_shares_p(one: Share, other: Share) -> float:
    """The two-sided chance of so wide a gap between separate sets of rows (chi-squared, with Yates's correction)."""
    scale = 1 / one.worth + 1 / other.worth
    pooled = (one.value * one.worth + other.value * other.worth) / (one.worth + other.worth)
    return _two_sided(abs(one.value - other.value) - scale / 2, pooled * (1 - pooled) * scale)


def two_means_p(one: Floats, other: Floats) -> float:
    """The two-sided chance of so wide a gap between the means of separate sets of rows, with one spread."""
    variance = float(np.concatenate([one, other]).var()) * (1 / len(one) + 1 / len(other))
    return _two_sided(abs(float(one.mean() - other.mean())), variance)


def paired_p(differences: Floats, groups: Ints | None = None, step: float = 0.0) -> float:
    """The two-sided chance of so lopsided a total if neither side were better.

    On hits, with a `step` of 1 for continuity, it is McNemar's test.
    """
    sums = differences if groups is None else np.bincount(groups, differences)
    return _two_sided(abs(float(sums.sum())) - step, float(sums @ sums))


def _two_sided(gap: float, variance: float) -> float:
    return math.erfc(max(gap, 0) / math.sqrt(2 * variance)) if variance > 1e-18 else 1.0


def ranking_p(scores: Floats, real: Floats, rounds: Ints, independent_share: float = 1.0) -> float:
    """The one-sided chance that a random order follows `real` as well (Mann and Whitney, stratified as by van Elteren).

    Rows are compared only within their round of the test. Each round has a model of its own, which gives its lowest
    chances just where its tested rows are worst, so ranking across rounds would count against every model.
    """
    agreement = variance = 0.0
    order = np.argsort(rounds, kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(rounds[order])) + 1):
        if len(rows) > 1:
            given = _centred_ranks(scores[rows])
            found = _centred_ranks(real[rows])
            agreement += float(given @ found)
            variance += float(given @ given) * float(found @ found) / (len(rows) - 1)
    if variance == 0:
        return 1.0
    return 1 - NormalDist().cdf(agreement * math.sqrt(independent_share / variance))


def _centred_ranks(values: Floats) -> Floats:
    """From -0.5 to 0.5. Tied values share their middle rank."""
    _, level_of_row, counts = np.unique(values.round(9), return_inverse=True, return_counts=True)
    middles: Floats = (np.cumsum(counts) - counts / 2) / len(values)
    return middles[level_of_row] - 0.5
