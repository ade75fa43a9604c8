"""One column's values split by outcome: its bars, its bands and its categories."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from bayesgui.basics.arrays import Floats, Ints, ratio
from bayesgui.basics.row_noun import RowNoun
from bayesgui.basics.wording import listed, number, shortened
from bayesgui.prepare.bands import Bands
from bayesgui.prepare.choices import Grouping
from bayesgui.prepare.examples import Attribute
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.present.blocks import Cell, Chart, Grid, colours_of
from bayesgui.present.colours import NEUTRAL, Look, class_colours
from bayesgui.present.gauge import Gauge
from bayesgui.stats.cuts import band_of
from bayesgui.tables.column import Column

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_BARS = 40
_HISTOGRAM_WIDTH = 9
"""In bars of absences."""
_MOST_CATEGORIES = 12
_MOST_STEPS_DOWN = 5
_MOST_IN_LEGEND = 12
_LINE_INCHES, _LETTER_INCHES = 0.2, 0.075
LEAST_CHART_HEIGHT = 150


def histogram(
    column: Column,
    counts: Floats,
    outcome: Outcome | None,
    cuts: Sequence[float] = (),
    absences: Mapping[str, Floats] | None = None,
    noun: RowNoun = RowNoun.ROW,
) -> Chart:
    """`counts` is level by class, as in a Profile. Absences have bars at the side, on a scale of their own."""
    shown = Attribute(name=column.name, unit=column.unit, is_date=column.kind == "date")

    def draw(figure: "Figure", look: Look) -> None:
        edges = _edges(column.levels)
        if absences:
            axes, side = figure.subplots(1, 2, width_ratios=(_HISTOGRAM_WIDTH, len(absences)))
            _draw_absences(figure, side, absences, outcome)
        else:
            axes = figure.add_subplot()
        bar_of_level = band_of(edges[1:-1], column.levels)
        bars, colours, names = _series(figure, _summed(counts, bar_of_level, len(edges) - 1), outcome)
        tops = bars.cumsum(axis=1)
        handles = [
            axes.stairs(tops[:, at], edges, baseline=tops[:, at] - bars[:, at], fill=True, color=colour, linewidth=0)
            for at, colour in enumerate(colours)
        ]
        axes.vlines(edges, 0, tops.max(), color=look.paper, linewidth=1.2)
        for cut in cuts:
            axes.axvline(cut, color=look.ink, linewidth=1.2)
        margin = (edges[-1] - edges[0]) * 0.02
        axes.set(xlim=(edges[0] - margin, edges[-1] + margin), ylim=(0, tops.max() * 1.2), ylabel=noun.heading)
        axes.locator_params(axis="y", integer=True, nbins=4)
        axes.locator_params(axis="x", integer=not (column.levels % 1).any(), nbins=5 if shown.is_date else 9)
        axes.xaxis.set_major_formatter(lambda value, _: shown.show(value))
        _legend(figure, handles, names)

    return Chart(column.name, draw)


def _draw_absences(figure: "Figure", axes: "Axes", absences: Mapping[str, Floats], outcome: Outcome | None) -> None:
    bars, colours, _ = _series(figure, np.array(list(absences.values())), outcome)
    _stacked(axes, bars, colours)
    axes.set_xticks(range(len(bars)), [shortened(name, 9) for name in absences])


def _stacked(axes: "Axes", bars: Floats, colours: Sequence[str]) -> list[Any]:
    """Upright bars, from bar by series. Gives each series' handle for a legend."""
    places = np.arange(len(bars))
    bottoms = bars.cumsum(axis=1) - bars
    axes.set(xlim=(-0.6, len(bars) - 0.4), ylim=(0, bars.sum(axis=1).max() * 1.2))
    axes.locator_params(axis="y", integer=True, nbins=4)
    return [axes.bar(places, bars[:, at], 0.7, bottoms[:, at], color=colour) for at, colour in enumerate(colours)]


def category_bars(
    name: str,
    grouping: Grouping,
    counts: Floats,
    outcome: Outcome | None,
    absences: Mapping[str, Floats] | None = None,
    noun: RowNoun = RowNoun.ROW,
) -> Chart:
    """`counts` is group by class. Absences follow the groups."""
    labels = [*(group.name for group in grouping.groups), *(absences or ())]
    counts = np.vstack([counts, *(absences or {}).values()])
    if grouping.ordered and _MOST_STEPS_DOWN < len(labels) <= _MOST_BARS:
        return _step_bars(name, labels, counts, outcome, noun)

    def draw(figure: "Figure", look: Look) -> None:
        every_bar, colours, names = _series(figure, counts, outcome)
        lines = int(figure.get_figheight() / _LINE_INCHES) - 2 - _legend_lines(figure, names)
        kept = np.sort(np.argsort(-counts.sum(axis=1), kind="stable")[: min(max(lines, 3), _MOST_CATEGORIES)])
        axes = figure.add_subplot()
        places = np.arange(len(kept))
        bars = every_bar[kept]
        starts = bars.cumsum(axis=1) - bars
        handles = [
            axes.barh(places, bars[:, at], 0.7, starts[:, at], color=colour) for at, colour in enumerate(colours)
        ]
        axes.set_yticks(places, [shortened(labels[at]) for at in kept])
        spare = max(0, 4 - len(kept)) / 2
        note = f" (the {len(kept)} commonest of {len(counts):,} categories)" if len(kept) < len(counts) else ""
        axes.set(ylim=(len(kept) - 0.4 + spare, -0.6 - spare), xlabel=f"{noun.heading}{note}")
        axes.locator_params(axis="x", integer=True)
        axes.tick_params(axis="y", length=0, labelcolor=look.ink)
        _legend(figure, handles, names)

    return Chart(name, draw)


