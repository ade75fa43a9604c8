"""Which columns to link, by scoring how well some columns account for another."""

import math
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.progress import each, tick
from bayesgui.networks.network import Link
from bayesgui.networks.variables import Variable, count_together, counter_beside, fit_in_a_table
from bayesgui.stats.entropy import total_entropy

Parents = tuple[int, ...]

_SETS_KEPT = 4
"""The search for parents widens this many of the best sets of each size (a beam search)."""


def best_parents(
    columns: Sequence[Variable], child: int, required: Collection[int], allowed: Collection[int], most: int
) -> Parents:
    """The parents with the best BIC score. Required parents stay, even beyond `most`."""
    beam = scores = {tuple(sorted(required)): 0.0}
    for _ in range(most - len(required)):
        wider: dict[Parents, float] = {}
        for parents, score in beam.items():
            family = [columns[at] for at in (*parents, child)]
            offers = {tuple(sorted((*parents, at))): columns[at] for at in sorted(set(allowed).difference(parents))}
            wider |= {key: score + gain for key, gain in _bic_gains(family, offers, wider)}
        beam = dict(sorted(wider.items(), key=lambda entry: -entry[1])[:_SETS_KEPT])
        scores = scores | beam
    return max(scores, key=lambda parents: round(scores[parents], 6))


def _bic_gains(
    family: Sequence[Variable], offers: Mapping[Parents, Variable], tried: Container[Parents]
) -> Iterator[tuple[Parents, float]]:
    """What one more parent adds. Before and after are measured on the same rows, so blanks favour neither."""
    count_with = counter_beside(family)
    for key, extra in offers.items():
        tick()
        if key not in tried and fit_in_a_table([*family, extra]):
            counts = count_with(extra)
            if counts.sum() > 1:
                yield key, _bits_saved(counts) - _freedom(counts) * math.log2(counts.sum()) / 2


def _bits_saved(counts: Floats) -> float:
    """Information between the last two axes given the others, times the number of rows."""
    return float(total_entropy(counts.sum(axis=-2)).sum() - total_entropy(counts).sum())


def _freedom(counts: Floats) -> int:
    """How many free chances a link between the last two axes adds."""
    *others, first, second = counts.shape
    return math.prod([*others, first - 1, second - 1], start=1)


def strongest_tree(columns: Sequence[Variable], outcome: Variable, *, must_pay: bool) -> list[Link]:
    """The tree whose links share most information given the outcome (Chow and Liu), growing from the first column.

    When links `must_pay` for the chances that they add (by AIC), it may fall into several trees.
    """
    worth = np.full((len(columns), len(columns)), -np.inf)
    for first, second in each(list(combinations(range(len(columns)), 2))):
        if fit_in_a_table(family := [outcome, columns[first], columns[second]]):
            counts = count_together(family)
            gain = _bits_saved(counts) - must_pay * _freedom(counts) / math.log(2)
            worth[first, second] = worth[second, first] = gain if gain > 0 or not must_pay else -np.inf
    links: list[Link] = []
    inside = [0]
    outside = list(range(1, len(columns)))
    while outside:
        offers = worth[np.ix_(inside, outside)]
        parent, child = divmod(int(offers.argmax()), len(outside))
        if np.isfinite(offers[parent, child]):
            links.append((inside[parent], outside[child]))
        inside.append(outside.pop(child))
    return links
