"""Scoring a number by where it stands among the others."""

from collections.abc import Sequence

import numpy as np

from bayesgui.basics.arrays import BLANK, Ints, count_each, look_up
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import number
from bayesgui.prepare.scales.other_scale import are_in_other_units
from bayesgui.prepare.steps.definitions import ScoreBands
from bayesgui.stats.cuts import band_of, roundest_between
from bayesgui.tables.column import Column


def learn_scale(column: Column, shares: Sequence[float], *, high_is_good: bool) -> ScoreBands:
    """Equal values score alike: they all go to the band that the middle one of them falls in."""
    if not column.distinct:
        raise Problem(f"'{column.name}' is blank in every row.", "Choose another column.")
    counts = count_each(column.codes, column.distinct)
    levels = column.levels[counts > 0].tolist()
    counts = counts[counts > 0]
    middles = (np.cumsum(counts) - counts / 2) / counts.sum()
    # Exactly on a boundary goes outwards, so that high and low are treated alike.
    bands = np.searchsorted(shares, middles + np.where(middles < 0.5, -1e-12, 1e-12))
    starts = np.flatnonzero(np.diff(bands)) + 1
    scores = bands + 1 if high_is_good else len(shares) + 1 - bands
    cuts = tuple(roundest_between(levels[at - 1], levels[at]) for at in starts)
    return ScoreBands(cuts, tuple(scores[[0, *starts]].tolist()))


def scores_on(scale: ScoreBands, column: Column) -> Ints:
    """Each row's score, or BLANK."""
    by_level = np.array(scale.scores)[band_of(scale.cuts, column.levels)]
    return look_up(by_level, column.codes, BLANK)


def check_scale(scale: ScoreBands, column: Column) -> None:
    """Refuse numbers that are plainly in other units than those the cut points were learned from (0.91 for 91)."""
    known = column.numbers[~column.blank]
    if scale.cuts and are_in_other_units(known, scale.cuts[0], scale.cuts[-1]):
        raise Problem(
            f"'{column.name}' seems to be on another scale: it runs from {number(known.min())} to "
            f"{number(known.max())}, but its first cut point is {number(scale.cuts[0])}.",
            "Put it in the same units as when the model was trained.",
        )
