"""Numbers that stand for categories, such as a course's."""

import numpy as np

from bayesgui.basics.arrays import count_each
from bayesgui.tables.column import Column

_FEWEST_CODES = 4
_MOST_CODES = 100
_ROWS_PER_CODE = 8
_UNEVEN = 3
"""The widest gap between numbers over the narrowest."""
_ROUND_SHARES = {2: 0.75, 3: 0.6, 5: 0.5}
"""Amounts favour multiples of these, beyond such a share of the rows."""
_SHARE_BESIDE_A_GAP = 0.25


def may_be_numbered_codes(column: Column) -> bool:
    """A common amount has neighbours that occur too, or else moves in even steps. Common codes stand beside gaps."""
    levels = column.levels
    if column.kind != "number" or column.unit or not _FEWEST_CODES <= len(levels) <= _MOST_CODES:
        return False
    if np.any(levels % 1) or levels[0] < 0:
        return False
    counts = count_each(column.codes, len(levels))
    gaps = np.diff(levels)
    are_round = any(counts[levels % step == 0].sum() > share * counts.sum() for step, share in _ROUND_SHARES.items())
    if counts.sum() < _ROWS_PER_CODE * len(levels) or are_round or gaps.max() < _UNEVEN * gaps.min():
        return False
    is_beside_a_gap = np.append(gaps > 1, False) | np.append(False, gaps > 1)
    is_common = counts >= _ROWS_PER_CODE
    if np.count_nonzero(is_beside_a_gap & is_common) < _FEWEST_CODES - 1:
        return False
    return bool(counts[is_beside_a_gap & is_common].sum() >= _SHARE_BESIDE_A_GAP * counts.sum())
