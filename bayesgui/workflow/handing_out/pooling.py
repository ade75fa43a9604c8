"""Figures for governors. A line that would tell of a few pupils is joined to others until it does not.

The joined line is safe to show, so nothing is learned by taking the other lines from the total.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints
from bayesgui.workflow.predicting.forecast import GroupRows
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.privacy import FEWEST_TO_PUBLISH


@dataclass(frozen=True, eq=False)
class PooledGroups:
    apart: list[GroupRows]
    joined: list[GroupRows]

    @property
    def joined_rows(self) -> Ints:
        return np.concatenate([np.empty(0, dtype=np.intp), *(group.rows for group in self.joined)])


def pooled(groups: Sequence[GroupRows], is_safe: Callable[[Ints], bool], most: int | None = None) -> PooledGroups:
    """Past the `most` that a page has room for, the smallest are joined too."""
    safe = sorted((group for group in groups if is_safe(group.rows)), key=lambda group: -len(group.rows))[:most]
    while True:
        pools = PooledGroups([one for one in groups if one in safe], [one for one in groups if one not in safe])
        if not (pools.joined and safe) or is_safe(pools.joined_rows):
            return pools
        safe.pop()


def predicted_places(listing: Listing, places: Ints) -> Ints:
    """Of rows' places in a listing, which are BLANK for any who do not take its subject: those with a prediction."""
    taken = places[places != BLANK]
    predicted: Ints = taken[~listing.predictions.too_little[taken]]
    return predicted


def chances_to_count(listing: Listing) -> Floats | None:
    """Each row's chance of what governors are given a share of: reaching the target, or else the result in focus."""
    predictions = listing.predictions
    if listing.targets:
        return listing.targets.chances
    if predictions.leading_estimates and not listing.outcome.catch:
        return None
    return predictions.chances @ listing.outcome.in_focus


def is_enough(rows: Ints) -> bool:
    return len(rows) >= FEWEST_TO_PUBLISH


def has_enough_each_way(chances: Floats) -> bool:
    """Both those forecast to have a result and the rest. Even a count of none would tell of every pupil."""
    known = chances[~np.isnan(chances)]
    count = round(float(known.sum()))
    return min(count, len(known) - count) >= FEWEST_TO_PUBLISH


def pooled_results(listing: Listing) -> list[list[int]]:
    """Neighbouring classes, joined until each has enough pupils.

    Where the total of the result in focus is also given, none is joined across its edge.
    """
    predictions = listing.predictions
    in_focus = listing.outcome.in_focus
    expected = predictions.chances[predictions.ranked].sum(axis=0)
    chances = chances_to_count(listing)
    sides = [np.arange(len(expected))]
    if not listing.targets and chances is not None and has_enough_each_way(chances[predictions.ranked]):
        sides = [np.flatnonzero(in_focus), np.flatnonzero(~in_focus)]
    return sorted(run for side in sides for run in _runs_of_enough(side.tolist(), expected))


def _runs_of_enough(classes: list[int], expected: Floats) -> list[list[int]]:
    runs: list[list[int]] = []
    waiting: list[int] = []
    for at in classes:
        waiting.append(at)
        if round(expected[waiting].sum()) >= FEWEST_TO_PUBLISH:
            runs.append(waiting)
            waiting = []
    if runs:
        runs[-1] += waiting
    return runs
