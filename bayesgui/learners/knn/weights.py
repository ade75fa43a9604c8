"""How much each attribute should count.

Weights start from what each attribute says about the outcome alone. A few steps downhill on the leave-one-out Brier
score of a soft vote then turn down those that repeat one another, and turn up those that only work together.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.basics.progress import each, tick
from bayesgui.learners.knn.features import MOST_ONE_HOT
from bayesgui.learners.knn.space import Axis, content_order, values_on
from bayesgui.prepare.examples import Examples
from bayesgui.stats.cuts import share_boundaries
from bayesgui.stats.entropy import corrected_information, crosstab

BANDS = 8
STEPS, ASKED, VOTERS = 8, 200, 1200
"""In each step so many rows are voted on, by so many."""
FIRST_TOTAL = 9.0
"""The sum of the first weights, which sets how soft the vote is."""
PULL = 6.0
"""Toward the first weights, in rows' worth of squared error: strong on a class list, faint on a district."""
FIRST_STRIDE = 0.6
NEGLIGIBLE_ROWS = 4
"""The lightest attributes are dropped while their share of the weight is less than so many rows' share of the table."""


def weighted_axes(axes: Sequence[Axis], examples: Examples) -> tuple[Axis, ...]:
    if len(axes) < 2:
        return tuple(axes)
    # The floor leaves an attribute that says nothing alone able to earn its place.
    first = np.array([_information(examples, axis) for axis in axes]) + 0.6 / len(examples)
    weights = _descend(_Sample.of(axes, examples), FIRST_TOTAL * first / first.sum())
    weights /= weights.max()
    kept = _worth_keeping(weights, min(0.02, NEGLIGIBLE_ROWS / len(examples)))
    return tuple(replace(axes[line], weight=float(f"{weights[line]:.3g}")) for line in kept)


def _information(examples: Examples, axis: Axis) -> float:
    tick()
    table = crosstab(examples.ranks[axis.at], examples.rank_count(axis.at), examples.outcome, len(examples.classes))
    counts = np.einsum("ij->i", table)
    if axis.scale and np.count_nonzero(counts) > BANDS:
        table = np.add.reduceat(table, np.append(0, share_boundaries(counts, [b / BANDS for b in range(1, BANDS)])))
    return corrected_information(table) * float(counts.sum()) / len(examples)


def _worth_keeping(weights: Floats, lost_share: float) -> Ints:
    rising = np.sort(weights)
    return np.flatnonzero(weights >= rising[np.searchsorted(np.cumsum(rising), lost_share * rising.sum())])


@dataclass(frozen=True, eq=False)
class _Sample:
    features: Floats
    """Row by feature. Summed over an axis's features, squared differences give its part of the distance."""
    axis_of_feature: Ints
    truth: Floats
    """Row by class: 1 for the row's own."""
    groups: Ints

    @classmethod
    def of(cls, axes: Sequence[Axis], examples: Examples) -> "_Sample":
        values = values_on(axes, examples)
        order = content_order(values, examples.outcome)
        rows = order[np.random.default_rng(0).permutation(len(order))[: VOTERS + (STEPS - 1) * ASKED]]
        blocks = [_features(axis, line[rows]) for axis, line in zip(axes, values, strict=True)]
        return cls(
            np.hstack(blocks),
            np.repeat(np.arange(len(axes)), [block.shape[1] for block in blocks]),
            np.equal.outer(examples.outcome[rows], np.arange(len(examples.classes))).astype(np.float32),
            (rows if examples.groups is None else examples.groups[rows]).astype(np.int32),
        )

    def slopes(self, weights: Floats, step: int) -> Floats:
        """Of the mean squared error, by axis weight, where each row's vote is exp(-squared distance)."""
        rows = (np.arange(min(VOTERS, len(self.groups))) + step * ASKED) % len(self.groups)
        voters = self.features[rows]
        truth = self.truth[rows]
        groups = self.groups[rows]
        asked = voters[:ASKED]
        squares = np.square(voters)
        scales = weights[self.axis_of_feature].astype(np.float32)
        votes = (2 * asked * scales) @ voters.T
        votes -= squares @ scales
        votes[groups[:ASKED, None] == groups] = -1e30
        votes -= votes.max(axis=1, keepdims=True)
        np.exp(np.maximum(votes, -20, out=votes), out=votes)

        tallies = votes @ truth
        totals = tallies.sum(axis=1, keepdims=True)
        errors = 2 * (tallies / totals - truth[:ASKED])
        votes *= ((errors - (errors * tallies / totals).sum(axis=1, keepdims=True)) / totals) @ truth.T
        by_feature = 2 * ((votes @ voters) * asked).sum(axis=0) - votes.sum(axis=0) @ squares
        return np.bincount(self.axis_of_feature, by_feature, len(weights)) / len(asked)


def _features(axis: Axis, values: Floats) -> Floats:
    """A number is one feature. A category has one for each of its commoner values, and the rest stand as blanks."""
    if axis.scale:
        return axis.scale.apply(values).clip(-10, 10).astype(np.float32)[:, None]
    codes = np.nan_to_num(values, nan=-1).astype(np.intp)
    counts = np.bincount(codes + 1)[1:]
    common = np.argsort(-counts, kind="stable")[: min(MOST_ONE_HOT, np.count_nonzero(counts))]
    return np.equal.outer(codes, common) * np.float32(0.5**0.5)


def _descend(sample: _Sample, first: Floats) -> Floats:
    """Adam on the weights' logarithms, damped so that an attribute with little slope hardly moves."""
    moved, drift, size = np.zeros((3, len(first)))
    for step in each(range(STEPS)):
        weights = first * np.exp(moved)
        slopes = sample.slopes(weights, step) * weights + PULL / len(sample.groups) * (moved - moved.mean())
        drift += (slopes - drift) * 0.5 / (1 - 0.5 ** (step + 1))
        size += (slopes**2 - size) * 0.2 / (1 - 0.8 ** (step + 1))
        moved -= FIRST_STRIDE * (1 - 0.6 * step / STEPS) * drift / (np.sqrt(size) + 0.3 * np.sqrt(size.mean()) + 1e-6)
    result: Floats = first * np.exp(moved)
    return result
