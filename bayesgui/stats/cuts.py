"""Where to cut a number line. Numbers come as their distinct values (`levels`, rising) with a count for each.

A boundary is an index into the levels: the first level of the upper band.
"""

import math
from collections.abc import Sequence

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints
from bayesgui.stats.entropy import entropy, total_entropy


def band_of(cuts: Sequence[float] | Floats, numbers: Floats, *, equal_goes_up: bool = True) -> Ints:
    """Each number's band, from 0 below the first cut; BLANK for NaN."""
    found = np.searchsorted(cuts, numbers, side="right" if equal_goes_up else "left")
    return np.where(np.isnan(numbers), BLANK, found)


def share_boundaries(counts: Floats, shares: Sequence[float]) -> Ints:
    """The boundaries that leave closest to each share of the rows below them. Tied boundaries merge."""
    below = np.cumsum(counts)[:-1]
    if not len(below):
        return np.empty(0, dtype=np.intp)
    wanted = np.asarray(shares) * counts.sum()
    after = np.minimum(np.searchsorted(below, wanted), len(below) - 1)
    before = np.maximum(after - 1, 0)
    nearest: Ints = np.where(wanted - below[before] <= below[after] - wanted, before, after)
    return np.unique(nearest + 1)


def mdl_boundaries(table: Floats) -> Ints:
    """Fayyad and Irani's cuts, from a crosstab of levels by class."""
    found: list[int] = []
    pending = [(0, len(table))]
    while pending:
        start, stop = pending.pop()
        offset = _worthwhile_boundary(table[start:stop])
        if offset:
            found.append(start + offset)
            pending += [(start, start + offset), (start + offset, stop)]
    return np.array(sorted(found), dtype=np.intp)


def _worthwhile_boundary(table: Floats) -> int:
    """The best boundary, or 0 when its gain does not pay for describing it."""
    whole = table.sum(axis=0)
    if len(table) < 2 or np.count_nonzero(whole) < 2:
        return 0
    below = np.cumsum(table, axis=0)[:-1]
    remaining = total_entropy(below) + total_entropy(whole - below)
    best = int(remaining.argmin())
    parts = np.array([whole, below[best], whole - below[best]])
    classes = np.count_nonzero(parts, axis=1)
    entropies = entropy(parts)
    cost = math.log2(whole.sum() - 1) + math.log2(3 ** int(classes[0]) - 2) - (classes * entropies) @ [1, -1, -1]
    return best + 1 if total_entropy(whole) - remaining[best] > cost else 0


def roundest_between(low: float, high: float, *, equal_goes_up: bool = True) -> float:
    """A short number near the middle that parts `low` from `high`."""
    middle = (low + high) / 2
    included = high if equal_goes_up else low
    coarsest = -math.ceil(math.log10(high - low))
    for decimals in range(coarsest, coarsest + 3):
        for cut in (round(middle, decimals), round(included, decimals)):
            if low < cut < high or cut == included:
                return cut
    return included
