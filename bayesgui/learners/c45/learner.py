"""The decision tree's settings, and its two presets."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from bayesgui.basics.arrays import Flags, Floats
from bayesgui.learners.c45.bins import BinnedExamples
from bayesgui.learners.c45.fractional_rows import FractionalRows
from bayesgui.learners.c45.grow import grow
from bayesgui.learners.c45.nodes import ROOT, Nodes
from bayesgui.learners.c45.prune import Pruner, collapse, could_last
from bayesgui.learners.c45.rules import Rules
from bayesgui.learners.c45.tree import Tree
from bayesgui.learners.c45.tune import PRICES, SMOOTHINGS, tuned
from bayesgui.learners.contract import Learner
from bayesgui.prepare.examples import Examples

_TEXTBOOK = Rules()
_AUTOMATIC = Rules(two_way=True, least_gap=0.0, least_bits=1.0)
_FOR_MARKS = replace(_AUTOMATIC, criterion="gain")
"""Among many even bands, gain ratio prefers to peel a few rows off one end, which says little of the mark."""
_TEXTBOOK_CONFIDENCE = 0.25
_UNTUNED_SMOOTHING = 16.0

_Criterion = Annotated[
    Literal["ratio", "gain"],
    Meta(title="Choose questions by", description="Gain ratio, as C4.5 does, or plain information gain."),
]
_Prune = Annotated[bool, Meta(title="Prune", description="Cut back branches that are unlikely to hold for new rows.")]
_MinRows = Annotated[
    int,
    Meta(
        title="Fewest rows in a branch", description="Two of a question's branches must hold this many.", ge=1, le=10**6
    ),
]
_MaxDepth = Annotated[
    int, Meta(title="Most questions in a row", description="The tree grows no deeper than this.", ge=1, le=100)
]
_Confidence = Annotated[
    float,
    Meta(
        title="Pruning confidence",
        description="Prune by C4.5's estimate of the errors. Lower prunes more; the textbook uses 0.25.",
        ge=0.0001,
        le=0.5,
    ),
]
_Raising = Annotated[
    bool,
    Meta(
        title="Raise branches",
        description="When pruning by confidence, a question's largest branch may take its place (subtree raising).",
    ),
]
_TwoWay = Annotated[
    bool,
    Meta(title="Two-way questions", description="Part categories into two groups, not into a branch for each value."),
]
_Smoothing = Annotated[
    float,
    Meta(
        title="Smoothing",
        description="Questions put to few rows move the chances less: half as far at this many rows. 0 is off.",
        ge=0,
        le=10**6,
    ),
]


class C45(Learner, frozen=True, kw_only=True, tag="c45"):
    title: ClassVar[str] = "Decision tree"

    criterion: _Criterion | None = None
    prune: _Prune | None = None
    min_rows: _MinRows | None = None
    max_depth: _MaxDepth | None = None
    confidence: _Confidence | None = None
    raising: _Raising | None = None
    two_way: _TwoWay | None = None
    smoothing: _Smoothing | None = None

    def fit(self, examples: Examples) -> Tree:
        rules = self._rules(examples)
        binned = BinnedExamples(examples, rules.two_way)
        if self.textbook or self.confidence is not None:
            shape = self._pruned_by_confidence(binned, rules)
            smoothing = self._untuned_smoothing()
        else:
            shape, smoothing = self._tuned(binned, examples, rules)
        return Tree(shape=shape, rules=rules, smoothing=smoothing, attribute_count=len(examples.attributes))

    def _rules(self, examples: Examples) -> Rules:
        settings = {name: getattr(self, name) for name in ("criterion", "min_rows", "max_depth", "two_way")}
        given = {name: value for name, value in settings.items() if value is not None}
        if self.textbook:
            return replace(_TEXTBOOK, **given)
        if examples.predicts_mark:
            return replace(_FOR_MARKS, **given)
        return replace(_AUTOMATIC, **given)

    def _untuned_smoothing(self) -> float:
        if self.smoothing is not None:
            return self.smoothing
        if self.textbook:
            return 0.0
        return _UNTUNED_SMOOTHING

    def _tuned(self, binned: BinnedExamples, examples: Examples, rules: Rules) -> tuple[Nodes, float]:
        prices = PRICES
        if self.prune is False:
            prices = np.zeros(1)
        smoothings = SMOOTHINGS
        if self.smoothing is not None:
            smoothings = np.array([self.smoothing])
        return tuned(binned, examples.groups, rules, prices, smoothings, examples.standard_class_values())

    def _pruned_by_confidence(self, examples: BinnedExamples, rules: Rules) -> Nodes:
        confidence = self.confidence or _TEXTBOOK_CONFIDENCE
        prunes = self.prune is not False

        def is_worth_growing(counts: Floats) -> Flags:
            if prunes:
                return could_last(counts, confidence, rules.min_rows)
            return np.ones(len(counts), dtype=bool)

        rows = FractionalRows.whole(np.arange(len(examples)))
        nodes = grow(examples, rows, rules, is_worth_growing)
        collapse(nodes)
        nodes = nodes.tree_under(0)
        if prunes:
            pruner = Pruner(nodes, examples, confidence, raising=self.raising is not False)
            pruner.prune(ROOT, rows)
        return nodes.tree_under(0)
