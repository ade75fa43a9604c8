"""How sure a score is, and whether two scores really differ. Rows of one group count as one piece of evidence."""

import math
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.stats.scores import Ranking

Z_95 = 1.959963984540054


def wilson(share: float, rows: float) -> tuple[float, float]:
    """The 95% interval of a share."""
    if rows <= 0:
        return 0.0, 1.0
    pull = Z_95**2 / rows
    reach = Z_95 * math.sqrt((share * (1 - share) + pull / 4) / rows)
    return max(0.0, (share + pull / 2 - reach) / (1 + pull)), min(1.0, (share + pull / 2 + reach) / (1 + pull))


@dataclass(frozen=True)
class Share:
    """So many hits in so many rows."""

    hits: int
    rows: int
    worth: float
    """How many independent rows they amount to."""

    @staticmethod
    def of(hits: Flags, groups: Ints | None = None) -> "Share":
        count, rows = int(np.count_nonzero(hits)), len(hits)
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
        return wilson(self.value, self.worth)


def two_shares_p(one: Share, other: Share) -> float:
    """The two-sided chance of so wide a gap between separate sets of rows (chi-squared, with Yates's correction)."""
    scale = 1 / one.worth + 1 / other.worth
    pooled = (one.value * one.worth + other.value * other.worth) / (one.worth + other.worth)
    return _two_sided(abs(one.value - other.value) - scale / 2, pooled * (1 - pooled) * scale)


def paired_p(differences: Floats, groups: Ints | None = None, step: float = 0.0) -> float:
    """The two-sided chance of so lopsided a total if neither side were better.

    On hits, with a `step` of 1 for continuity, it is McNemar's test.
    """
    sums = differences if groups is None else np.bincount(groups, differences)
    return _two_sided(abs(float(sums.sum())) - step, float(sums @ sums))


def _two_sided(gap: float, variance: float) -> float:
    return math.erfc(max(gap, 0) / math.sqrt(2 * variance)) if variance > 1e-18 else 1.0


def ranking_p(ranking: Ranking, independent_share: float = 1.0) -> float:
    """The one-sided chance that a random order ranks as well (Mann and Whitney)."""
    wanted = ranking.caught[-1] * independent_share
    others = ranking.flagged[-1] * independent_share - wanted
    if not (wanted and others):
        return 1.0
    return math.erfc((ranking.auc - 0.5) / math.sqrt((wanted + others + 1) / (6 * wanted * others))) / 2
