"""The settings of k nearest neighbours."""

from typing import Annotated, ClassVar

from msgspec import Meta

from bayesgui.learners.contract import Learner
from bayesgui.learners.knn.axes import textbook_axes
from bayesgui.learners.knn.fitted import KnnFit
from bayesgui.learners.knn.space import content_order, values_on
from bayesgui.prepare.examples import Examples

TEXTBOOK_K = 5


class Knn(Learner, frozen=True, kw_only=True, tag="knn"):
    title: ClassVar[str] = "Nearest neighbours"
    stores_rows: ClassVar[bool] = True

    k: (
        Annotated[
            int, Meta(title="Neighbours (k)", description="How many of the most similar rows vote.", ge=1, le=1000)
        ]
        | None
    ) = None
    weighted: (
        Annotated[bool, Meta(title="Nearer rows count more", description="Votes are weighted by distance.")] | None
    ) = None

    def fit(self, examples: Examples) -> KnnFit:
        axes = textbook_axes(examples)
        values = values_on(axes, examples)
        order = content_order(values, examples.outcome)
        return KnnFit(
            k=self.k or TEXTBOOK_K,
            weighted=bool(self.weighted),
            prior_votes=0.0,
            attribute_count=len(examples.attributes),
            class_count=len(examples.classes),
            axes=axes,
            values=values.take(order, axis=1),
            outcome=examples.outcome[order],
        )
