"""Painting a tree's diagram, on the screen or into a picture."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTransform

from bayesgui.basics.arrays import Ints
from bayesgui.basics.progress import tick
from bayesgui.gui.widgets.painted import diagram_font, painted_file
from bayesgui.present.colours import LIGHT, Look
from bayesgui.present.tree.diagram import CARD_HEIGHT, TEXT_SIZE, Card, Line, Mark, TextLine, TreeDiagram

_MARGIN = 16


def paint_marks(painter: QPainter, marks: Iterable[Mark]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    fonts = {bold: diagram_font(TEXT_SIZE, bold=bold) for bold in (False, True)}
    for mark in marks:
        tick()
        match mark:
            case Card(x, y, width, height, fill, edge, radius):
                painter.setPen(QPen(QColor(edge)) if edge else QPen(Qt.PenStyle.NoPen))
                painter.setBrush(QColor(fill))
                painter.drawRoundedRect(QRectF(x, y, width, height), radius, radius)
            case Line(points, colour, width):
                painter.setPen(QPen(QColor(colour), width))
                painter.drawPolyline([QPointF(*point) for point in points])
            case TextLine():
                _write(painter, mark, fonts[mark.bold])


def paint_overview(
    painter: QPainter, diagram: TreeDiagram, nodes: Ints, view: QTransform, look: Look, chosen: int
) -> None:
    """Too far out for words: each card is a dash in the colour of its prediction, and one dash does for a pixel."""
    left = diagram.x * view.m11() + view.dx()
    middle = (diagram.y + CARD_HEIGHT / 2) * view.m22() + view.dy()
    width = diagram.card_width * view.m11() * 0.7
    height = max(1.0, CARD_HEIGHT * view.m22())
    nodes = nodes[np.unique(diagram.x[nodes] + 1j * (middle[nodes] // 2), return_index=True)[1]]
    story = diagram.story
    parents = diagram.story.tree.parents

    def links(to: Ints) -> list[QLineF]:
        ends = left[parents[to]] + width, middle[parents[to]], left[to], middle[to]
        return [QLineF(*line) for line in np.column_stack(ends)[to > 0].tolist()]

    painter.setPen(QColor(look.line))
    painter.drawLines(links(nodes))
    colours = [QColor(colour) for colour in story.colours]
    for x, y, code in zip(left[nodes].tolist(), middle[nodes].tolist(), story.predicted[nodes].tolist(), strict=True):
        painter.fillRect(QRectF(x, y - height / 2, width, height), colours[code])
    painter.setPen(QPen(QColor(look.ink), 2))
    painter.drawLines(links(np.array(story.path(chosen))))
    painter.drawRect(QRectF(left[chosen] - 1, middle[chosen] - height / 2 - 1, width + 2, height + 2))


def picture_bytes(diagram: TreeDiagram, form: str) -> bytes:
    """All that is unfolded."""
    area = QRectF(0, 0, diagram.width, diagram.picture_height).adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
    return painted_file(form, "Decision tree", area, lambda painter: paint_marks(painter, diagram.picture(LIGHT)))


def _write(painter: QPainter, words: TextLine, font: QFont) -> None:
    metrics = QFontMetricsF(font)
    text = metrics.elidedText(words.text, Qt.TextElideMode.ElideMiddle, words.width)
    x = words.x + (words.width - metrics.horizontalAdvance(text) if words.right else 0)
    painter.setFont(font)
    painter.setPen(QColor(words.colour))
    painter.drawText(QPointF(x, words.y + metrics.capHeight() / 2), text)
