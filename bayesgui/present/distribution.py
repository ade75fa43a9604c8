"""One column's values split by outcome: its bars, its bands and its categories."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.wording import listed, number
from bayesgui.prepare.bands import Bands
from bayesgui.prepare.choices import Grouping
from bayesgui.prepare.examples import Attribute
from bayesgui.prepare.outcome import Outcome
from bayesgui.present.blocks import Cell, Chart, Grid, colours_of
from bayesgui.present.colours import NEUTRAL, Look
from bayesgui.tables.column import Column

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_BARS = 40
_MOST_CATEGORIES = 12
_MOST_IN_LEGEND = 12


def histogram(column: Column, counts: Floats, outcome: Outcome | None, cuts: Sequence[float] = ()) -> Chart:
    """`counts` is level by class, as in a Profile."""
    shown = Attribute(name=column.name, unit=column.unit, is_date=column.kind == "date")

    def draw(figure: "Figure", look: Look) -> None:
        edges, axes = _edges(column.levels), figure.add_subplot()
        bars = np.zeros((len(edges) - 1, counts.shape[1]))
        np.add.at(bars, np.searchsorted(edges[1:-1], column.levels, side="right"), counts)
        tops = bars.cumsum(axis=1)
        handles = [
            axes.stairs(tops[:, at], edges, baseline=tops[:, at] - bars[:, at], fill=True, color=colour, linewidth=0)
            for at, colour in enumerate(_colours(outcome))
        ]
        axes.vlines(edges, 0, tops.max(), color=look.paper, linewidth=1.2)
        for cut in cuts:
            axes.axvline(cut, color=look.ink, linewidth=1.2)
        margin = (edges[-1] - edges[0]) * 0.02
        axes.set(xlim=(edges[0] - margin, edges[-1] + margin), ylim=(0, tops.max() * 1.2), ylabel="Rows")
        axes.locator_params(axis="y", integer=True, nbins=4)
        axes.locator_params(axis="x", integer=not (column.levels % 1).any(), nbins=5 if shown.is_date else 9)
        axes.xaxis.set_major_formatter(lambda value, _: shown.show(value))
        _legend(axes, handles, outcome, counts)

    return Chart(column.name, draw)


def category_bars(name: str, grouping: Grouping, counts: Floats, outcome: Outcome | None) -> Chart:
    """`counts` is group by class."""

    def draw(figure: "Figure", look: Look) -> None:
        from bayesgui.present.drawing import shortened

        kept = np.sort(np.argsort(-counts.sum(axis=1), kind="stable")[:_MOST_CATEGORIES])
        axes, places, bars = figure.add_subplot(), np.arange(len(kept)), counts[kept]
        starts = bars.cumsum(axis=1) - bars
        handles = [
            axes.barh(places, bars[:, at], 0.7, starts[:, at], color=colour)
            for at, colour in enumerate(_colours(outcome))
        ]
        axes.set_yticks(places, [shortened(grouping.groups[at].name) for at in kept])
        spare = max(0, 4 - len(kept)) / 2
        note = f" (the {len(kept)} commonest of {len(counts):,} categories)" if len(kept) < len(counts) else ""
        axes.set(ylim=(len(kept) - 0.4 + spare, -0.6 - spare), xlabel=f"Rows{note}")
        axes.locator_params(axis="x", integer=True)
        axes.tick_params(axis="y", length=0, labelcolor=look.ink)
        _legend(axes, handles, outcome, counts)

    return Chart(name, draw)


def group_counts(column: Column, grouping: Grouping, counts: Floats) -> Floats:
    """From value by class to group by class."""
    group_of = {member: at for at, group in enumerate(grouping.groups) for member in group.members}
    return _summed(counts, [group_of[value] for value in column.values], len(grouping.groups))


def bands_grid(column: Column, bands: Bands, counts: Floats, outcome: Outcome | None) -> Grid:
    table = _summed(counts, bands.codes(column.levels).tolist(), len(bands.names))
    return _counts_grid(
        ("Name", "Range"), list(zip(bands.names, bands.ranges(column.unit), strict=True)), table, outcome
    )


def groups_grid(grouping: Grouping, counts: Floats, outcome: Outcome | None) -> Grid:
    names = [(group.name, listed(group.members)) for group in grouping.groups]
    return _counts_grid(("Category", "In the sheet"), names, counts, outcome)


def cuts_text(cuts: Sequence[float]) -> str:
    return ", ".join(number(cut, digits=12) for cut in cuts)


def _counts_grid(
    headings: tuple[str, str], names: list[tuple[str, str]], table: Floats, outcome: Outcome | None
) -> Grid:
    rows: list[list[Cell | str]] = [
        [*pair, Cell.count(total)] for pair, total in zip(names, table.sum(axis=1), strict=True)
    ]
    if outcome is None:
        return Grid("", (*headings, "Rows"), rows)
    colour = colours_of(outcome)[outcome.catch[0]]
    for row, caught, known in zip(rows, table[:, :-1] @ outcome.is_caught, table[:, :-1].sum(axis=1), strict=True):
        row.append(Cell.share(caught / known if known else math.nan, colour=colour))
    return Grid("", (*headings, "Rows", outcome.catch_name), rows)


def _summed(counts: Floats, line_of: Sequence[int], lines: int) -> Floats:
    table = np.zeros((lines, counts.shape[1]))
    np.add.at(table, np.asarray(line_of, dtype=np.intp), counts)
    return table


def _edges(levels: Floats) -> Floats:
    """Round edges. Whole numbers that are few enough get a bar each."""
    from matplotlib.ticker import MaxNLocator

    low, high, whole = float(levels[0]), float(levels[-1]), not (levels % 1).any()
    if low == high or (whole and high - low <= _MOST_BARS):
        return np.arange(low - 0.5, high + 1)
    return np.asarray(MaxNLocator(_MOST_BARS, steps=[1, 2, 5, 10], integer=whole).tick_values(low, high))


def _colours(outcome: Outcome | None) -> tuple[str, ...]:
    return (*(colours_of(outcome) if outcome else ()), NEUTRAL)


def _legend(axes: "Axes", handles: Sequence[Any], outcome: Outcome | None, counts: Floats) -> None:
    from bayesgui.present.drawing import shortened

    if outcome and len(outcome.classes) <= _MOST_IN_LEGEND:
        names = [shortened(name, 16) for name in outcome.classes] + ["No outcome"] * bool(counts[:, -1].any())
        axes.figure.legend(
            handles[: len(names)], names, loc="outside upper right", ncols=5, handlelength=1, columnspacing=1
        )