def _step_bars(name: str, labels: Sequence[str], counts: Floats, outcome: Outcome | None, noun: RowNoun) -> Chart:
    """Grades stand side by side, where there is room for every one."""

    def draw(figure: "Figure", look: Look) -> None:
        axes = figure.add_subplot()
        bars, colours, names = _series(figure, counts, outcome)
        handles = _stacked(axes, bars, colours)
        letters = int(figure.get_figwidth() / len(labels) / _LETTER_INCHES)
        is_crowded = max(map(len, labels)) > letters
        shown = [shortened(label, 14) for label in labels] if is_crowded else labels
        axes.set_xticks(range(len(labels)), shown, color=look.ink, rotation=90 if is_crowded else 0)
        axes.set(ylabel=noun.heading)
        _legend(figure, handles, names)

    return Chart(name, draw)


def group_counts(column: Column, grouping: Grouping, counts: Floats) -> Floats:
    """From value by class to group by class."""
    group_of = {member: at for at, group in enumerate(grouping.groups) for member in group.members}
    return _summed(counts, np.array([group_of[value] for value in column.values]), len(grouping.groups))


def bands_grid(column: Column, bands: Bands, counts: Floats, outcome: Outcome | None, noun: RowNoun) -> Grid:
    table = _summed(counts, bands.codes(column.levels), len(bands.names))
    return _counts_grid(
        ("Name", "Range"), list(zip(bands.names, bands.ranges(column.unit), strict=True)), table, outcome, noun
    )


def groups_grid(grouping: Grouping, counts: Floats, outcome: Outcome | None, noun: RowNoun) -> Grid:
    names = [(group.name, listed(group.members)) for group in grouping.groups]
    return _counts_grid(("Category", "In the sheet"), names, counts, outcome, noun)


def cut_shift(column: Column, bands: Bands) -> float:
    """From a whole number to the side of its bar where a cut at that number falls; 0 where bars are wider."""
    return (-0.5 if bands.equal_goes_up else 0.5) if _has_a_bar_each(column.levels) else 0.0


def cuts_text(cuts: Sequence[float]) -> str:
    return ", ".join(number(cut, digits=12) for cut in cuts)


def _counts_grid(
    headings: tuple[str, str], names: list[tuple[str, str]], table: Floats, outcome: Outcome | None, noun: RowNoun
) -> Grid:
    rows: list[list[Cell | str]] = [
        [*pair, Cell.count(total)] for pair, total in zip(names, table.sum(axis=1), strict=True)
    ]
    if outcome is None:
        return Grid("", (*headings, noun.heading), rows)
    gauge, known = Gauge(outcome), table[:, :-1]
    readings = gauge.read(ratio(known, known.sum(axis=1, keepdims=True), math.nan))
    for row, reading in zip(rows, readings.tolist(), strict=True):
        row.append(gauge.cell(reading))
    heading = f"Average {outcome.name}" if outcome.predicts_mark else outcome.focus_name
    return Grid("", (*headings, noun.heading, heading), rows)


def _summed(counts: Floats, line_of: Ints, lines: int) -> Floats:
    return np.column_stack([np.bincount(line_of, one_class, lines) for one_class in counts.T])


def _has_a_bar_each(levels: Floats) -> bool:
    return len(levels) == 1 or bool(levels[-1] - levels[0] <= _MOST_BARS and not (levels % 1).any())


def _edges(levels: Floats) -> Floats:
    """Round edges. Whole numbers that are few enough get a bar each."""
    from matplotlib.ticker import MaxNLocator

    low = float(levels[0])
    high = float(levels[-1])
    whole = not (levels % 1).any()
    if _has_a_bar_each(levels):
        return np.arange(low - 0.5, high + 1)
    return np.asarray(MaxNLocator(_MOST_BARS, steps=[1, 2, 5, 10], integer=whole).tick_values(low, high))


def _series(figure: "Figure", counts: Floats, outcome: Outcome | None) -> tuple[Floats, Sequence[str], list[str]]:
    """Counts, colours and names. With more results than a legend has room for, all but those to catch go together.

    Ordered results all stay, since their colours run in order: the legend then names only some.
    """
    if outcome is None:
        return counts, [NEUTRAL], []
    colours = colours_of(outcome)
    unknown = ["No outcome"] * bool(counts[:, -1].any())
    names = [shortened(name, 16) for name in outcome.classes] + unknown
    room = max(1.0, figure.get_figheight() / _LINE_INCHES / 5)
    if len(outcome.classes) < 3 or (len(outcome.classes) <= _MOST_IN_LEGEND and _legend_lines(figure, names) <= room):
        return counts, (*colours, NEUTRAL), names
    if outcome.scale:
        last = len(outcome.classes) - 1
        named = {0, last // 2, last, last + 1}
        return counts, (*colours, NEUTRAL), [name if at in named else "" for at, name in enumerate(names)]
    together = _summed(counts.T, np.append(np.where(outcome.in_focus, 0, 1), 2), 3).T
    return (
        together,
        (*class_colours([True, False]), NEUTRAL),
        [shortened(outcome.focus_name), "Other results", *unknown],
    )


def _legend_lines(figure: "Figure", names: Sequence[str]) -> int:
    entry = (max(map(len, names), default=0) + 5) * _LETTER_INCHES
    return math.ceil(len(list(filter(None, names))) / max(1, figure.get_figwidth() // entry))


def _legend(figure: "Figure", handles: Sequence[Any], names: Sequence[str]) -> None:
    entries = [(handle, name) for handle, name in zip(handles, names, strict=False) if name]
    if entries:
        across = math.ceil(len(entries) / _legend_lines(figure, names))
        shown, labels = zip(*entries, strict=True)
        figure.legend(shown, labels, loc="outside upper right", ncols=across, handlelength=1, columnspacing=1)
