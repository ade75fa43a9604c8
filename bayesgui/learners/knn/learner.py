"""The settings of k nearest neighbours, and the two presets that fill in those left open."""

from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from bayesgui.learners.contract import Learner
from bayesgui.learners.knn.axes import measured_axes
from bayesgui.learners.knn.features import Features
from bayesgui.learners.knn.fitted import KnnFit
from bayesgui.learners.knn.leave_out import ks_to_try, scores_by_k
from bayesgui.learners.knn.space import Space, content_order, run_starts, values_on
from bayesgui.learners.knn.voting import Voting
from bayesgui.learners.knn.weights import weighted_axes
from bayesgui.prepare.examples import Examples

TEXTBOOK_K = 5
PRIOR_VOTES = 0.5
TUNING_ROWS = 500
SECONDS_PER_NEIGHBOUR = 5e-7
_FORECAST_ROWS = 10_000
"""The window asks for the forecast before it starts any work, so it must be quick."""

_K = Meta(title="Neighbours (k)", description="How many of the most similar rows vote.", ge=1, le=1000)
_WEIGHTED = Meta(title="Nearer rows count more", description="Votes are weighted by distance.")
_ATTRIBUTE_WEIGHTS = Meta(
    title="Telling attributes count more",
    description="Each attribute is weighted by how much it helps to predict the outcome.",
)


class Knn(Learner, frozen=True, kw_only=True, tag="knn"):
    title: ClassVar[str] = "Nearest neighbours"
    stores_rows: ClassVar[bool] = True

    k: Annotated[int, _K] | None = None
    weighted: Annotated[bool, _WEIGHTED] | None = None
    attribute_weights: Annotated[bool, _ATTRIBUTE_WEIGHTS] | None = None

    def fit(self, examples: Examples) -> KnnFit:
        axes = measured_axes(examples, textbook=self.textbook)
        if self._is_on(self.attribute_weights):
            axes = weighted_axes(axes, examples)
        values = values_on(axes, examples)
        order = content_order(values, examples.outcome)
        groups = None if examples.groups is None else examples.groups[order]
        fit = KnnFit(
            k=min(self.k or TEXTBOOK_K, len(examples)),
            voting=self._voting,
            prior_votes=0.0 if self.textbook else PRIOR_VOTES,
            attribute_count=len(examples.attributes),
            class_count=len(examples.classes),
            axes=axes,
            values=values.take(order, axis=1),
            outcome=examples.outcome[order].astype(np.intp),
            has_repeats=groups is not None and len(np.unique(groups)) < len(groups),
        )
        if self.k or self.textbook:
            return fit
        scores = scores_by_k(fit, groups, ks_to_try(len(examples)), TUNING_ROWS, examples.standard_class_values())
        return replace(fit, k=scores.steadiest_k(len(examples)))

    def seconds_to_predict(self, training: Examples, rows: int) -> float:
        sample = training.take(np.arange(0, len(training), len(training) // _FORECAST_ROWS + 1))
        axes = measured_axes(sample, textbook=self.textbook)
        values = values_on(axes, sample)
        starts = run_starts(values.take(content_order(values), axis=1))
        # Other rows are about as often unlike all the rest as these are.
        lone_share = np.count_nonzero(starts & np.append(starts[1:], True)) / max(len(sample), 1)
        points = starts.sum() + (len(training) - len(sample)) * lone_share
        queries = min(rows, points + rows * lone_share)
        k = self.k or (TEXTBOOK_K if self.textbook else ks_to_try(len(training))[-1])
        space = Space(axes, values)
        some_points = space.place(values[:, :: len(sample) // 2000 + 1])
        per_pair = Features(space, some_points).seconds_per_pair
        return float(queries * (points * per_pair + min(k, points) * SECONDS_PER_NEIGHBOUR))

    def _is_on(self, switch: bool | None) -> bool:
        return not self.textbook if switch is None else switch

    @property
    def _voting(self) -> Voting:
        if not self._is_on(self.weighted):
            return "equal"
        return "inverse" if self.textbook else "bell"
