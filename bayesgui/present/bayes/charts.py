"""Bars, curves and ovals, in the colours of the results."""

from collections.abc import Sequence
from textwrap import wrap
from typing import TYPE_CHECKING

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.short_names import ShortNames
from bayesgui.basics.wording import percent, shortened
from bayesgui.prepare.examples import Attribute
from bayesgui.present.bayes.table import TableLabels
from bayesgui.present.colours import Look

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure

_MOST_ABOVE, _MOST_IN_LEGEND = 5, 12
_MOST_LABELLED_BARS = 24
_LETTERS_ACROSS = 80
# The ellipse of this many standard deviations holds 80% of a two-dimensional normal.
_OVAL_RADIUS = 1.794


def draw_bars(
    labels: TableLabels,
    values: Sequence[str],
    shares: Floats,
    caption: str,
    stacked: bool,
    figure: "Figure",
    look: Look,
) -> None:
    """`shares` run class by value."""
    axes = figure.add_subplot()
    places = np.arange(len(values))
    width = 0.8 / len(shares)
    keys: list[Artist] = []
    for index, (own, colour) in enumerate(zip(shares, labels.colours, strict=True)):
        if stacked:
            bars = axes.bar(places, own, 0.6, bottom=shares[:index].sum(axis=0), color=colour)
        else:
            bars = axes.bar(places - 0.4 + width * (index + 0.5), own, width * 0.92, color=colour)
            if shares.size <= _MOST_LABELLED_BARS:
                axes.bar_label(bars, list(map(percent, own)), padding=2, color=look.muted, fontsize=8)
        keys += bars[:1]
    letters = max(8, _LETTERS_ACROSS // max(1, len(values)))
    names = ShortNames(values)
    ticks = ["\n".join(wrap(names.cut(value, 2 * letters), letters)) for value in values]
    axes.set_xticks(places, ticks, fontsize=9 if len(values) < 9 else 8)
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.set_xlabel(caption)
    axes.set_ylabel(f"Share of {labels.noun.plural}" if stacked else "Likelihood")
    axes.margins(y=0 if stacked else 0.08)
    axes.grid(axis="y")
    _legend(figure, labels, keys)


def draw_lines(
    labels: TableLabels, along: Floats, heights: Floats, are_chances: bool, figure: "Figure", look: Look
) -> None:
    """`heights` run class by point."""
    axes, keys = figure.add_subplot(), []
    for own, colour in zip(heights, labels.colours, strict=True):
        keys += axes.plot(along, own, color=colour, linewidth=2)
        if not are_chances:
            axes.fill_between(along, own, color=colour, alpha=_wash(labels), linewidth=0)
    axes.margins(x=0)
    axes.set_ylim(0, 1.02 if are_chances else None)
    axes.set_ylabel("Chance" if are_chances else "Likelihood")
    if are_chances:
        axes.yaxis.set_major_formatter("{x:.0%}")
    axes.grid(axis="y")
    _measure(axes.xaxis, labels.attribute)
    _legend(figure, labels, keys)


def draw_ovals(
    labels: TableLabels, upward: Attribute, means: Floats, covariances: Floats, figure: "Figure", look: Look
) -> None:
    """For each class, the mean of two numbers and their 2 by 2 covariances."""
    axes = figure.add_subplot()
    keys = []
    angles = np.linspace(0, 2 * np.pi, 120)
    circle = _OVAL_RADIUS * np.array([np.cos(angles), np.sin(angles)])
    for mean, covariance, colour in zip(means, covariances, labels.colours, strict=True):
        oval = mean[:, None] + np.linalg.cholesky(covariance) @ circle
        axes.fill(*oval, color=colour, alpha=_wash(labels), linewidth=0)
        axes.plot(*mean, "o", color=colour, markersize=4)
        keys += axes.plot(*oval, color=colour, linewidth=2)
    axes.grid()
    _measure(axes.xaxis, labels.attribute)
    _measure(axes.yaxis, upward)
    _legend(figure, labels, keys)


def _measure(axis: "Axis", attribute: Attribute) -> None:
    axis.set_label_text(shortened(attribute.name, 40))
    axis.set_major_formatter(lambda value, _: attribute.show(round(value, 12)))


def _legend(figure: "Figure", labels: TableLabels, keys: Sequence["Artist"]) -> None:
    names = list(map(shortened, labels.classes))
    if 0 < len(keys) <= _MOST_ABOVE and sum(map(len, names)) < 50:
        figure.legend(keys, names, loc="outside upper right", ncols=len(keys))
    elif 0 < len(keys) <= _MOST_IN_LEGEND:
        figure.legend(keys, names, loc="outside right upper", labelspacing=0.15, handlelength=1, fontsize=8)


def _wash(labels: TableLabels) -> float:
    """Paler with more classes, or the overlap would turn to mud."""
    return 0.28 / len(labels.classes)
