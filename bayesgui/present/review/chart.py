"""One picture of how the predictions did."""

from typing import TYPE_CHECKING

import numpy as np

from bayesgui.basics.wording import percent
from bayesgui.present.blocks import Chart, colours_of
from bayesgui.present.colours import LIKELY_COLOUR, UNLIKELY_COLOUR, Look
from bayesgui.present.result_wording import result_in_full
from bayesgui.workflow.reviewing.outcome_review import OutcomeReview

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_BANDS = 5
_MOST_BARS = 15
_HEIGHT = 150


def review_chart(review: OutcomeReview) -> Chart:
    return _errors_chart(review) if review.goes_by_places else _chances_chart(review)


def _errors_chart(review: OutcomeReview) -> Chart:
    errors = review.errors[review.is_judged]
    width = 1.0
    if review.outcome.predicts_mark:
        width = max(float(np.ptp(errors)) / _MOST_BARS, review.outcome.mark_step) or 1.0
    steps, counts = np.unique(np.round(errors / width), return_counts=True)
    is_worse = (steps > 0) == review.outcome.high_is_worse
    colours = np.where(is_worse, UNLIKELY_COLOUR, LIKELY_COLOUR).tolist()

    def draw(figure: "Figure", look: Look) -> None:
        axes = figure.subplots()
        shown = [look.muted if step == 0 else colour for step, colour in zip(steps, colours, strict=True)]
        bars = axes.bar(steps * width, counts, width=0.85 * width, color=shown)
        if review.outcome.predicts_mark:
            axes.locator_params(axis="y", integer=True, nbins=3)
        else:
            axes.bar_label(bars, padding=1)
            axes.set(yticks=[], ylim=(0, 1.25 * counts.max()))
            axes.spines["left"].set_visible(False)
            axes.locator_params(axis="x", integer=True)
        axes.set_xlabel("Real less expected")

    return Chart("How far off", draw, _HEIGHT)


def _chances_chart(review: OutcomeReview) -> Chart:
    """For each band of chance given, how many really had the result."""
    chances = review.focus_chances[review.is_judged]
    had_it = review.has_focus_result[review.is_judged]
    bands = np.minimum(chances * _BANDS, _BANDS - 1).astype(np.intp)
    sizes = np.bincount(bands, minlength=_BANDS)
    hits = np.bincount(bands[had_it], minlength=_BANDS)
    shown = np.flatnonzero(sizes)[::-1]
    names = [f"{100 * band // _BANDS} to {percent((band + 1) / _BANDS)}" for band in shown.tolist()]
    colour = colours_of(review.outcome)[review.outcome.focus[0]]

    def draw(figure: "Figure", look: Look) -> None:
        axes = figure.subplots()
        places = np.arange(len(shown))
        wholes = axes.barh(places, 1, height=0.6, color=look.line)
        axes.barh(places, hits[shown] / sizes[shown], height=0.6, color=colour)
        axes.bar_label(wholes, [f"{hits[band]:,} of {sizes[band]:,}" for band in shown], padding=5)
        axes.set_yticks(places, names)
        axes.set(xlim=(0, 1.65), ylim=(len(shown) - 0.4, -0.6), xticks=[])
        axes.spines[["bottom", "left"]].set_visible(False)
        axes.tick_params(length=0)

    return Chart(f"Had {result_in_full(review.outcome)}, by the chance given", draw, 16 + 22 * len(shown))
