"""Painting a tree's diagram, on the screen or into a picture."""

import math
from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QBuffer, QIODevice, QLineF, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen, QTransform
from PySide6.QtSvg import QSvgGenerator

from bayesgui.basics.arrays import Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import tick
from bayesgui.present.colours import LIGHT, Look
from bayesgui.present.tree.diagram import CARD_HEIGHT, TEXT_SIZE, Box, Diagram, Line, Mark, Words

_MARGIN = 16
_MOST_PIXELS, _LONGEST_SIDE = 60e6, 30_000


def paint_marks(painter: QPainter, marks: Iterable[Mark], font: QFont) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    fonts = {bold: _sized(font, bold) for bold in (False, True)}
    for mark in marks:
        tick()
        match mark:
            case Box(x, y, width, height, fill, edge, radius):
                painter.setPen(QPen(QColor(edge)) if edge else QPen(Qt.PenStyle.NoPen))
                painter.setBrush(QColor(fill))
                painter.drawRoundedRect(QRectF(x, y, width, height), radius, radius)
            case Line(points, colour, width):
                painter.setPen(QPen(QColor(colour), width))
                painter.drawPolyline([QPointF(*point) for point in points])
            case Words():
                _write(painter, mark, fonts[mark.bold])


def paint_overview(painter: QPainter, diagram: Diagram, nodes: Ints, view: QTransform, look: Look, chosen: int) -> None:
    """Too far out for words: each card is a dash in the colour of its prediction, and one dash does for a pixel."""
    left, middle = diagram.x * view.m11() + view.dx(), (diagram.y + CARD_HEIGHT / 2) * view.m22() + view.dy()
    width, height = diagram.card_width * view.m11() * 0.7, max(1.0, CARD_HEIGHT * view.m22())
    nodes = nodes[np.unique(diagram.x[nodes] + 1j * (middle[nodes] // 2), return_index=True)[1]]
    story, parents = diagram.story, diagram.story.tree.parents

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


def picture_bytes(diagram: Diagram, font: QFont, form: str) -> bytes:
    """All that is unfolded, as `png` or `svg`, on white."""
    width, height = diagram.width + 2 * _MARGIN, math.ceil(diagram.picture_height) + 2 * _MARGIN
    content = QBuffer()
    content.open(QIODevice.OpenModeFlag.WriteOnly)
    scale = 1.0 if form == "svg" else _png_scale(width, height)
    size = QSize(round(width * scale), round(height * scale))
    device = _svg_device(content, size) if form == "svg" else QImage(size, QImage.Format.Format_RGB32)
    with QPainter(device) as painter:
        painter.fillRect(0, 0, size.width(), size.height(), QColor(LIGHT.paper))
        painter.setTransform(QTransform(scale, 0, 0, scale, _MARGIN * scale, _MARGIN * scale))
        paint_marks(painter, diagram.picture(LIGHT), font)
    if isinstance(device, QImage):
        device.save(content, "PNG")  # type: ignore[call-overload]
    return bytes(content.data().data())


def _png_scale(width: float, height: float) -> float:
    scale = min(2, math.sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
    if scale < 0.75:
        raise Problem("This much of the tree is too large to read in a PNG.", "Fold some branches, or save it as SVG.")
    return scale


def _svg_device(content: QBuffer, size: QSize) -> QSvgGenerator:
    device = QSvgGenerator()
    device.setOutputDevice(content)
    device.setSize(size)
    device.setViewBox(QRect(0, 0, size.width(), size.height()))
    device.setTitle("Decision tree")
    return device


def _sized(font: QFont, bold: bool) -> QFont:
    sized = QFont(font)
    sized.setPixelSize(TEXT_SIZE)
    sized.setBold(bold)
    sized.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # So that words keep their width at any zoom.
    return sized


def _write(painter: QPainter, words: Words, font: QFont) -> None:
    metrics = QFontMetricsF(font)
    text = metrics.elidedText(words.text, Qt.TextElideMode.ElideMiddle, words.width)
    x = words.x + (words.width - metrics.horizontalAdvance(text) if words.right else 0)
    painter.setFont(font)
    painter.setPen(QColor(words.colour))
    painter.drawText(QPointF(x, words.y + metrics.capHeight() / 2), text)
