"""A Bayesian network as a classifier: tree-augmented naive Bayes, or the user's own time order and links."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, look_up
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.basics.wording import counted, listed, spelling_key
from bayesgui.learners.contract import Learner
from bayesgui.learners.generative import Generative, made_up
from bayesgui.networks.grade_bands import banded_grades, grade_bands
from bayesgui.networks.inference import chances_given, joint_log_chances, log_odds_added
from bayesgui.networks.learn import count_network, learn_network
from bayesgui.networks.network import Network, parents_first
from bayesgui.networks.settings import NetworkSettings
from bayesgui.networks.structure import strongest_tree
from bayesgui.networks.variables import Variable, count_together, learn_bands
from bayesgui.prepare.bands import BandRule, Bands
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.stats.entropy import crosstab, mutual_information
from bayesgui.stats.links import softmax

AnyKind = TypeVar("AnyKind", bound=Learner)

OUTCOME = -1
"""Stands for the outcome among attributes' positions."""
_MOST_DECIMALS = 6
_LEAST_INFORMATION = 1e-9
"""For an attribute that is linked to the outcome, since 0 would say that it is not."""
_MOST_IN_TREE = 50


class Banding(Struct, frozen=True, eq=False):
    bands: Bands
    spans: Floats
    """Each band's lowest and highest training number, between which made-up numbers are drawn."""
    decimals: int

    def draw(self, codes: Ints, rng: np.random.Generator) -> Floats:
        """NaN for the codes past the last band, which are absences."""
        low, high = look_up(self.spans, np.where(codes < len(self.spans), codes, BLANK), np.nan).T
        return np.asarray(np.round(low + (high - low) * rng.random(len(codes)), self.decimals))


class NetworkFit(Generative, frozen=True, kw_only=True, tag="network"):
    network: Network
    sources: tuple[int, ...]
    """For each node, its attribute or OUTCOME."""
    bandings: tuple[Banding | None, ...]
    """For each attribute that is a number, or in a design many grades. Grades are banded by their places."""
    information: Floats
    """What each attribute says about the outcome, in bits; exactly 0 if no chain of links joins them."""
    designed: bool
    """The order of the columns is the user's."""

    def __post_init__(self) -> None:
        if len(set(self.sources) & {OUTCOME, *range(len(self.bandings))}) != len(self.sources):
            raise ValueError("the nodes do not match the attributes")
        if self.information.shape != (len(self.bandings),) or not (self.information >= 0).all():
            raise ValueError("an attribute's information is missing")

    @property
    def target(self) -> int:
        return self.sources.index(OUTCOME)

    def chances(self, examples: Examples) -> Floats:
        logs = joint_log_chances(self.network, self.codes(examples), self.target)
        ruled_out = np.isneginf(logs).all(axis=1)
        logs[ruled_out] = 0
        chances = softmax(logs.T).T
        if ruled_out.any():
            chances[ruled_out] = chances_given(self.network, {})[self.target]
        return chances

    def undecided(self, examples: Examples) -> Flags | None:
        if all(node.table.all() for node in self.network.nodes):
            return None
        return np.asarray(np.isneginf(joint_log_chances(self.network, self.codes(examples), self.target)).all(axis=1))

    def contributions(self, examples: Examples, toward: Flags) -> Floats:
        """How far the log odds would fall if the value were blank."""
        added = np.round(log_odds_added(self.network, self.codes(examples), self.target, toward), 9)
        contributions = np.zeros((len(examples), len(self.bandings)))
        contributions[:, np.delete(self.sources, self.target)] = np.delete(added, self.target, axis=1)
        return contributions

    def importance(self) -> Floats:
        return self.information

    def summary(self, attributes: Sequence[Attribute]) -> str:
        between = counted(sum(self.target not in link for link in self.network.links), "link")
        if not self.information.any():
            return "nothing is linked to the outcome"
        if not self.designed:
            return f"{between} between attributes; {attributes[int(self.information.argmax())].name} counts most"
        linked = (self.network.names[sum(link) - self.target] for link in self.network.links if self.target in link)
        return f"{counted(len(self.network.links), 'link')}; the outcome is linked to {listed(linked, most=4)}"

    def suits(self, attributes: Sequence[Attribute]) -> bool:
        return all(
            _may_have(attributes[at], self.bandings[at])
            and len(node.values) == len(_values(attributes[at], self.bandings[at]))
            for at, node in zip(self.sources, self.network.nodes, strict=True)
            if at != OUTCOME
        )

    def generate(
        self, attributes: Sequence[Attribute], classes: Sequence[str], rows: int, rng: np.random.Generator
    ) -> Examples:
        drawn = dict(zip(self.sources, self.network.sample(rows, rng), strict=True))
        columns: list[Floats | Ints] = [np.full(rows, BLANK)] * len(attributes)
        for at, banding in enumerate(self.bandings):
            if at in drawn:
                columns[at] = _made_up_column(attributes[at], banding, drawn[at], rng)
        return made_up(attributes, columns, classes, drawn[OUTCOME])

    def codes(self, examples: Examples) -> Ints:
        """Node by row. The outcome is blank, and so is any value that no training row had."""
        codes = np.full((len(self.sources), len(examples)), BLANK, dtype=np.int32)
        for node, at in enumerate(self.sources):
            if at != OUTCOME and self.information[at]:
                codes[node] = look_up(self.network.nodes[node].met(), _codes(examples, at, self.bandings[at]), BLANK)
        return codes


