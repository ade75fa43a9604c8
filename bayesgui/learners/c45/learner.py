"""The decision tree's settings, and its two presets."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from bayesgui.learners.c45.grow import grow
from bayesgui.learners.c45.nodes import Nodes
from bayesgui.learners.c45.pieces import Pieces
from bayesgui.learners.c45.prune import Pruner, collapse, could_last
from bayesgui.learners.c45.rules import Rules
from bayesgui.learners.c45.slots import Slots
from bayesgui.learners.c45.tree import Tree
from bayesgui.learners.c45.tune import PRICES, SMOOTHINGS, tuned
from bayesgui.learners.contract import Learner
from bayesgui.prepare.examples import Examples

_TEXTBOOK = Rules()
_AUTOMATIC = Rules(two_way=True, least_gap=0.0, least_bits=1.0)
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
        rules = self._rules()
        slots = Slots(examples, rules.two_way)
        if self.textbook or self.confidence is not None:
            shape, usual = self._by_confidence(slots, rules), 0.0 if self.textbook else _UNTUNED_SMOOTHING
            smoothing = usual if self.smoothing is None else self.smoothing
        else:
            prices = PRICES[:1] if self.prune is False else PRICES
            smoothings = SMOOTHINGS if self.smoothing is None else np.array([self.smoothing])
            shape, smoothing = tuned(slots, examples.groups, rules, prices, smoothings)
        return Tree(shape=shape, rules=rules, smoothing=smoothing, attribute_count=len(examples.attributes))

    def _rules(self) -> Rules:
        given = {name: getattr(self, name) for name in ("criterion", "min_rows", "max_depth", "two_way")}
        preset = _TEXTBOOK if self.textbook else _AUTOMATIC
        return replace(preset, **{name: value for name, value in given.items() if value is not None})

    def _by_confidence(self, slots: Slots, rules: Rules) -> Nodes:
        confidence, prunes = self.confidence or _TEXTBOOK_CONFIDENCE, self.prune is not False
        pieces = Pieces.whole(np.arange(len(slots.outcome)))
        nodes = grow(slots, pieces, rules, lambda counts: could_last(counts, confidence, rules.min_rows) | (not prunes))
        collapse(nodes)
        nodes = nodes.tree_under(0)
        if prunes:
            Pruner(nodes, slots, confidence, raising=self.raising is not False).prune(np.array([0]), pieces)
        return nodes.tree_under(0)
