"""Subjects that pupils choose. An empty cell there is a subject not taken, and no missed work.

The results play no part, only the pattern of the empty cells. Missed work goes with more missed work, and is ragged.
A choice shows in one of two ways: those who lack one subject more often have another, or many pupils lack
exactly the same several columns and yet go on to have later marks.
"""

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, ratio
from bayesgui.prepare.examples import Examples

_MOST_ROWS = 5000
_FEWEST_LACKING_A_CHOICE = 0.1
_SURELY_OPPOSED = -3.0
"""In standard errors of a correlation."""
_CLEARLY_OPPOSED = -0.1
_SAME_ROWS = 0.95
"""The share of the rows that lack either of two columns which lack both."""
_FEWEST_LACKING_A_BLOCK = 0.2
_CARRYING_ON = 0.9


def elective_names(examples: Examples) -> set[str]:
    rows = np.arange(0, len(examples), len(examples) // _MOST_ROWS + 1)
    empty = {at: _empty_rows(examples, at)[rows] for at in _mark_columns(examples)}
    often_empty = [at for at in empty if _FEWEST_LACKING_A_CHOICE <= empty[at].mean() < 1]
    if len(often_empty) < 2:
        return set()
    lacks = np.array([empty[at] for at in often_empty], dtype=float)
    together = _lacked_by_the_same_rows(lacks)
    is_chosen = _has_an_alternative(lacks)
    for line, block in enumerate(together):
        if block.sum() > 1 and lacks[line].mean() >= _FEWEST_LACKING_A_BLOCK:
            later = [at for at in empty if at > often_empty[block.argmax()]]
            has_later_mark = (examples.ranks[np.ix_(np.array(later, dtype=np.intp), rows)] != BLANK).any(axis=0)
            is_chosen[line] |= has_later_mark[lacks[line] > 0].mean() >= _CARRYING_ON
    is_elective = (together & is_chosen).any(axis=1)
    return {examples.attributes[often_empty[line]].name for line in np.flatnonzero(is_elective)}


def _mark_columns(examples: Examples) -> list[int]:
    attributes = enumerate(examples.attributes)
    return [at for at, one in attributes if one.ordered or (one.is_number and not one.is_date)]


def _empty_rows(examples: Examples, at: int) -> Flags:
    gaps = examples.gaps.get(examples.attributes[at].name)
    return np.zeros(len(examples), dtype=bool) if gaps is None else gaps.is_empty


def _lacked_by_the_same_rows(lacks: Floats) -> Flags:
    """Column by column."""
    both = lacks @ lacks.T
    either = np.add.outer(both.diagonal(), both.diagonal()) - both
    return ratio(both, either) >= _SAME_ROWS


def _has_an_alternative(lacks: Floats) -> Flags:
    limit = min(_CLEARLY_OPPOSED, _SURELY_OPPOSED / np.sqrt(lacks.shape[1]))
    result: Flags = np.corrcoef(lacks).min(axis=1) <= limit
    return result
