"""A network drawn with a painter: on screen, into a PNG or into an SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from bayesgui.basics.arrays import Floats
from bayesgui.basics.short_names import ShortNames
from bayesgui.basics.wording import percent
from bayesgui.gui.widgets.painted import diagram_font, painted_file
from bayesgui.networks.matching_rows import MatchingRows
from bayesgui.networks.network import Link, Network, Node
from bayesgui.present.colours import LIGHT, Look, blend, class_colours
from bayesgui.present.relationships.layout import NetworkLayout, lay_out_some

MARGIN = 8
_TITLE = 22
_LINE = 18
_PADDING = 7
_PERCENT = 38
_WIDEST = 190
_WIDEST_OF_FEW = 280
_COMPACT_HEIGHT = 35
_COMPACT_TITLE = 15
_NARROWEST_BAR = 96
_CHOSEN_EDGE = 2.2
_MOST_BARS = 12
_SMALLEST_WITH_BARS = 0.85
_font = partial(diagram_font, 12)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True, eq=False)
class Beliefs:
    evidence: Mapping[int, int] = field(default_factory=dict)
    chances: Sequence[Floats] = ()
    """Empty when they could not be worked out."""
    before: Sequence[Floats] = ()
    """Without the evidence."""
    matching: MatchingRows | None = None
    """None without evidence, or without the rows."""


@dataclass(frozen=True, eq=False)
class NetworkPicture:
    network: Network
    layout: NetworkLayout
    compact: bool
    """Each box has its likeliest value and one divided bar, in place of a bar for each value."""

    @staticmethod
    def of(
        network: Network, links: Sequence[Link], shown: Sequence[int], room: tuple[float, float]
    ) -> "NetworkPicture":
        """With a bar for each value, unless that would make the words too small to read."""
        is_part = len(shown) < len(network.nodes)
        widest = _WIDEST_OF_FEW if is_part else _WIDEST

        def arranged(*, compact: bool) -> NetworkPicture:
            sizes = np.array([_size(node, widest, compact=compact) for node in network.nodes])
            return NetworkPicture(network, lay_out_some(sizes, links, room, shown), compact)

        with_bars = arranged(compact=False)
        if with_bars.layout.scale_in(room) >= _SMALLEST_WITH_BARS:
            return with_bars
        return arranged(compact=True)

    @property
    def shown(self) -> list[int]:
        nodes: list[int] = np.flatnonzero(~np.isnan(self.layout.centres[:, 0])).tolist()
        return nodes

    @cached_property
    def _titles(self) -> dict[int, str]:
        names = ShortNames(self.network.names)
        metrics = QFontMetricsF(_font(bold=True))

        def title(at: int) -> str:
            room = self.layout.sizes[at, 0] - 2 * _PADDING
            return names.fit(self.network.names[at], lambda form: metrics.horizontalAdvance(form) <= room)

        return {at: title(at) for at in self.shown}

    @property
    def bounds(self) -> QRectF:
        return QRectF(0, 0, *self.layout.extent).adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)

    def box(self, at: int) -> QRectF:
        return QRectF(*(self.layout.centres[at] - self.layout.sizes[at] / 2), *self.layout.sizes[at])

    def bars(self, at: int) -> list[QRectF]:
        """One for each value, or none if the box is compact."""
        box = self.box(at).adjusted(4, _TITLE, -4, 0)
        node = self.network.nodes[at]
        if not _has_bars(node, self.compact):
            return []
        return [
            QRectF(box.left(), box.top() + code * _LINE, box.width(), _LINE - 2) for code in range(len(node.values))
        ]

    def node_at(self, point: QPointF) -> int | None:
        inside = (abs(self.layout.centres - [point.x(), point.y()]) <= self.layout.sizes / 2).all(axis=1)
        return int(inside.argmax()) if inside.any() else None

    def paint(self, painter: QPainter, look: Look, beliefs: Beliefs, chosen: int | None, within: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for link in sorted(self.layout.routes, key=lambda link: chosen in link):
            route = self.layout.routes[link]
            if within.intersects(QRectF(*route.min(axis=0) - MARGIN, *np.ptp(route, axis=0) + 2 * MARGIN)):
                self._arrow(painter, link, look.accent if chosen in link else blend(look.paper, look.muted, 0.75))
        for at in self.shown:
            if within.intersects(self.box(at)):
                self._node(painter, look, beliefs, at, is_chosen=at == chosen)

    def file_content(self, form: str, beliefs: Beliefs) -> bytes:
        paint = partial(self.paint, look=LIGHT, beliefs=beliefs, chosen=None, within=self.bounds)
        return painted_file(form, "Bayesian network", self.bounds, paint)

    def _arrow(self, painter: QPainter, link: Link, colour: str) -> None:
        start, *points = (QPointF(x, y) for x, y in self.layout.curve(link).tolist())
        tip = points[-1]
        back = QPointF(0, 6) if self.layout.downward else QPointF(6, 0)
        path = QPainterPath(start)
        side = QPointF(back.y(), back.x()) * 0.6
        for at in range(0, len(points), 3):
            path.cubicTo(*points[at : at + 3])
        painter.strokePath(path, QPen(QColor(colour), 1.3))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawPolygon(QPolygonF([tip, tip - back + side, tip - back - side]))

    def _node(self, painter: QPainter, look: Look, beliefs: Beliefs, at: int, *, is_chosen: bool) -> None:
        node = self.network.nodes[at]
        box = self.box(at)
        bars = self.bars(at)
        if at in beliefs.evidence:
            fill, ink, edge = look.accent, look.on_accent, look.accent
        else:
            fill, ink, edge = look.paper, look.ink, blend(look.paper, look.muted, 0.5)
        if is_chosen:
            painter.setPen(QPen(QColor(look.accent), _CHOSEN_EDGE))
        else:
            painter.setPen(QPen(QColor(edge), 1))
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(box, 6, 6)
        title_height = _TITLE - 1 if bars else _COMPACT_TITLE
        title = QRectF(box.left() + _PADDING, box.top() + 1, box.width() - 2 * _PADDING, title_height)
        _write(painter, title, self._titles[at], ink, bold=True)
        for code, bar in enumerate(bars):
            _bar(painter, look, bar, node.values[code], beliefs, at, code)
        if not bars:
            _summary(painter, look, title.translated(0, 13), node, beliefs, at)


def _bar(painter: QPainter, look: Look, bar: QRectF, value: str, beliefs: Beliefs, at: int, code: int) -> None:
    painter.fillRect(bar, look.ground)
    words = bar.adjusted(_PADDING - 4, 0, 4 - _PADDING, 0)
    if beliefs.chances:
        chance = float(beliefs.chances[at][code])
        painter.fillRect(bar.adjusted(0, 0, (chance - 1) * bar.width(), 0), blend(look.ground, look.accent, 0.33))
        if beliefs.evidence and beliefs.before:
            before = float(beliefs.before[at][code]) * bar.width()
            painter.fillRect(QRectF(bar.left(), bar.bottom() - 1.5, before, 1.5), look.muted)
        _write(painter, words, percent(chance), look.ink, _RIGHT)
    _write(painter, words.adjusted(0, 0, -_PERCENT, 0), value, look.ink, bold=beliefs.evidence.get(at) == code)


def _summary(painter: QPainter, look: Look, line: QRectF, node: Node, beliefs: Beliefs, at: int) -> None:
    if at in beliefs.evidence:
        _write(painter, line.translated(0, 1), f"is {node.values[beliefs.evidence[at]]}", look.on_accent)
    elif beliefs.chances:
        chances = beliefs.chances[at]
        left = line.left()
        _write(painter, line.adjusted(0, 0, -_PERCENT, 0), node.values[int(chances.argmax())], look.muted)
        _write(painter, line, percent(float(chances.max())), look.ink, _RIGHT)
        for width, colour in zip((chances * line.width()).tolist(), class_colours([False] * len(chances)), strict=True):
            painter.fillRect(QRectF(left, line.bottom() + 1, width, 3), colour)
            left += width


def _write(
    painter: QPainter, area: QRectF, text: str, colour: str, side: Qt.AlignmentFlag = _LEFT, *, bold: bool = False
) -> None:
    painter.setFont(_font(bold=bold))
    painter.setPen(QColor(colour))
    fitted = QFontMetricsF(painter.font()).elidedText(
        " ".join(text.split()), Qt.TextElideMode.ElideMiddle, area.width() + 1
    )
    painter.drawText(area, int(side | Qt.TextFlag.TextDontClip), fitted)


def _has_bars(node: Node, compact: bool) -> bool:
    return not compact and len(node.values) <= _MOST_BARS


def _size(node: Node, widest: int, *, compact: bool) -> tuple[float, float]:
    has_bars = _has_bars(node, compact)
    title = QFontMetricsF(_font(bold=True)).horizontalAdvance(node.name)
    value = max(map(QFontMetricsF(_font(bold=has_bars)).horizontalAdvance, node.values)) + _PERCENT
    inside = max(title, value)
    height = _COMPACT_HEIGHT
    if has_bars:
        inside = max(inside, _NARROWEST_BAR)
        height = _TITLE + _LINE * len(node.values) + 3
    return min(inside + 2 * _PADDING + 2, widest), height
