"""Names for the array types that pass between layers."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Texts: TypeAlias = NDArray[np.object_]

BLANK = -1
"""The code of a blank cell. Being -1, it picks the entry that `look_up` puts last."""


def look_up(table: Any, codes: Ints, blank: object) -> NDArray[Any]:
    """`table[codes]`, with `blank` wherever the code is BLANK."""
    entries = np.asarray(table, dtype=object if isinstance(blank, str) else None)
    if not len(entries):
        entries = entries.astype(object if isinstance(blank, str) else type(blank))
    padding = np.full((1, *entries.shape[1:]), blank, dtype=entries.dtype)
    return np.concatenate([entries, padding]).take(codes, axis=0)


def count_each(codes: Ints, count: int) -> Ints:
    """How often each code below `count` occurs. Blanks are left out."""
    return np.bincount(codes + 1, minlength=count + 1)[1:]


def occurring(codes: Ints, count: int) -> tuple[Ints, Ints]:
    """Of codes below `count`: those that occur, rising from BLANK if it does, and each entry's place among them."""
    places = np.add(codes, 1, dtype=np.intp)
    occurs = np.zeros(count + 1, bool)
    occurs[places] = True
    return np.flatnonzero(occurs) - 1, (np.cumsum(occurs, dtype=np.int32) - 1).take(places)


def ratio(top: Any, bottom: Any, otherwise: float = 0.0) -> Floats:
    """`top / bottom`, with `otherwise` wherever the bottom is zero."""
    result = np.full(np.broadcast(top, bottom).shape, otherwise, dtype=np.float64)
    np.divide(top, bottom, out=result, where=np.not_equal(bottom, 0))
    return result