class NetworkClassifier(Learner, frozen=True, kw_only=True, tag="network"):
    """Without a design, Textbook links all attributes in a tree, and Automatic only where a link pays."""

    title = "Bayesian network"

    smoothing: (
        Annotated[float, Meta(title="Smoothing", description="Added to every count in the tables.", ge=0, le=1e6)]
        | None
    ) = None
    design: NetworkSettings | None = None
    """The order, bands and rules of the Relationships tab. The links are found afresh from the training rows."""

    @property
    def learns_from_missing(self) -> bool:
        """A design's tables are those that the Relationships tab shows."""
        return not self.textbook and self.design is None

    def fit(self, examples: Examples) -> NetworkFit:
        attributes = range(len(examples.attributes))
        sources = self._designed_order(examples) if self.design else [OUTCOME, *attributes]
        bandings = tuple(self._banding(examples, at) if at in sources else None for at in each(attributes))
        outcome = Variable(examples.outcome_name or "Outcome", examples.classes, examples.outcome)
        columns = [outcome if at == OUTCOME else _variable(examples, at, bandings[at]) for at in sources]
        bits = np.array([mutual_information(count_together([column, outcome])) for column in columns])
        if self.design:
            network, order = self._designed(self.design, columns)
        else:
            network, order = self._tree_augmented(columns, bits)
        sources = [sources[place] for place in order]
        information = np.zeros(len(bandings))
        for node in network.connected_to(sources.index(OUTCOME)):
            if sources[node] != OUTCOME and len(network.nodes[node].values) > 1:
                information[sources[node]] = max(bits[order[node]], _LEAST_INFORMATION)
        return NetworkFit(
            network=network,
            sources=tuple(sources),
            bandings=bandings,
            information=information,
            designed=bool(self.design),
        )

    def _designed_order(self, examples: Examples) -> list[int]:
        """An outcome that the design does not mention comes last."""
        assert self.design
        places = {spelling_key(attribute.name): at for at, attribute in enumerate(examples.attributes)}
        places[spelling_key(examples.outcome_name)] = OUTCOME
        keys = places if self.design.columns is None else map(spelling_key, self.design.columns)
        order = list(dict.fromkeys([*(places[key] for key in keys if key in places), OUTCOME]))
        if order == [OUTCOME]:
            raise Problem(
                "None of the network's columns is an attribute.",
                "Make some of them attributes on the Columns tab, or pick other columns on the Relationships tab.",
            )
        return order

    def _banding(self, examples: Examples, at: int) -> Banding | None:
        attribute = examples.attributes[at]
        levels = examples.levels[at]
        if not attribute.is_number:
            thirds = grade_bands(attribute, examples.ranks[at]) if self.design else None
            return Banding(thirds.bands, thirds.spans, decimals=0) if thirds else None
        counts = crosstab(examples.ranks[at], len(levels), examples.outcome, len(examples.classes))
        counts[attribute.absences_among(levels) != BLANK] = 0
        met = levels[counts.any(axis=1)]
        own_rule = self.design.rule_for(attribute.name) if self.design else None
        if attribute.bands and not own_rule:
            return _with_spans(attribute.bands, met)
        rule = own_rule if self.design else BandRule("auto")
        return _with_spans(learn_bands(rule, levels, counts, attribute.unit), met)

    def _designed(self, design: NetworkSettings, columns: Sequence[Variable]) -> tuple[Network, list[int]]:
        settings = design.among([column.name for column in columns])
        smoothing = design.smoothing if self.smoothing is None else self.smoothing
        return learn_network(columns, replace(settings, smoothing=smoothing)), list(range(len(columns)))

    def _tree_augmented(self, columns: Sequence[Variable], bits: Floats) -> tuple[Network, list[int]]:
        """The outcome, first among the columns, leads into every attribute; the strongest attributes form a tree."""
        ranked = (np.argsort(-bits[1:], kind="stable") + 1).tolist()
        strongest = [at for at in ranked if len(columns[at].values) > 1][:_MOST_IN_TREE]
        tree = strongest_tree([columns[at] for at in strongest], columns[0], must_pay=not self.textbook)
        links = [(0, at) for at in ranked] + [(strongest[parent], strongest[child]) for parent, child in tree]
        order = parents_first(len(columns), links)
        placed = [(order.index(parent), order.index(child)) for parent, child in links]
        smoothing = 1 if self.smoothing is None else self.smoothing
        return count_network([columns[at] for at in order], placed, smoothing), order


