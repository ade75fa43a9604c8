"""The information that two columns share once all the others are known: I(X; Y | the rest)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.networks.variables import Variable
from bayesgui.stats.entropy import n_log_n


@dataclass(frozen=True, eq=False)
class Information:
    bits: Floats
    """For each pair of columns. The diagonal is NaN."""
    rows: int
    """It is measured on the rows without a blank."""
    distinct_rows: int


def conditional_information(columns: Sequence[Variable]) -> Information:
    # A row is known by the sum of a random 64-bit number for each cell, so leaving a column out is one subtraction.
    random = np.random.default_rng(0)
    parts = [random.integers(2**64, size=codes.max() + 1, dtype=np.uint64)[codes] for codes in _complete_rows(columns)]
    whole = np.sum(parts, axis=0)
    with_all = _sameness(whole)
    without = [_sameness(whole - part) for part in parts]
    bits = np.full((len(columns), len(columns)), np.nan)
    for x, y in each(list(combinations(range(len(columns)), 2)), "Measuring information"):
        shared = with_all + _sameness(whole - parts[x] - parts[y]) - without[x] - without[y]
        bits[x, y] = bits[y, x] = max(0.0, round(shared / len(whole), 12))
    return Information(bits, len(whole), len(_group_sizes(whole)))


def _complete_rows(columns: Sequence[Variable]) -> list[Ints]:
    complete = np.all([column.codes != BLANK for column in columns], axis=0)
    if not complete.any():
        raise Problem(
            "The information method needs rows without blanks, and every row has one.",
            "Use the score method, or leave out the columns with most blanks.",
        )
    return [column.codes[complete] for column in columns]


def _sameness(keys: Ints) -> float:
    """Σ n·log n over the groups of equal keys: the part of their entropy that depends on the grouping."""
    return float(n_log_n(_group_sizes(keys)).sum())


def _group_sizes(keys: Ints) -> Floats:
    return np.unique(keys, return_counts=True)[1].astype(np.float64)
