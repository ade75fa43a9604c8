"""The top of the tree as a chart for a page."""

from functools import partial
from typing import TYPE_CHECKING

from bayesgui.present.blocks import Chart
from bayesgui.present.colours import Look
from bayesgui.present.tree.diagram import ROW, TEXT_SIZE, Card, Line, TextLine, TreeDiagram
from bayesgui.present.tree.story import Story

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_PAGE_WIDTH, _MARGIN = 700, 4
_MOST_ENDS = 16
_WIDEST_LEGIBLE = 990
_POINTS_PER_PIXEL = 0.75


def tree_charts(story: Story) -> list[Chart]:
    """None when the first question alone has more branches than a page can show."""
    if len(story.children(0)) > _MOST_ENDS + 4:
        return []
    diagram = TreeDiagram.fitting(story, _WIDEST_LEGIBLE, _MOST_ENDS * ROW)
    title = "The decision tree" if diagram.is_whole else "The top of the decision tree (+ marks more questions)"
    scale = min(1, _PAGE_WIDTH / (diagram.width + 2 * _MARGIN))
    return [Chart(title, partial(_draw, diagram), round((diagram.picture_height + 2 * _MARGIN) * scale))]


def _draw(diagram: TreeDiagram, figure: "Figure", look: Look) -> None:
    width, height = figure.get_size_inches() * 72 / _POINTS_PER_PIXEL
    scale = min(1, width / (diagram.width + 2 * _MARGIN), height / (diagram.picture_height + 2 * _MARGIN))
    figure.set_layout_engine("none")
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(xlim=(-_MARGIN, width / scale - _MARGIN), ylim=(height / scale - _MARGIN, -_MARGIN))
    axes.set_axis_off()
    for order, mark in enumerate(diagram.picture(look)):
        _add(axes, mark, scale * _POINTS_PER_PIXEL, order)


def _add(axes: "Axes", mark: Card | Line | TextLine, points: float, order: int) -> None:
    from matplotlib.patches import FancyBboxPatch

    match mark:
        case Card(x, y, width, height, fill, edge, radius):
            style = f"round,pad=0,rounding_size={radius}"
            axes.add_patch(
                FancyBboxPatch((x, y), width, height, style, fc=fill, ec=edge or "none", lw=points, zorder=order)
            )
        case Line():
            axes.plot(*zip(*mark.points, strict=True), color=mark.colour, lw=mark.width * points, zorder=order)
        case TextLine():
            _write(axes, mark, points, order)


def _write(axes: "Axes", words: TextLine, points: float, order: int) -> None:
    x, side = (words.x + words.width, "right") if words.right else (words.x, "left")
    weight = "bold" if words.bold else "normal"
    text = axes.text(x, words.y, words.text, size=TEXT_SIZE * points, weight=weight, color=words.colour, zorder=order)
    text.set(ha=side, va="center")
    room = words.width * points * axes.figure.dpi / 72
    kept = min(len(words.text), 60)
    while kept > 2 and text.get_window_extent().width > room:
        kept -= 2
        text.set_text(f"{words.text[: kept - kept // 2]}…{words.text[len(words.text) - kept // 2 :]}")
