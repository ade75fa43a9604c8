"""The settings of naive Bayes, and training."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta

from bayesgui.basics.arrays import Floats
from bayesgui.basics.progress import each
from bayesgui.learners.contract import Learner
from bayesgui.learners.naive_bayes.bayes_rule import log, log_sum, priors
from bayesgui.learners.naive_bayes.counts import Counts, count
from bayesgui.learners.naive_bayes.curves import Curves, measure
from bayesgui.learners.naive_bayes.fitted import NaiveBayesFit
from bayesgui.learners.naive_bayes.left_out import LeftOut
from bayesgui.learners.naive_bayes.scale import occurring, scale_of
from bayesgui.learners.naive_bayes.selection import select
from bayesgui.learners.naive_bayes.weights import weigh
from bayesgui.prepare.bands import BandRule
from bayesgui.prepare.examples import Examples

BANDS = 6
M = 1.0
PROP = True
MODE = "alone"
OWN = False


class NaiveBayes(Learner, frozen=True, kw_only=True, tag="nb"):
    title: ClassVar[str] = "Naive Bayes"

    smoothing: Annotated[float, Meta(title="Smoothing", ge=0, le=1000)] | None = None
    variance: Annotated[Literal["n-1", "n"], Meta(title="Variance over")] | None = None
    select: Annotated[Literal["add", "remove"], Meta(title="Choose attributes")] | None = None

    def fit(self, examples: Examples) -> NaiveBayesFit:
        class_counts = examples.class_counts()
        smoothing = 1.0 if self.smoothing is None else self.smoothing
        prior = priors(class_counts, smoothing)
        added = np.full(len(prior), smoothing) if self.textbook or not PROP else M * prior * len(prior)
        options = [self._tables(examples, at, added) for at in each(range(len(examples.attributes)))]
        tables = [o[0] for o in options]
        weights = np.array([t.is_readable for t in tables], dtype=float)
        selection = balance = None
        if self.select:
            terms = {at: tables[at].terms(examples, at) for at in np.flatnonzero(weights).tolist()}
            selection = select(self.select, prior, terms, examples.outcome)
            weights *= [selection.keeps(at) for at in range(len(tables))]
        if not self.textbook and weights.any():
            left = LeftOut.sample(examples, 10000)
            used = np.flatnonzero(weights)
            cands = [[t.left_out_terms(left, at) for t in options[at]] for at in used]
            cands = [[t - prior @ t for t in c] for c in cands]
            lp = np.maximum(log(prior), -1e3)[:, None]

            def loss(t):
                s = t + lp
                return log_sum(s).sum() - np.vdot(s, left.is_class)

            if MODE == "alone":
                pick = [int(np.argmin([loss(t) for t in c])) if len(c) > 1 else 0 for c in cands]
            elif MODE == "first":
                pick = [0] * len(cands)
            else:
                w = iter(weigh(np.array([t for c in cands for t in c]), prior, left).weights)
                pick = [int(np.argmax([next(w) * np.sqrt(prior @ (t * t).mean(axis=1)) for t in c])) for c in cands]
            found = weigh(np.array([c[p] for c, p in zip(cands, pick)]), prior, left)
            for at, p in zip(used, pick):
                tables[at] = options[at][p]
            weights[used], balance = found.weights, found.balance
        return NaiveBayesFit(
            class_counts=class_counts,
            smoothing=smoothing,
            tables=tuple(tables),
            weights=weights,
            balance=balance,
            selection=selection,
        )

    def _tables(self, examples: Examples, at: int, added: Floats) -> list[Counts | Curves]:
        if examples.attributes[at].is_discrete:
            return [count(examples, at, added)]
        levels, counts = occurring(examples, at)
        scale = scale_of(levels)
        curves = measure(examples, at, scale, int(self.variance != "n"), shared=not self.textbook)
        if self.textbook or not curves.is_readable:
            return [curves]
        bands = BandRule("count", BANDS).learn(levels, counts[:, None], examples.attributes[at].unit)
        return [curves, count(examples, at, added, bands, scale)] + ([measure(examples, at, scale, 1)] if OWN else [])
