"""A model's tree together with its names: what each node asks, holds and predicts."""

import heapq
from collections.abc import Iterator
from functools import reduce

import numpy as np

from bayesgui.basics.arrays import Flags
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import tick
from bayesgui.basics.short_names import ShortNames
from bayesgui.basics.wording import listed
from bayesgui.learners.c45 import Tree
from bayesgui.present.blocks import Cell, colours_of
from bayesgui.present.gauge import Gauge
from bayesgui.present.tree.conditions import Among, Condition, both, cut_of, one_line
from bayesgui.workflow.model import Model
from bayesgui.workflow.privacy import is_small

_FEWEST_LETTERS_OF_A_NAME = 20
_MOST_RESULTS_LISTED = 5


class Story:
    def __init__(self, model: Model, *, hides_small_counts: bool = False) -> None:
        if not isinstance(model.fitted, Tree):
            raise Problem(
                f"Only a decision tree can be written as rules or SQL, and this model is {model.title}.",
                "Train a decision tree (c45) for that.",
            )
        self.model = model
        self.tree = model.fitted
        self.shape = model.fitted.shape
        self.attributes = model.attributes
        self.colours = colours_of(model.outcome)
        self.names = ShortNames(attribute.name for attribute in self.attributes)
        self.noun = model.row_noun
        self._hides_small_counts = hides_small_counts
        self.classes = model.outcome.classes
        self.gauge = Gauge(model.outcome)
        self.is_mark = model.outcome.predicts_mark
        self.readings = self.gauge.read(self.tree.node_chances)
        self.predicted = model.outcome.predicted(self.tree.node_chances)
        """Each node's class. For a mark, it is the band nearest to the expected one."""
        if self.is_mark:
            self.predicted = np.abs(self.readings[:, None] - model.outcome.places).argmin(axis=1)

    @property
    def reading_heading(self) -> str:
        return f"{self.gauge.heading}\n(smoothed)" if self.tree.smoothing else self.gauge.heading

    def children(self, node: int) -> range:
        first = int(self.shape.first_child[node])
        return range(first, first + int(self.shape.child_count[node]))

    def path(self, node: int) -> list[int]:
        """From the root to the node."""
        nodes = [node]
        while nodes[-1]:
            nodes.append(int(self.tree.parents[nodes[-1]]))
        return nodes[::-1]

    def condition(self, node: int) -> Condition:
        """What leads from its parent to a node."""
        shape = self.shape
        parent = self.tree.parents[node]
        attribute = self.attributes[shape.attribute[parent]]
        branch = int(node - shape.first_child[parent])
        if not np.isnan(shape.threshold[parent]):
            return cut_of(attribute, float(shape.threshold[parent]))[branch]
        sides = shape.sides[shape.first_side[parent] :][: shape.side_count[parent]]
        return Among(attribute, tuple(np.flatnonzero(sides == branch).tolist()) if len(sides) else (branch,))

    def rule(self, node: int) -> list[Condition]:
        """All that leads to a node, with one condition for each attribute."""
        rule: dict[str, Condition] = {}
        for step in self.path(node)[1:]:
            rule = _with(rule, self.condition(step))
        return list(rule.values())

    def rules(self) -> Iterator[tuple[int, list[Condition]]]:
        """Each leaf and its rule, in reading order."""
        pending: list[tuple[int, dict[str, Condition]]] = [(0, {})]
        while pending:
            tick()
            node, rule = pending.pop()
            if not self.children(node):
                yield node, list(rule.values())
            pending += [(child, _with(rule, self.condition(child))) for child in reversed(self.children(node))]

    def label(self, node: int) -> str:
        """Its own condition, without the categories and absences that the questions above it have ruled out."""
        if not node:
            return f"All {self.noun.plural}"
        return str(self._narrowed(node))

    def _narrowed(self, node: int) -> Condition:
        condition = self.condition(node)
        if not (isinstance(condition, Among) or condition.attribute.absences):
            return condition
        path = self.path(node)
        asked = self.shape.attribute[path[:-1]].tolist()
        same = (step for step, at in zip(path[1:], asked, strict=True) if at == asked[-1])
        return reduce(both, map(self.condition, same))

    def brief_label(self, node: int, most: int) -> str:
        """The name gives way, so that the answer to the question can still be read. Then a long list does."""
        if not node:
            return self.label(node)
        condition = self._narrowed(node)
        name = one_line(condition.attribute.name)
        answer = str(condition).removeprefix(name)
        brief_name = self.names.cut(name, max(most - len(answer), _FEWEST_LETTERS_OF_A_NAME))
        if isinstance(condition, Among):
            answer = f": {condition.brief_values(most - len(brief_name) - len(': '))}"
        return brief_name + answer

    def prediction(self, node: int) -> str:
        if self.is_mark:
            return self.gauge.text(float(self.readings[node]))
        return one_line(self.classes[self.predicted[node]])

    def chance(self, node: int) -> float:
        return float(self.tree.node_chances[node, self.predicted[node]])

    def support(self, node: int) -> str:
        """`83 of 120 rows`: those with the result that it predicts."""
        if not self.tree.weights[node]:
            return f"no {self.noun.plural}"
        weight = self.tree.weights[node]
        if self._hides_small_counts and is_small(weight):
            return f"a few {self.noun.plural}"
        if self.is_mark:
            return self._rows(weight)
        right = self.shape.counts[node, self.predicted[node]]
        if self._hides_small_counts and is_small(np.array([right, weight - right]).round(1)).any():
            return self._rows(weight)
        return f"{amount(right)} of {self._rows(self.tree.weights[node])}"

    def make_up(self, node: int) -> str:
        """`120 rows: 83 Fail and 37 Pass`."""
        counts = self.shape.counts[node]
        if not counts.any():
            return f"No {self.noun.plural}"
        if self.is_mark:
            average = float(self.gauge.read(counts / counts.sum()))
            return f"{self._rows(counts.sum())}, averaging about {self.gauge.text(average)}"
        order = [at for at in np.argsort(-counts, kind="stable").tolist() if counts[at]]
        joiner = " " if self.has_worded_results else " had "
        parts = [f"{amount(counts[at])}{joiner}{one_line(self.classes[at])}" for at in order]
        if len(order) > _MOST_RESULTS_LISTED + 1:
            parts[_MOST_RESULTS_LISTED:] = [f"{amount(counts[order[_MOST_RESULTS_LISTED:]].sum())} had other results"]
        return f"{self._rows(counts.sum())}: {listed(parts)}"

    def _rows(self, weight: float) -> str:
        count = amount(weight)
        return f"{count} {self.noun if count == '1' else self.noun.plural}"

    @property
    def has_worded_results(self) -> bool:
        """Results that are numbers need a word before them: `7 2` would be hard to read."""
        return all(name[:1].isalpha() for name in self.classes)

    def opening(self, most_ends: int, most_depth: int) -> Flags:
        """The nodes to unfold so that the busiest part of the tree fits. The root always is."""
        is_open = np.zeros(self.tree.nodes, dtype=bool)
        ends, waiting = 1, [(0.0, 0, 0)]
        while waiting:
            _, node, depth = heapq.heappop(waiting)
            children = self.children(node)
            if children and (not node or (ends + len(children) - 1 <= most_ends and depth < most_depth)):
                is_open[node], ends = True, ends + len(children) - 1
                for child in children:
                    heapq.heappush(waiting, (-float(self.tree.weights[child]), child, depth + 1))
        return is_open


def amount(weight: float) -> str:
    """Rows with blanks are shared among branches, so small counts may have a decimal."""
    return Cell.count(float(weight) if weight < 10 else round(weight)).text


def _with(rule: dict[str, Condition], condition: Condition) -> dict[str, Condition]:
    name = condition.attribute.name
    return rule | {name: both(rule[name], condition) if name in rule else condition}
