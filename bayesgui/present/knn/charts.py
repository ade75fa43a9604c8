"""The map of rows around a chosen one, and accuracy by k."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints
from bayesgui.basics.short_names import ShortNames
from bayesgui.basics.wording import percent, shortened
from bayesgui.learners.knn.leave_out import ScoresByK
from bayesgui.learners.knn.neighbourhood import Neighbourhood
from bayesgui.prepare.examples import Absence
from bayesgui.present.blocks import Chart
from bayesgui.present.colours import Look
from bayesgui.present.knn.stored import StoredRows

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure

_LETTERS_ACROSS = 30
_LARGEST_SMALL_COUNT = 30
OUTCOME = -1
"""In place of a line: plot the outcome itself."""
MOST_DOTS = 1500
MOST_MARKED = 200
MOST_TICKS = 8
MOST_IN_KEY = 8


@dataclass(frozen=True, eq=False)
class Scatter:
    stored: StoredRows
    near: Neighbourhood
    middle: int
    across: int
    up: int

    @property
    def chart(self) -> Chart:
        return Chart(f"{self.name(self.up)} against {self.name(self.across)}", self._draw)

    def name(self, line: int) -> str:
        return self.stored.model.outcome.name if line == OUTCOME else self.stored.attributes[line].name

    def row_near(self, x: float, y: float, x_span: float, y_span: float) -> int:
        """The drawn row nearest to a place on the chart."""
        rows = np.concatenate([[self.middle], self._marked, self._background])
        xs, ys = self._places(rows)
        return int(rows[np.hypot((xs - x) / x_span, (ys - y) / y_span).argmin()])

    @property
    def _background(self) -> Ints:
        count = len(self.stored.fit.outcome)
        return np.arange(0, count, math.ceil(count / MOST_DOTS))

    @property
    def _marked(self) -> Ints:
        return self.near.rows[:: len(self.near.rows) // MOST_MARKED + 1]

    def _places(self, rows: Ints) -> tuple[Floats, Floats]:
        # Multiples of these two fractions spread out evenly, and a row keeps its place from one chart to the next.
        return self._along(self.across, rows, 0.754878), self._along(self.up, rows, 0.569840)

    def _along(self, line: int, rows: Ints, shake: float) -> Floats:
        """Blank numbers are at the mean and blank categories last. Rows that would hide one another are shaken."""
        fit = self.stored.fit
        values = fit.outcome[rows] if line == OUTCOME else fit.values[line, rows]
        nudges: Floats = 0.56 * (rows * shake % 1 - 0.5)
        categories = self._categories(line)
        if categories is not None:
            return self._category_places(line, values.astype(float), len(categories)) + nudges
        scale = fit.axes[line].scale
        numbers = np.nan_to_num(values, nan=scale.mean if scale else 0.0).clip(-1e100, 1e100)
        return numbers + nudges if self._is_small_count(line) else numbers

    def _category_places(self, line: int, values: Floats, unknown: int) -> Floats:
        """An absence is drawn after the categories, wherever it lies among them."""
        places = np.nan_to_num(values, nan=unknown)
        if line != OUTCOME:
            attribute = self.stored.attributes[line]
            absences = attribute.absences_among(values)
            places = np.where(absences == BLANK, places, len(attribute.categories) + absences)
        return places

    def _mark_absences(self, axes: "Axes", look: Look) -> None:
        """A number's absences lie along a line of their own, which is named."""
        style = {"color": look.muted, "linewidth": 0.7, "linestyle": ":"}
        words = {"color": look.muted, "fontsize": 8, "textcoords": "offset points", "xytext": (3, 3)}
        for absence in self._absences(self.across):
            axes.axvline(absence.counts_as, **style)  # type: ignore[arg-type]
            top = (absence.counts_as, 1)
            axes.annotate(absence.name, top, xycoords=("data", "axes fraction"), ha="center", **words)  # type: ignore[arg-type]
        for absence in self._absences(self.up):
            axes.axhline(absence.counts_as, **style)  # type: ignore[arg-type]
            end = (1, absence.counts_as)
            axes.annotate(absence.name, end, xycoords=("axes fraction", "data"), ha="right", **words)  # type: ignore[arg-type]

    def _absences(self, line: int) -> tuple[Absence, ...]:
        if line == OUTCOME or not self.stored.attributes[line].is_number:
            return ()
        return self.stored.attributes[line].absences

    def _is_small_count(self, line: int) -> bool:
        drawn = np.nan_to_num(self.stored.fit.values[line, self._background])
        return bool((drawn % 1 == 0).all() and (np.abs(drawn) <= _LARGEST_SMALL_COUNT).all())

    def _categories(self, line: int) -> tuple[str, ...] | None:
        if line == OUTCOME:
            return self.stored.classes
        attribute = self.stored.attributes[line]
        return None if attribute.is_number else attribute.values

    def _draw(self, figure: "Figure", look: Look) -> None:
        axes = figure.add_subplot()
        self._dots(axes, self._background, s=11, alpha=0.35, linewidths=0)
        self._dots(axes, self._marked, s=24, edgecolors=look.ink, linewidths=0.6)
        axes.scatter(*self._places(np.array([self.middle])), s=320, marker="*", c=look.ink, edgecolors=look.paper)
        self._label(axes.xaxis, self.across, letters=12)
        self._label(axes.yaxis, self.up, letters=14)
        self._mark_absences(axes, look)
        self._key(axes, look)

    def _dots(self, axes: "Axes", rows: Ints, **style: object) -> None:
        colours = np.array(self.stored.colours)[self.stored.fit.outcome[rows]].tolist()
        axes.scatter(*self._places(rows), c=colours, **style)  # type: ignore[arg-type]

    def _label(self, axis: "Axis", line: int, letters: int) -> None:
        from matplotlib.ticker import MaxNLocator

        axis.set_label_text(ShortNames(one.name for one in self.stored.attributes).cut(self.name(line)))
        categories = self._categories(line)
        if categories is None:
            attribute = self.stored.attributes[line]
            axis.set_major_locator(MaxNLocator(2 if attribute.is_date else "auto", steps=[1, 2, 5, 10]))
            axis.set_major_formatter(lambda value, _: shortened(attribute.show(round(value, 12)), 12))
            return
        names = list(categories)
        if line != OUTCOME and np.isnan(self.stored.fit.values[line]).any():
            names.append("(unknown)")
        ticks = range(0, len(names), math.ceil(len(names) / MOST_TICKS))
        axis.set_ticks(ticks, [ShortNames(names).cut(names[tick], letters) for tick in ticks])
        if axis.axis_name == "x" and sum(min(len(names[tick]), letters) for tick in ticks) > _LETTERS_ACROSS:  # type: ignore[attr-defined]
            axis.set_tick_params(labelrotation=30, labelrotation_mode="xtick")

    def _key(self, axes: "Axes", look: Look) -> None:
        classes = list(zip(self.stored.classes, self.stored.colours, strict=True))
        marks = [
            axes.scatter([], [], s=size, marker=shape, c=fill, edgecolors=look.ink)
            for size, shape, fill in ((90, "*", look.ink), (26, "o", look.paper))
        ]
        names = [f"This {self.stored.noun}", "Neighbour"]
        if len(classes) <= MOST_IN_KEY:
            marks += [axes.scatter([], [], s=30, c=colour, linewidths=0) for _, colour in classes]
            names += [shortened(name, 12) for name, _ in classes]
        axes.legend(
            marks, names, loc="upper left", bbox_to_anchor=(1, 1), handletextpad=0.1, borderaxespad=0, labelspacing=0.3
        )


