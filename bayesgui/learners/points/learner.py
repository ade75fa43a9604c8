"""The settings of the points model, and training."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from bayesgui.basics.progress import each
from bayesgui.learners.contract import Learner
from bayesgui.learners.points.budget import has_room_for_bends, within_budget
from bayesgui.learners.points.fitted import PointsFit
from bayesgui.learners.points.solving import SHARED, Design, solve, totals_needed
from bayesgui.learners.points.table import PointsTable
from bayesgui.learners.points.terms import Terms, terms_of
from bayesgui.prepare.examples import Examples

_NEGLIGIBLE = 0.02
"""An attribute whose points vary by less than this share of all the points' variation is left out of the table."""

_BENDS = Meta(title="Let numbers bend", description="Otherwise every further mark earns the same points.")


class PointsLearner(Learner, frozen=True, kw_only=True, tag="points"):
    title: ClassVar[str] = "Points"

    bends: Annotated[bool, _BENDS] | None = None

    def fit(self, examples: Examples) -> PointsFit:
        bends = self._bends(examples)
        examples, attributes = within_budget(examples, totals_needed(examples), bends=bends)
        terms = _terms(examples, attributes, bends)
        design = Design.of(terms, examples)
        solution = solve(design, examples)

        for_each_miss = solution.weights[:, design.attributes == SHARED].sum(axis=1, keepdims=True)
        weights = {
            at: solution.weights[:, design.attributes == at] + for_each_miss * own.is_missed_work
            for at, own in terms.items()
        }
        spreads = np.zeros(len(examples.attributes))
        for at, own in terms.items():
            spreads[at] = np.sqrt(np.mean(np.square(weights[at] @ own.at_rows)))
        spreads[spreads < _NEGLIGIBLE * np.linalg.norm(spreads)] = 0

        tables: list[PointsTable | None] = [None] * len(spreads)
        for at in np.flatnonzero(spreads).tolist():
            tables[at] = terms[at].table(weights[at])
        return PointsFit(
            tables=tuple(tables),
            start=solution.start,
            cuts=solution.cuts,
            log_odds_per_point=solution.log_odds_per_point,
            is_learned=examples.class_counts() > 0,
            spreads=spreads,
            in_marks=examples.predicts_mark,
        )

    def _bends(self, examples: Examples) -> bool:
        if self.bends is not None:
            return self.bends
        return not self.textbook and has_room_for_bends(examples)


def _terms(examples: Examples, attributes: Sequence[int], bends: bool) -> dict[int, Terms]:
    found = {at: terms_of(examples, at, bends=bends) for at in each(attributes)}
    return {at: terms for at, terms in found.items() if terms}
