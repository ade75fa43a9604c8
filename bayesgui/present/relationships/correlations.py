"""Correlations and covariances as grids, a heat map and a sentence."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.short_names import ShortNames
from bayesgui.basics.wording import counted, listed
from bayesgui.present.blocks import Block, Cell, Chart, Grid, Paragraph
from bayesgui.present.colours import Look, blend
from bayesgui.workflow.studying.relationships import Correlations

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_RISING, _FALLING = "#2b7bba", "#8a5cb0"
_MOST_FIGURES = 20
_MOST_NAMED_TWICE = 12
_MOST_IN_A_SQUARE = 6
_LABELS_PER_INCH = 8.5
_MOST_TOLD_OF = 3


class _PairGrid(Grid):
    def __init__(self, title: str, found: Correlations, values: Floats, show: Callable[[float], str]) -> None:
        super().__init__(title, ["Column", *(column.name for column in found.columns)])
        self._moments = found.moments
        self._values = values
        self._show = show
        self._strengths = np.nan_to_num(found.moments.correlation)

    def __len__(self) -> int:
        return len(self._values)

    def cell(self, row: int, column: int) -> Cell:
        if column == 0:
            return Cell(self.headings[row + 1])
        pair = row, column - 1
        value = float(self._values[pair])
        strength = float(self._strengths[pair])
        shade = 0 if row == column - 1 else abs(strength)
        rows = counted(int(self._moments.rows[pair]), "row")
        tip = f"{self.headings[row + 1]} with {self.headings[column]}, from {rows}"
        return Cell(self._show(value), value, shade, _RISING if strength > 0 else _FALLING, tip=tip)


def correlation_grid(found: Correlations) -> Grid:
    return _PairGrid("Correlations", found, found.moments.correlation, lambda value: _fixed(value, 3))


def covariance_grid(found: Correlations) -> Grid:
    return _PairGrid("Covariances", found, found.moments.covariance, lambda value: Cell.number(value).text)


def means_grid(found: Correlations) -> Grid:
    moments = found.moments
    figures = zip(found.columns, np.diag(moments.rows), moments.means, moments.deviations, strict=True)
    rows = [
        [
            Cell(column.name),
            Cell.count(rows),
            Cell.number(mean, unit=column.unit),
            Cell.number(spread, unit=column.unit),
        ]
        for column, rows, mean, spread in figures
    ]
    return Grid("Means and spreads", ["Column", "Rows", "Mean", "Standard deviation"], rows)


def strongest_sentence(found: Correlations) -> str:
    correlation = found.moments.correlation
    names = [column.name for column in found.columns]
    if len(names) == 1:
        return f"{names[0]} is the only column of numbers, and a correlation needs two."
    strength = np.abs(np.nan_to_num(correlation)) * (found.moments.rows > 2)
    np.fill_diagonal(strength, 0)
    scale = "Correlations run from −1 (one falls as the other rises) through 0 (no straight-line link) to 1."
    outcome = found.outcome
    if outcome is not None and strength[outcome].any():
        closest = np.argsort(-strength[outcome], kind="stable")[:_MOST_TOLD_OF].tolist()
        others = [f"{names[at]} ({_fixed(correlation[outcome, at], 2)})" for at in closest if strength[outcome, at]]
        return f"{names[outcome]} goes most closely with {listed(others)}. {scale}"
    strength = np.triu(strength)
    best = (divmod(int(at), len(names)) for at in np.argsort(-strength, axis=None, kind="stable")[:_MOST_TOLD_OF])
    pairs = [f"{names[a]} with {names[b]} ({_fixed(correlation[a, b], 2)})" for a, b in best if strength[a, b]]
    return f"Strongest: {listed(pairs)}. {scale}" if pairs else scale


def heat_map(found: Correlations) -> Chart:
    values = found.moments.correlation
    names = [column.name for column in found.columns]

    def draw(figure: "Figure", look: Look) -> None:
        from matplotlib.colors import LinearSegmentedColormap

        ends = [blend(look.paper, _FALLING, 0.8), look.paper, blend(look.paper, _RISING, 0.8)]
        colours = LinearSegmentedColormap.from_list("", ends).with_extremes(bad=look.line)
        figure.set_layout_engine("compressed")
        axes = figure.subplots()
        is_small = len(names) <= _MOST_IN_A_SQUARE
        image = axes.imshow(
            values, cmap=colours, vmin=-1, vmax=1, aspect=1 if is_small else "auto", interpolation="nearest"
        )
        _label(axes, names, lines=int(figure.get_figheight() * _LABELS_PER_INCH))
        axes.tick_params(length=0, labelcolor=look.ink)
        axes.spines[:].set_visible(False)
        figure.colorbar(image, ticks=[-1, -0.5, 0, 0.5, 1], fraction=0.03, pad=0.02).outline.set_visible(False)
        for (down, across), value in np.ndenumerate(values) if len(names) <= _MOST_FIGURES else ():
            text = _fixed(float(value), 2)
            axes.text(across, down, text, ha="center", va="center", size=11 if is_small else 8, in_layout=False)

    return Chart("Heat map of correlations", draw, height=min(200 + 24 * len(names), 760))


def _label(axes: "Axes", names: list[str], lines: int) -> None:
    """Many columns are numbered, since their names along the bottom would leave no room for the map."""
    short = ShortNames(names)
    if len(names) <= _MOST_NAMED_TWICE:
        ticks = range(len(names))
        labels = list(map(short.cut, names))
        axes.set_xticks(ticks, labels, rotation=35, ha="right", rotation_mode="anchor")
        axes.set_yticks(ticks, labels)
    else:
        ticks = range(0, len(names), math.ceil(len(names) / max(lines, 1)))
        axes.set_xticks(ticks, [f"[{at + 1}]" for at in ticks], size=7)
        axes.set_yticks(ticks, [f"{short.cut(names[at], 44)} [{at + 1}]" for at in ticks], size=7.5)


def pair_sentence(found: Correlations, down: int, across: int) -> str:
    pair = f"{found.columns[down].name} with {found.columns[across].name}"
    value = _fixed(float(found.moments.correlation[down, across]), 2) or "no correlation can be worked out"
    return f"{pair}: {value}, from {counted(int(found.moments.rows[down, across]), 'row')}."


def correlation_blocks(found: Correlations) -> list[Block]:
    return [Paragraph(strongest_sentence(found)), means_grid(found), correlation_grid(found), covariance_grid(found)]


def _fixed(value: float, decimals: int) -> str:
    return "" if math.isnan(value) else f"{value:z.{decimals}f}"