def following(learner: AnyKind, design: NetworkSettings) -> AnyKind | NetworkClassifier:
    """A network that was given a design keeps up with changes to it. Any other learner stays as it is."""
    if isinstance(learner, NetworkClassifier) and learner.design:
        return replace(learner, design=design)
    return learner


def _variable(examples: Examples, at: int, banding: Banding | None) -> Variable:
    attribute = examples.attributes[at]
    ordered = attribute.ordered or attribute.is_number
    return Variable(attribute.name, _values(attribute, banding), _codes(examples, at, banding), ordered)


def _may_have(attribute: Attribute, banding: Banding | None) -> bool:
    if banding is None:
        return not attribute.is_number
    return attribute.is_number or attribute.ordered


def _made_up_column(
    attribute: Attribute, banding: Banding | None, codes: Ints, rng: np.random.Generator
) -> Floats | Ints:
    if banding is None:
        return codes
    numbers = banding.draw(codes, rng)
    return numbers if attribute.is_number else numbers.astype(np.intp)


def _values(attribute: Attribute, banding: Banding | None) -> tuple[str, ...]:
    if banding and not attribute.is_number:
        return banding.bands.names
    if banding:
        return (*banding.bands.names, *attribute.absence_names)
    return attribute.values or ("blank",)


def _codes(examples: Examples, at: int, banding: Banding | None) -> Ints:
    if banding is None:
        result: Ints = examples.ranks[at]
        return result
    if not examples.attributes[at].is_number:
        return banded_grades(examples.attributes[at], examples.ranks[at], banding.spans)
    return examples.band_codes(at, banding.bands)


def _with_spans(bands: Bands, levels: Floats) -> Banding:
    codes = bands.codes(levels)
    spans = np.full((len(bands.names), 2), np.nan)
    for band in np.unique(codes):
        spans[band] = levels[codes == band][[0, -1]]
    exact_at = (places for places in range(_MOST_DECIMALS) if (levels == levels.round(places)).all())
    return Banding(bands, spans, next(exact_at, _MOST_DECIMALS))
