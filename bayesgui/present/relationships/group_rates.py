"""Rates by group, as a sentence, a chart and a table."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from bayesgui.basics.arrays import Floats, Ints, ratio
from bayesgui.basics.short_names import ShortNames
from bayesgui.basics.wording import counted, number, percent
from bayesgui.present.blocks import Cell, Chart, Grid, colours_of
from bayesgui.present.colours import Look
from bayesgui.workflow.studying.group_rates import GroupRates

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FEWEST_TO_MENTION = 10
_MOST_BARS = 22
_FEWEST_BAR_PLACES = 6
_MOST_RESULTS_SHOWN = 5


@dataclass(frozen=True)
class GroupMeasure:
    """What is compared between the groups."""

    name: str
    counted: tuple[int, ...] = ()
    """The results whose share it is. With none, it is the average."""


def measures_of(found: GroupRates) -> list[GroupMeasure]:
    """The likeliest to be wanted comes first."""
    measures = [GroupMeasure(value, (code,)) for code, value in enumerate(found.results.values)]
    if found.marks is not None:
        return [GroupMeasure("Average"), *measures]
    if found.outcome:
        focus = GroupMeasure(found.outcome.focus_name, found.outcome.focus)
        return [focus, *(one for one in measures if one.counted != focus.counted)]
    return measures


@dataclass(frozen=True, eq=False)
class RatesByGroup:
    found: GroupRates
    measure: GroupMeasure

    @property
    def figures(self) -> Floats:
        return self.found.rates(self.measure.counted) if self.measure.counted else self.found.averages

    @property
    def overall(self) -> float:
        return float(np.average(np.nan_to_num(self.figures), weights=self.found.sizes))

    @property
    def order(self) -> Ints:
        """The groups that have rows: in their own order if they have one, or else highest first."""
        groups = np.flatnonzero(self.found.sizes)
        if self.found.groups.ordered:
            return groups
        return groups[np.argsort(-self.figures[groups], kind="stable")]

    @property
    def heading(self) -> str:
        if self.measure.counted:
            return f"{self.found.results.name}: {self.measure.name}"
        return f"Average {self.found.results.name}"

    def text(self, figure: float) -> str:
        return percent(figure) if self.measure.counted else number(figure, digits=3)

    def sentence(self) -> str:
        """Small groups reach extremes by luck, so they are passed over when two larger ones remain."""
        found, figures = self.found, self.figures
        overall = f"{found.results.name} averages {self.text(self.overall)}."
        if self.measure.counted:
            overall = (
                f"{found.results.name} is {self.measure.name} for {self.text(self.overall)} of {found.row_noun.plural}."
            )
        large = np.flatnonzero(found.sizes >= _FEWEST_TO_MENTION)
        groups = large if len(large) > 1 else self.order
        lowest = groups[figures[groups].argmin()]
        highest = groups[figures[groups].argmax()]
        if self.text(figures[lowest]) == self.text(figures[highest]):
            return f"{overall} It hardly differs by {found.groups.name}."
        return (
            f"{overall} It is highest where {found.groups.name} is {self._group(highest)}, "
            f"and lowest where it is {self._group(lowest)}."
        )

    @property
    def columns(self) -> list[GroupMeasure]:
        """Those of the grid, after the group and its size. Many results would crowd out the one that was asked for."""
        measures = measures_of(self.found)
        if len(measures) > _MOST_RESULTS_SHOWN or not self.measure.counted:
            return [self.measure]
        return [self.measure, *(one for one in measures if one != self.measure)]

    def grid(self) -> Grid:
        """A line for each group of `order`, and then one for all of them."""
        found = self.found
        lines = [[Cell(found.groups.values[group]), Cell.count(found.sizes[group])] for group in self.order]
        lines.append([Cell("All", strong=True), Cell.count(found.sizes.sum(), strong=True)])
        for measure in self.columns:
            for line, cell in zip(lines, replace(self, measure=measure)._cells(self.order), strict=True):
                line.append(cell)
        return Grid(
            self.title,
            [found.groups.name, found.row_noun.heading, *(one.name for one in self.columns)],
            lines,
        )

    @property
    def title(self) -> str:
        return f"{self.heading}, by {self.found.groups.name}"

    def chart(self) -> Chart:
        return Chart(self.title, self._draw)

    @property
    def _colour(self) -> str:
        outcome = self.found.outcome
        return colours_of(outcome)[self.measure.counted[0]] if outcome else ""

    def _group(self, group: int) -> str:
        rows = counted(self.found.sizes[group], self.found.row_noun)
        return f"{self.found.groups.values[group]} ({self.text(self.figures[group])}, from {rows})"

    def _cells(self, groups: Ints) -> list[Cell]:
        figures = np.append(self.figures[groups], self.overall)
        if not self.measure.counted:
            shades = ratio(figures - figures.min(), 2 * np.ptp(figures))
            return [Cell(self.text(figure), figure, shade) for figure, shade in zip(figures, shades, strict=True)]
        sizes = np.append(self.found.sizes[groups], self.found.sizes.sum())
        return [
            replace(
                Cell.share(share, colour=self._colour),
                tip=f"{round(share * size):,} of {counted(size, self.found.row_noun)}",
            )
            for share, size in zip(figures.tolist(), sizes.tolist(), strict=True)
        ]

    def _draw(self, figure: "Figure", look: Look) -> None:
        order, sizes = self.order, self.found.sizes
        largest = np.sort(np.argsort(-sizes[order], kind="stable")[:_MOST_BARS])
        groups = order[largest]
        values = self.found.groups.values
        names = ShortNames(values)

        axes = figure.add_subplot()
        bars = axes.barh(range(len(groups)), self.figures[groups], 0.66, color=self._colour or look.accent)
        for bar, size in zip(bars, sizes[groups], strict=True):
            bar.set_alpha(1 if size >= _FEWEST_TO_MENTION else 0.35)
        labels = list(map(self.text, self.figures[groups]))
        axes.bar_label(bars, labels, padding=4, color=look.ink, bbox={"fc": look.paper, "ec": "none", "pad": 0.5})
        axes.axvline(self.overall, color=look.muted, linewidth=1, linestyle=(0, (3, 3)))
        axes.set_yticks(range(len(groups)), [names.cut(values[group], 28) for group in groups], color=look.ink)
        axes.set_ylim(max(len(groups), _FEWEST_BAR_PLACES) - 0.4, -0.6)
        axes.margins(x=0.12)
        axes.set_xticks([self.overall], [f"All: {self.text(self.overall)}"])
        axes.tick_params(axis="y", length=0)

        notes = []
        if len(groups) < len(order):
            notes.append(f"These are the {_MOST_BARS} largest groups.")
        if (sizes[groups] < _FEWEST_TO_MENTION).any():
            notes.append(f"Pale bars have under {_FEWEST_TO_MENTION} {self.found.row_noun.plural}.")
        axes.set_xlabel(" ".join(notes))
