"""How sure a score is, and whether two scores really differ. Rows of one group count as one piece of evidence."""

import math

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.stats.scores import Ranking

Z_95 = 1.959964


def wilson(share: float, rows: float) -> tuple[float, float]:
    """The 95% interval of a share."""
    if rows <= 0:
        return 0.0, 1.0
    pull = Z_95**2 / rows
    reach = Z_95 * math.sqrt((share * (1 - share) + pull / 4) / rows)
    return max(0.0, (share + pull / 2 - reach) / (1 + pull)), min(1.0, (share + pull / 2 + reach) / (1 + pull))


def share_interval(hits: Flags, groups: Ints | None = None) -> tuple[float, float]:
    """The Wilson interval, over as many independent rows as the groups are worth."""
    if not len(hits):
        return wilson(0, 0)
    share, rows = float(hits.mean()), float(len(hits))
    if groups is not None:
        variance = float(np.square(np.bincount(groups, hits - share)).sum()) / rows**2
        rows = min(rows, share * (1 - share) / variance if variance > 1e-15 else len(np.unique(groups)))
    return wilson(share, rows)


def paired_p(differences: Floats, groups: Ints | None = None) -> float:
    """The two-sided chance of so lopsided a total if neither side were better. On hits it is McNemar's test."""
    sums = differences if groups is None else np.bincount(groups, differences)
    spread = math.sqrt(float(sums @ sums))
    return math.erfc(abs(float(sums.sum())) / spread / math.sqrt(2)) if spread > 1e-9 else 1.0


def ranking_p(ranking: Ranking, independent_share: float = 1.0) -> float:
    """The one-sided chance that a random order ranks as well (Mann and Whitney)."""
    wanted = ranking.caught[-1] * independent_share
    others = ranking.flagged[-1] * independent_share - wanted
    if not (wanted and others):
        return 1.0
    return math.erfc((ranking.auc - 0.5) / math.sqrt((wanted + others + 1) / (6 * wanted * others))) / 2
