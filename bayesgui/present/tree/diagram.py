"""Where each node's card goes, and the marks that draw it. The window and the report draw the same marks.

The tree runs from left to right and each card carries its own answer, so no label can overlap another.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.present.colours import Look, blend
from bayesgui.present.tree.conditions import one_line
from bayesgui.present.tree.story import Story

CARD_HEIGHT, ROW = 48, 54
TEXT_SIZE = 12
_LETTER_WIDTH = 0.58 * TEXT_SIZE
_LONGEST_BARE_NUMBER = 3
HANDLE = 7
"""The radius of the button that folds a node."""
_PAD, _TRUNK, _GUTTER = 8, 16, 26
_NARROWEST_CARD = 212
_WIDEST_CARD = 310
_FIRST_CARDS = 15
_KEY_WIDTH = 105
_KEY_LINE = 20
_KEY_GAP = 10


class Card(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    edge: str = ""
    radius: float = 0.0


class Line(NamedTuple):
    points: tuple[tuple[float, float], ...]
    colour: str
    width: float = 1.0


class TextLine(NamedTuple):
    """One line of text, centred on `y`. What does not fit the width is cut from its middle."""

    x: float
    y: float
    width: float
    text: str
    colour: str
    bold: bool = False
    right: bool = False


Mark = Card | Line | TextLine


def _card_width(story: Story) -> int:
    """Wider where the first cards have long labels."""
    labels = (story.names.within(story.label(node)) for node in range(min(story.tree.nodes, _FIRST_CARDS)))
    return min(max(round(max(map(len, labels)) * _LETTER_WIDTH) + 2 * _PAD + 2, _NARROWEST_CARD), _WIDEST_CARD)


class TreeDiagram:
    """Frozen: folding makes another. Positions are by node, and are of a card's top left corner."""

    def __init__(self, story: Story, is_open: Flags) -> None:
        self.story = story
        self.is_open = is_open
        self.card_width = _card_width(story)
        self._column = self.card_width + _GUTTER
        shape = replace(story.shape, child_count=story.shape.child_count * is_open)
        depths = shape.depths(np.array([0]))
        ends = np.ones(len(shape))
        first_end = np.zeros(len(shape))
        self.x: Floats = np.full(len(shape), np.nan)
        for asking in map(shape.asking, depths[-2::-1]):
            ends[asking] = shape.sum_of_children(ends, asking)
        for number, depth in enumerate(depths):
            self.x[depth], parents = number * self._column, story.tree.parents[depth]
            before = ends[depth].cumsum() - ends[depth]
            first_end[depth] = first_end[parents] + before - before[parents.searchsorted(parents)]
        self.y: Floats = first_end * ROW
        self._top = self.y.copy()
        self._bottom = self.y.copy()
        for asking in map(shape.asking, depths[-2::-1]):
            first = shape.first_child[asking]
            self._top[asking], self._bottom[asking] = self.y[first], self.y[first + shape.child_count[asking] - 1]
            self.y[asking] = (self._top[asking] + self._bottom[asking]) / 2
        self.shown: Ints = np.concatenate(depths)
        self.width = (len(depths) - 1) * self._column + self.card_width + HANDLE
        self.height = float(ends[0] - 1) * ROW + CARD_HEIGHT

    @staticmethod
    def fitting(story: Story, width: float, height: float) -> "TreeDiagram":
        """Unfolded as far as there is room."""
        card = _card_width(story)
        ends = (height + ROW - CARD_HEIGHT) // ROW
        depth = (width - card - HANDLE) // (card + _GUTTER)
        return TreeDiagram(story, story.opening(int(ends), int(depth)))

    @property
    def is_whole(self) -> bool:
        return len(self.shown) == self.story.tree.nodes

    def with_node(self, node: int, *, is_open: bool) -> "TreeDiagram":
        flags = self.is_open.copy()
        flags[node] = is_open
        return TreeDiagram(self.story, flags)

    def within(self, left: float, top: float, right: float, bottom: float) -> Ints:
        """The nodes that may have a mark in this area."""
        nodes = self.shown
        across = (self.x[nodes] + self._column >= left) & (self.x[nodes] - self._column <= right)
        found: Ints = nodes[across & (self._bottom[nodes] + ROW >= top) & (self._top[nodes] <= bottom)]
        return found

    def node_at(self, x: float, y: float) -> int | None:
        across, down = x - self.x, y - self.y
        hit = np.flatnonzero((across >= 0) & (across <= self.card_width + HANDLE) & (down >= 0) & (down <= CARD_HEIGHT))
        return int(hit[0]) if len(hit) else None

    def is_on_handle(self, node: int, x: float, y: float) -> bool:
        off = max(abs(x - self.x[node] - self.card_width), abs(y - self.y[node] - CARD_HEIGHT / 2))
        return bool(self.story.children(node)) and bool(off <= HANDLE + 3)

    def neighbour(self, node: int, step: int) -> int:
        """The next node up or down the same column, or the node itself at the end."""
        column = self.shown[self.x[self.shown] == self.x[node]]
        return int(column[np.clip(column.searchsorted(node) + step, 0, len(column) - 1)])

    def marks(self, nodes: Ints, look: Look, chosen: int | None = None) -> Iterator[Mark]:
        """Back to front. With no node chosen they are for a picture, where only folded nodes need their buttons."""
        faint = blend(look.paper, look.muted, 0.5)
        for node in nodes.tolist():
            yield from self._links(node, faint)
        for node in self.story.path(chosen)[1:] if chosen else ():
            yield Line(self._elbow(node), look.accent, 2)
        for node in nodes.tolist():
            if node == chosen:
                x, y = self._corner(node)
                yield Card(x - 2, y - 2, self.card_width + 4, CARD_HEIGHT + 4, look.accent, radius=8)
            yield from self._card(node, look)
            if self.story.children(node) and (chosen is not None or not self.is_open[node]):
                yield from self._handle(node, look)

    @property
    def picture_height(self) -> float:
        return self.height + _KEY_GAP + _KEY_LINE * -(-len(self.story.classes) // self._keys_across)

    def picture(self, look: Look) -> Iterator[Mark]:
        """All that is unfolded, with a key to the colours beneath."""
        yield from self.marks(self.shown, look)
        width = self.width / self._keys_across
        for place, (name, colour) in enumerate(zip(self.story.classes, self.story.colours, strict=True)):
            line, across = divmod(place, self._keys_across)
            x = across * width
            y = self.height + _KEY_GAP + (line + 0.5) * _KEY_LINE
            yield Card(x, y - 5, 10, 10, colour)
            yield TextLine(x + 15, y, width - 20, one_line(name), look.muted)

    @property
    def _keys_across(self) -> int:
        longest = max(map(len, self.story.classes)) * TEXT_SIZE * 0.6 + 24
        return max(1, int(self.width // max(_KEY_WIDTH, longest)))

    def _corner(self, node: int) -> tuple[float, float]:
        return float(self.x[node]), float(self.y[node])

    def _links(self, node: int, colour: str) -> Iterator[Line]:
        x, y = self._corner(node)
        middle = CARD_HEIGHT / 2
        if node:
            yield Line(((x - self._column + self.card_width + _TRUNK, y + middle), (x, y + middle)), colour)
        if self.is_open[node] and self.story.children(node):
            trunk = x + self.card_width + _TRUNK
            yield Line(((x + self.card_width, y + middle), (trunk, y + middle)), colour)
            yield Line(((trunk, float(self._top[node]) + middle), (trunk, float(self._bottom[node]) + middle)), colour)

    def _elbow(self, node: int) -> tuple[tuple[float, float], ...]:
        (from_x, from_y), (x, y) = self._corner(int(self.story.tree.parents[node])), self._corner(node)
        start = from_x + self.card_width
        trunk = from_x + self.card_width + _TRUNK
        middle = CARD_HEIGHT / 2
        return (start, from_y + middle), (trunk, from_y + middle), (trunk, y + middle), (x, y + middle)

    def _card(self, node: int, look: Look) -> Iterator[Mark]:
        story, (x, y) = self.story, self._corner(node)
        colour = story.colours[story.predicted[node]]
        is_leaf = not story.children(node)
        tinted = is_leaf and story.tree.weights[node] > 0
        room = self.card_width - 2 * _PAD - 2
        fill, edge = (blend(look.paper, colour, part) for part in (0.13, 0.55)) if tinted else (look.paper, look.line)
        yield Card(x, y, self.card_width, CARD_HEIGHT, fill, edge, 6)
        yield TextLine(x + _PAD, y + 12, room, story.brief_label(node, round(room / _LETTER_WIDTH)), look.ink)
        ink = look.ink if is_leaf else look.muted
        answer = story.prediction(node)
        if answer[:1].isdigit() and len(answer) <= _LONGEST_BARE_NUMBER:
            answer = f"Predicts {answer}"
        support = story.support(node)
        if len(answer + support) * _LETTER_WIDTH > room - _PAD:
            support = support.removesuffix(f" {story.noun.plural}")
        taken = len(support) * TEXT_SIZE * 0.6
        yield TextLine(x + _PAD, y + 28, room - taken - 4, answer, ink, bold=is_leaf)
        yield TextLine(x + _PAD + room - taken, y + 28, taken, support, look.muted, right=True)
        yield from self._bar(node, x + _PAD, y + 38, room)

    def _bar(self, node: int, x: float, y: float, width: float) -> Iterator[Card]:
        weight = float(self.story.tree.weights[node])
        for count, colour in zip(self.story.shape.counts[node].tolist(), self.story.colours, strict=True):
            if count:
                yield Card(x, y, width * count / weight, 5, colour)
                x += width * count / weight

    def _handle(self, node: int, look: Look) -> Iterator[Mark]:
        x = float(self.x[node]) + self.card_width
        y = float(self.y[node]) + CARD_HEIGHT / 2
        fill = look.paper
        edge = look.line
        ink = look.muted
        if not self.is_open[node]:
            fill = look.accent
            edge = look.accent
            ink = look.on_accent
        yield Card(x - HANDLE, y - HANDLE, 2 * HANDLE, 2 * HANDLE, fill, edge, HANDLE)
        yield Line(((x - 3, y), (x + 3, y)), ink, 1.4)
        if not self.is_open[node]:
            yield Line(((x, y - 3), (x, y + 3)), ink, 1.4)
