"""Means, spreads, covariances and correlations of number columns that have blanks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Floats, ratio
from bayesgui.basics.progress import each

_BLOCK_CELLS = 2**19


@dataclass(frozen=True, eq=False)
class Moments:
    """Each pair is measured over the rows where both are known. NaN is too few rows, or a number that never varies."""

    means: Floats
    rows: Floats
    covariance: Floats
    """Over n − 1."""
    correlation: Floats

    @property
    def deviations(self) -> Floats:
        return np.sqrt(np.diag(self.covariance))


def moments(columns: Sequence[Floats]) -> Moments:
    """Blanks are NaN."""
    # Measuring from a middle value keeps the sums small, and exactly zero for a constant column.
    middles = np.array([_middle(column) for column in columns])
    rows, sums, squares, products = _pairwise_sums(columns, middles)
    together = products - ratio(sums * sums.T, rows)
    spread = squares - ratio(sums * sums, rows)
    spread = np.sqrt(np.where(spread > 1e-12 * squares, spread, 0))
    return Moments(
        means=middles + np.diag(ratio(sums, rows, np.nan)),
        rows=rows,
        covariance=ratio(together, np.maximum(rows - 1, 0), np.nan),
        correlation=np.clip(ratio(together, spread * spread.T, np.nan), -1, 1),
    )


def _middle(column: Floats) -> float:
    known = column[~np.isnan(column)]
    return float(np.median(known[:: len(known) // 1000 + 1])) if len(known) else 0.0


def _pairwise_sums(columns: Sequence[Floats], middles: Floats) -> Floats:
    """For columns x (down) and y (across), over the rows where both are known: n, Σx, Σx² and Σxy."""
    totals = np.zeros((4, len(columns), len(columns)))
    step = _BLOCK_CELLS // len(columns) + 1
    for start in each(range(0, len(columns[0]), step)):
        block = np.array([column[start : start + step] for column in columns]) - middles[:, None]
        blank = np.isnan(block)
        block[blank] = 0
        known = 1.0 - blank
        totals += [known @ known.T, block @ known.T, (block * block) @ known.T, block @ block.T]
    return totals
