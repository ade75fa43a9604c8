"""Dealing rows into folds."""

import numpy as np

from bayesgui.basics.arrays import Flags, Ints


def stratified_folds(outcome: Ints, count: int, seed: int, groups: Ints | None = None) -> Ints:
    """Each row's fold, with every class spread evenly and the rows of a group kept together.

    With fewer rows or groups than `count`, the later folds are empty.
    """
    return _dealing_order(outcome, seed, groups) % count


def stratified_split(outcome: Ints, share: float, seed: int, groups: Ints | None = None) -> Flags:
    """True for about `share` of each class, with the rows of a group kept together."""
    place = _dealing_order(outcome, seed, groups)
    chosen: Flags = np.floor((place + 1) * share + 0.5) > np.floor(place * share + 0.5)
    return chosen


def _dealing_order(outcome: Ints, seed: int, groups: Ints | None) -> Ints:
    """Each row's place in a pack that is shuffled and then sorted by class. A group is one card."""
    if groups is not None:
        _, first_rows, group_of_row = np.unique(groups, return_index=True, return_inverse=True)
        return _dealing_order(outcome[first_rows], seed, None)[group_of_row]
    shuffled = np.random.default_rng(seed).permutation(len(outcome))
    place = np.empty(len(outcome), dtype=np.intp)
    place[shuffled[np.argsort(outcome[shuffled], kind="stable")]] = np.arange(len(outcome))
    return place