def accuracy_chart(scores: ScoresByK, chosen: int) -> Chart:
    def draw(figure: "Figure", look: Look) -> None:
        axes = figure.add_subplot()
        right = float(scores.accuracy[scores.ks.index(chosen)])
        axes.plot(scores.ks, scores.accuracy, marker="o", markersize=3.5, linewidth=1.5)
        axes.axvline(chosen, color=look.muted, linewidth=0.8, linestyle=":")
        axes.plot(chosen, right, marker="o", markersize=8, markeredgecolor=look.ink, color=look.accent)
        axes.set_xscale("log")
        axes.minorticks_off()
        ticks = [k for k in (1, 2, 5, 10, 20, 50, 150, 500) if k <= scores.ks[-1]]
        axes.set_xticks(ticks, map(str, ticks))
        axes.set_xlabel(f"Neighbours ({chosen} used)")
        axes.set_ylabel("Explains (R²)" if scores.of_mark else "")
        # A narrow range would make differences of chance look large.
        floor = -np.inf if scores.of_mark else -0.01
        axes.set_ylim(max(scores.accuracy.min() - 0.05, floor), min(scores.accuracy.max() + 0.05, 1.01))
        axes.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
        axes.yaxis.set_major_formatter(lambda share, _: percent(round(share, 6)))
        axes.grid(axis="y")

    return Chart("Accuracy by k", draw)
