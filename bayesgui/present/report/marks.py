"""What goes on a printed page: text, boxes and charts, gathered in strips. Lengths are in points."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import TypeAlias

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from bayesgui.present.blocks import Chart
from bayesgui.present.colours import LIGHT
from bayesgui.present.drawing import fonts

_LINE_SPACING = 1.42


@dataclass(frozen=True)
class Style:
    size: float
    colour: str = LIGHT.ink
    bold: bool = False
    fixed: bool = False
    """Every letter is equally wide."""

    def font_for(self, text: str) -> FontProperties:
        return _font(self.size, self.bold, self.fixed, text.isascii())

    def width(self, text: str) -> float:
        return self.size * sum(_advance(letter, self.bold, self.fixed) for letter in text)

    def advance(self, text: str) -> float:
        """Its exact width. That is slower to find, and is less than its `width` where letters join, as in Arabic."""
        return self.size * _advance(text, self.bold, self.fixed)

    def wrapped(self, text: str, width: float) -> list[str]:
        """Broken between words, or inside one that is too long for a line."""
        lines = []
        for paragraph in text.split("\n"):
            lines.append("")
            for word in re.findall(r" *[^ ]+", paragraph):
                for piece in self._pieces(word, width):
                    if lines[-1] and self.width(lines[-1] + piece) > width:
                        lines.append(piece.lstrip())
                    else:
                        lines[-1] += piece
        return lines

    def _pieces(self, word: str, width: float) -> list[str]:
        """A word that is too long for a line is broken at its no-break spaces, or failing that anywhere."""
        if self.width(word.strip()) <= width:
            return [word]
        parts = re.findall(r"\s*\S+", word)
        if len(parts) <= 1:
            return list(word)
        return [piece for part in parts for piece in self._pieces(part, width)]


@cache
def _font(size: float, bold: bool, fixed: bool, plain: bool) -> FontProperties:
    """Plain letters need no fonts to fall back on, and looking those up is most of the cost of setting text."""
    families = ["DejaVu Sans Mono", *fonts()] if fixed else list(fonts())
    return FontProperties(
        family=families[:1] if plain else families, size=size, weight="semibold" if bold else "normal"
    )


@lru_cache(maxsize=20_000)
def _advance(letters: str, bold: bool, fixed: bool) -> float:
    """How far they move the pen, which is more than their ink."""

    def inked(text: str) -> float:
        return float(
            text_to_path.get_text_width_height_descent(
                text, Style(8, bold=bold, fixed=fixed).font_for(text), ismath=False
            )[0]
        )

    return (inked(f"|{letters}|") - inked("||")) / 8


@dataclass(frozen=True)
class Text:
    x: float
    y: float
    """Of its baseline."""
    text: str
    style: Style


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    colour: str


@dataclass(frozen=True)
class Picture:
    x: float
    y: float
    width: float
    height: float
    chart: Chart


Mark: TypeAlias = Text | Box | Picture


def enlarged(mark: Mark, scale: float) -> Mark:
    """A chart gets more room, and keeps the size of its own words."""
    if isinstance(mark, Text):
        return Text(mark.x * scale, mark.y * scale, mark.text, replace(mark.style, size=mark.style.size * scale))
    return replace(mark, x=mark.x * scale, y=mark.y * scale, width=mark.width * scale, height=mark.height * scale)


@dataclass(frozen=True)
class Strip:
    """Marks that are never split between pages."""

    height: float
    marks: tuple[Mark, ...] = ()
    keeps_with_next: bool = False
    header: "Strip | None" = None
    """Repeated above it when it starts a page."""

    def moved(self, right: float, down: float) -> list[Mark]:
        return [replace(mark, x=mark.x + right, y=mark.y + down) for mark in self.marks]


def text_strips(text: str, style: Style, width: float, *, right: bool = False) -> list[Strip]:
    """One for each line."""
    lines = style.wrapped(re.sub(r"[\x00-\x09\x0b-\x1f\ud800-\udfff]", " ", text), width)
    marks = (Text(width - style.width(line) if right else 0, 1.06 * style.size, line, style) for line in lines)
    return [Strip(_LINE_SPACING * style.size, (mark,)) for mark in marks]


def stacked(strips: Iterable[Strip]) -> Strip:
    height, marks = 0.0, list[Mark]()
    for strip in strips:
        marks += strip.moved(0, height)
        height += strip.height
    return Strip(height, tuple(marks))
