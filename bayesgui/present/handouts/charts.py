"""The two pictures of the hand-outs: ranges on a scale, and a chance as a share of ten pupils."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

from bayesgui.basics.wording import shortened
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.outcomes.scale import GradeScale
from bayesgui.prepare.outcomes.scale_wording import place_text
from bayesgui.present.blocks import Chart
from bayesgui.present.colours import Look, blend

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_TYPE_SIZE = 10.5
_MARGIN_SHARE = 0.04
_MOST_TICKS = 14


@dataclass(frozen=True)
class RangeLine:
    name: str
    low: float
    expected: float
    high: float
    target: float = math.nan


def ranges_chart(lines: Sequence[RangeLine], mark_scale: Callable[["Axes"], None], dot_name: str) -> Chart:
    def draw(figure: "Figure", look: Look) -> None:
        axes = figure.subplots()
        places = range(len(lines))
        lows = [line.low for line in lines]
        highs = [line.high for line in lines]
        dots = [line.expected for line in lines]
        axes.plot(dots, places, "o", color=look.accent, markersize=9, label=dot_name, zorder=3, clip_on=False)
        band = blend(look.paper, look.accent, 0.3)
        axes.hlines(places, lows, highs, color=band, linewidth=11, label="Likely range", zorder=2)
        targets = [line.target for line in lines]
        if not all(map(math.isnan, targets)):
            axes.plot(targets, places, "|", color=look.ink, markersize=20, markeredgewidth=2, label="Target", zorder=4)
        axes.set_yticks(places, [shortened(line.name) for line in lines], color=look.ink)
        axes.set_ylim(len(lines) - 0.5, -0.5)
        axes.spines["left"].set_visible(False)
        axes.grid(axis="x")
        mark_scale(axes)
        axes.tick_params(length=0, labelsize=_TYPE_SIZE)
        figure.legend(loc="outside lower center", ncols=3, fontsize=_TYPE_SIZE, handletextpad=1.2)

    return Chart("", draw, height=max(130, 72 + 22 * len(lines)))


def whole_scale(outcome: Outcome) -> Callable[["Axes"], None]:
    """A range looks as wide as it is only against all the results that there could be."""

    def mark_scale(axes: "Axes") -> None:
        scale = outcome.scale
        assert scale
        if isinstance(scale, GradeScale):
            places = sorted(set(scale.places.tolist()))
            ends = [places[0], places[-1]]
            ticks = places[:: math.ceil(len(places) / _MOST_TICKS)]
            axes.set_xticks(ticks, [shortened(place_text(outcome, at), 12) for at in ticks])
        else:
            ends = [end for end in (scale.lowest, scale.highest, *outcome.places) if math.isfinite(end)]
            axes.xaxis.set_major_formatter(lambda place, _: f"{place:g}")
        left = min(*ends, axes.dataLim.xmin)
        right = max(*ends, axes.dataLim.xmax)
        margin = _MARGIN_SHARE * (right - left)
        axes.set_xlim(left - margin, right + margin)

    return mark_scale


def share_scale(axes: "Axes") -> None:
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(lambda share, _: f"{share:.0%}")


def ten_pupils_chart(shares: Mapping[str, tuple[float, str]]) -> Chart:
    """Ten boxes. Each result has its words, and its chance and colour."""

    def draw(figure: "Figure", look: Look) -> None:
        axes = figure.subplots()
        starts = accumulate((chance for chance, _ in shares.values()), initial=0.0)
        for (words, (chance, colour)), start in zip(shares.items(), starts, strict=False):
            axes.barh(0, 10 * chance, left=10 * start, color=colour, label=words)
        axes.vlines(range(1, 10), -0.5, 0.5, color=look.paper, linewidth=5)
        axes.set(xlim=(0, 10), ylim=(-0.4, 0.4))
        axes.set_axis_off()
        figure.legend(loc="outside lower center", ncols=2, fontsize=_TYPE_SIZE)

    return Chart("", draw, height=56 + 24 * math.ceil(len(shares) / 2))
