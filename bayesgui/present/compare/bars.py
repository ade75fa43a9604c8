"""Scores as bars: how often each was right, or how close it came to a mark."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from bayesgui.basics.wording import percent, shortened
from bayesgui.present.blocks import Chart
from bayesgui.present.colours import NEUTRAL, Look, blend
from bayesgui.present.compare.contenders import error_cell
from bayesgui.workflow.comparing.scoring import Scored

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_LONGEST_NAME = 36


class Emphasis(Enum):
    LEADING = auto()
    ORDINARY = auto()
    BASELINE = auto()


@dataclass(frozen=True)
class ScoreBar:
    name: str
    scored: Scored
    emphasis: Emphasis

    def colour(self, look: Look) -> str:
        if self.emphasis is Emphasis.BASELINE:
            return blend(look.paper, NEUTRAL, 0.55)
        if self.emphasis is Emphasis.LEADING:
            return look.accent
        return blend(look.paper, look.accent, 0.5)


def score_chart(bars: Sequence[ScoreBar]) -> Chart:
    height = 34 + 29 * len(bars)
    if bars[0].scored.is_mark:
        return _error_chart(bars, height)
    return _accuracy_chart(bars, height)


def _accuracy_chart(bars: Sequence[ScoreBar], height: int) -> Chart:
    shares = [bar.scored.right for bar in bars]

    def draw(figure: "Figure", look: Look) -> None:
        axes = figure.add_subplot()
        _draw_bars(axes, look, bars, [share.value for share in shares], [percent(share.value) for share in shares])
        for place, share in enumerate(shares):
            axes.plot(share.interval, [place, place], color=look.ink, linewidth=1.1, marker="|", clip_on=False)
        if bars[-1].emphasis is Emphasis.BASELINE:
            axes.axvline(shares[-1].value, color=look.muted, linewidth=1, linestyle=(0, (3, 3)))
        axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0%", "25%", "50%", "75%", "100%"])
        axes.set(xlim=(0, 1))

    return Chart("How often each was right", draw, height)


def _error_chart(bars: Sequence[ScoreBar], height: int) -> Chart:
    sizes = [bar.scored.closeness.usual_error for bar in bars]

    def draw(figure: "Figure", look: Look) -> None:
        axes = figure.add_subplot()
        _draw_bars(axes, look, bars, sizes, [error_cell(size).text for size in sizes])
        axes.set(xlim=(0, max(sizes) or 1))
        axes.locator_params(axis="x", nbins=4)

    return Chart("Usually within (shorter is better)", draw, height)


def _draw_bars(axes: "Axes", look: Look, bars: Sequence[ScoreBar], lengths: list[float], texts: list[str]) -> None:
    places = range(len(bars))
    axes.barh(places, lengths, 0.62, color=[bar.colour(look) for bar in bars])
    for place, text in enumerate(texts):
        axes.text(1.03, place, text, va="center", transform=axes.get_yaxis_transform())
    axes.set_yticks(places, [shortened(bar.name, _LONGEST_NAME) for bar in bars], color=look.ink)
    axes.set(ylim=(len(bars) - 0.5, -0.5))
    axes.tick_params(axis="y", length=0)
