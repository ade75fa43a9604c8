"""Whether a model's chances can be believed, and how well it ranks."""

from dataclasses import replace
from itertools import cycle
from typing import TYPE_CHECKING

from bayesgui.basics.wording import counted, percent, shortened
from bayesgui.present.blocks import Chart
from bayesgui.present.colours import Look, class_colours
from bayesgui.present.compare.marks import ABOUT_RANGES, ranges_chart, ranges_sentence
from bayesgui.present.compare.phrases import to_catch
from bayesgui.stats.intervals import Share
from bayesgui.workflow.comparing.compare import Comparison, ModelResult

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

ABOUT_ROC = "Flagging more rows catches more, and raises more false alarms. A better model bends nearer the top left."
FEWEST_ROWS_TO_TELL = 100
FEWEST_IN_A_BAND = 10
GAP_THAT_MATTERS = 0.1
_TELLING_CHANCE = 0.7


def chances_question(comparison: Comparison) -> str:
    return "Can the ranges be believed?" if comparison.outcome.predicts_mark else "Can the chances be believed?"


def about_chances(comparison: Comparison) -> str:
    if comparison.outcome.predicts_mark:
        return ABOUT_RANGES
    rows = comparison.validation.row_noun.plural
    return (
        f"Each dot is a set of {rows} that were given about the same chance, and its bar is the likely range. "
        "The nearer the dots are to the dashed line, the truer the chances (calibration)."
    )


def chances_sentence(comparison: Comparison, result: ModelResult) -> str:
    scored = result.scored
    of_catch = comparison.aims_to_catch
    if comparison.outcome.predicts_mark:
        return ranges_sentence(comparison, result, FEWEST_ROWS_TO_TELL)
    bands = [(given, share) for given, share in scored.calibration(of_catch=of_catch) if share.rows >= FEWEST_IN_A_BAND]
    # Among many bands, luck alone would put one of them off.
    off = [(given, share) for given, share in bands if _is_off(given, replace(share, candidates=len(bands)))]
    # Rows that were rightly given almost no chance say nothing of the high chances, which are the ones acted on.
    came_true = scored.caught.rows if of_catch else scored.right.hits
    has_high_chances = sum(share.hits for _, share in bands) >= max(FEWEST_IN_A_BAND, came_true / 2)
    if scored.independent_rows < FEWEST_ROWS_TO_TELL or not (off or has_high_chances):
        return f"There are too few {comparison.validation.row_noun.plural} to say whether its chances can be believed."
    if off:
        given, share = max(off, key=lambda band: abs(band[0] - band[1].value))
        judgement = "Do not take its chances literally."
    else:
        given, share = min(bands, key=lambda band: abs(band[0] - _TELLING_CHANCE))
        low, high = share.interval
        sure = high - low <= 3 * GAP_THAT_MATTERS and abs(given - share.value) <= GAP_THAT_MATTERS
        judgement = "Its chances can be believed." if sure else "Its chances fit the results, within wide margins."
    if comparison.validation.flattering:
        judgement = "These are training rows, so they cannot show whether its chances can be believed."
    rows = counted(share.rows, comparison.validation.row_noun)
    about = percent(given)
    real = percent(share.value)
    if of_catch:
        return f"{judgement} Of the {rows} given about {about}, {real} did have {to_catch(comparison)}."
    return f"{judgement} Of the {rows} whose prediction had a chance of about {about}, {real} were right."


def _is_off(given: float, share: Share) -> bool:
    low, high = share.interval
    return abs(given - share.value) > GAP_THAT_MATTERS and not low <= given <= high


def chances_chart(comparison: Comparison, result: ModelResult) -> Chart:
    if comparison.outcome.predicts_mark:
        return ranges_chart(comparison, result)
    bands = result.scored.calibration(of_catch=comparison.aims_to_catch)
    across = "Chance given to the prediction"
    if comparison.aims_to_catch:
        across = f"Predicted chance of {shortened(comparison.outcome.catch_name)}"

    def draw(figure: "Figure", look: Look) -> None:
        axes = _square(figure, look, across, "How often it happened")
        for given, share in bands:
            alpha = 1.0 if share.rows >= FEWEST_IN_A_BAND else 0.3
            axes.plot([given, given], share.interval, color=look.accent, alpha=alpha / 2, linewidth=1.5)
            axes.plot(given, share.value, "o", color=look.accent, alpha=alpha, clip_on=False)

    name = comparison.name_of(result.learner)
    return Chart(name, draw, height=300, title_alone=f"{name}: can its chances be believed?")


def roc_chart(comparison: Comparison) -> Chart:
    curves = [(comparison.name_of(result.learner), result.scored.ranking) for result in comparison.results]

    def draw(figure: "Figure", look: Look) -> None:
        axes = _square(figure, look, "False alarms, as a share of the other rows", "Caught")
        colours = look.accent, look.ink, *class_colours([False] * len(curves))[1:]  # Its first is too like the accent.
        styles = zip(colours, cycle(("-", "--", "-.", ":")), strict=False)
        lines = [
            axes.plot(*ranking.roc, color=colour, linestyle=style, linewidth=1.7, clip_on=False)[0]
            for (_, ranking), (colour, style) in zip(curves, styles, strict=False)
        ]
        axes.legend(lines, [name for name, _ in curves], loc="lower right")

    return Chart(f"Catching {to_catch(comparison)} (ROC curves)", draw, height=300)


def _square(figure: "Figure", look: Look, across: str, up: str) -> "Axes":
    axes = figure.add_subplot()
    ticks = [0, 0.25, 0.5, 0.75, 1]
    axes.plot([0, 1], [0, 1], color=look.muted, linewidth=1, linestyle=(0, (3, 3)))
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel=across, ylabel=up)
    axes.set_xticks(ticks, list(map(percent, ticks)))
    axes.set_yticks(ticks, list(map(percent, ticks)))
    axes.grid()
    return axes
