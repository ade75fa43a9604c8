"""Diagrams that paint themselves, as picture files."""

import math
from collections.abc import Callable

from PySide6.QtCore import QBuffer, QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator

from bayesgui.basics.problem import Problem
from bayesgui.present.colours import LIGHT

_MOST_PIXELS = 60e6
_LONGEST_SIDE = 30_000
_LEAST_LEGIBLE = 0.75
_TITLE_PIXELS = 16


def painted_file(form: str, title: str, area: QRectF, paint: Callable[[QPainter], None]) -> bytes:
    """The area under its title, as `png` or `svg`, on white for printing."""
    title_font = diagram_font(_TITLE_PIXELS, bold=True)
    area = area.adjusted(0, -2 * _TITLE_PIXELS, 0, 0)
    area.setWidth(max(area.width(), QFontMetricsF(title_font).horizontalAdvance(title) + 2 * _TITLE_PIXELS))
    scale = 1.0 if form == "svg" else _png_scale(area.width(), area.height())
    file = QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    page = QRectF(QPointF(), (area.size() * scale).toSize())
    device: QSvgGenerator | QImage
    if form == "svg":
        device = QSvgGenerator()
        device.setOutputDevice(file)
        device.setSize(page.size().toSize())
        device.setViewBox(page)
        device.setTitle(title)
    else:
        device = QImage(page.size().toSize(), QImage.Format.Format_RGB32)
    with QPainter(device) as painter:
        painter.fillRect(page, LIGHT.paper)
        painter.scale(scale, scale)
        painter.translate(-area.topLeft())
        painter.setFont(title_font)
        painter.setPen(LIGHT.ink)
        painter.drawText(area.topLeft() + QPointF(_TITLE_PIXELS, 1.6 * _TITLE_PIXELS), title)
        paint(painter)
    if isinstance(device, QImage):
        QImageWriter(file, b"png").write(device)
    return bytes(file.data().data())


def diagram_font(pixels: int, *, bold: bool) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # So that words keep their width at any zoom.
    return font


def _png_scale(width: float, height: float) -> float:
    scale = min(2.5, math.sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
    if scale < _LEAST_LEGIBLE:
        raise Problem("This diagram is too large to read in a PNG.", "Show less of it, or save it as SVG.")
    return scale
