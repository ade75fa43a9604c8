"""The settings of naive Bayes, and training."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from bayesgui.basics.arrays import Floats
from bayesgui.basics.progress import each
from bayesgui.learners.contract import Learner
from bayesgui.learners.naive_bayes.automatic import tune
from bayesgui.learners.naive_bayes.bayes_rule import priors
from bayesgui.learners.naive_bayes.counts import Counts, count, count_presence
from bayesgui.learners.naive_bayes.curves import Curves, measure
from bayesgui.learners.naive_bayes.fitted import NaiveBayesFit
from bayesgui.learners.naive_bayes.scale import occurring, scale_of
from bayesgui.learners.naive_bayes.selection import select
from bayesgui.prepare.bands import BandRule
from bayesgui.prepare.examples import Examples

_OWN_BANDS = BandRule("count", 8)
_SHARED_SMOOTHING = 2.0

SMOOTHING = Meta(
    title="Smoothing",
    description="Added to every count, so that a value never seen with a result does not rule it out (Laplace).",
    ge=0,
    le=1000,
)
_NUMBERS = Meta(
    title="Numbers as",
    description="A bell curve for each result (curves), curves of one width (shared), or bands of equal count.",
)
_VARIANCE = Meta(title="Variance over", description="What the squared differences from the mean are divided by.")
_WEIGHTED = Meta(title="Weigh attributes", description="Stops related columns from counting twice.")
_SELECT = Meta(
    title="Choose attributes",
    description="Add them one at a time while training errors fall, or remove them while errors do not rise.",
)


class NaiveBayes(Learner, frozen=True, kw_only=True, tag="nb"):
    title: ClassVar[str] = "Naive Bayes"

    smoothing: Annotated[float, SMOOTHING] | None = None
    numbers: Annotated[Literal["curves", "shared", "bands"], _NUMBERS] | None = None
    variance: Annotated[Literal["n-1", "n"], _VARIANCE] | None = None
    weighted: Annotated[bool, _WEIGHTED] | None = None
    select: Annotated[Literal["add", "remove"], _SELECT] | None = None

    def fit(self, examples: Examples) -> NaiveBayesFit:
        class_counts = examples.class_counts()
        smoothing = 1.0 if self.smoothing is None else self.smoothing
        added = self._added_to_counts(priors(class_counts, smoothing), smoothing)
        options = [self._options(examples, at, added) for at in each(range(len(examples.attributes)))]
        tables = tuple(tables[0] for tables in options)
        weights = np.array([table.is_readable for table in tables], dtype=np.float64)
        fit = NaiveBayesFit(class_counts=class_counts, smoothing=smoothing, tables=tables, weights=weights)
        return self._tuned(self._selected(fit, examples), examples, options)

    def _added_to_counts(self, prior: Floats, smoothing: float) -> Floats:
        if self.textbook or self.smoothing is not None:
            return np.full(len(prior), smoothing)
        # Adding the same to every class would make each rare value look like a sign of the rarest class.
        return _SHARED_SMOOTHING * np.count_nonzero(prior) * prior

    def _options(self, examples: Examples, at: int, added: Floats) -> list[Counts | Curves]:
        """The tables that could serve an attribute."""
        attribute = examples.attributes[at]
        if attribute.is_discrete:
            return [count(examples, at, added)]
        levels, counts = occurring(examples, at)
        # A bell curve says nothing sensible about a yes or no written as 1 or 0.
        usual = "curves" if self.textbook else "bands" if len(levels) == 2 else None
        scale = scale_of(levels)
        form = self.numbers or usual
        options: list[Counts | Curves] = []
        if form != "bands" or len(levels) < 2:
            curves = measure(examples, at, scale, lost=int(self.variance != "n"), shared=form != "curves")
            if attribute.absences:
                curves = replace(curves, presence=count_presence(examples, at, added))
            options.append(curves)
        if form in ("bands", None) and len(levels) >= 2:
            bands = _OWN_BANDS.learn(levels, counts[:, None], attribute.unit)
            options.append(count(examples, at, added, bands, scale))
        return options

    def _selected(self, fit: NaiveBayesFit, examples: Examples) -> NaiveBayesFit:
        if not self.select:
            return fit
        selection = select(self.select, fit.priors, dict(fit.terms(examples)), examples.outcome)
        kept = np.array([selection.keeps(at) for at in range(len(fit.tables))])
        return replace(fit, weights=fit.weights * kept, selection=selection)

    def _tuned(self, fit: NaiveBayesFit, examples: Examples, options: list[list[Counts | Curves]]) -> NaiveBayesFit:
        weighted = not self.textbook if self.weighted is None else self.weighted
        offered = {at: options[at] for at in np.flatnonzero(fit.weights).tolist()}
        if not any(weighted or len(tables) > 1 for tables in offered.values()):
            return fit
        tuning = tune(examples, offered, fit.priors)
        chosen = dict(zip(offered, tuning.tables, strict=True))
        fit = replace(fit, tables=tuple(chosen.get(at, table) for at, table in enumerate(fit.tables)))
        if not weighted:
            return fit
        weights = np.zeros(len(options))
        balance = np.zeros((len(options), len(fit.priors)))
        weights[list(offered)], balance[list(offered)] = tuning.weights, tuning.balance
        return replace(fit, weights=weights, balance=balance)
