"""The models' scores beside the baselines: in brief, as a chart, and in full."""

import math
from itertools import combinations
from typing import TYPE_CHECKING

from bayesgui.basics import progress
from bayesgui.basics.wording import percent, shortened
from bayesgui.present.blocks import Block, Cell, Chart, Grid, Paragraph
from bayesgui.present.colours import NEUTRAL, Look, blend
from bayesgui.present.compare.verdict import commonest, decimals_for, is_rare, span_cell, to_catch
from bayesgui.stats import scores
from bayesgui.workflow.comparing.compare import Comparison, ModelResult
from bayesgui.workflow.comparing.scoring import CHANCE_LEVEL, Scored

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Line = list[Cell | str]
_BASELINES = ("Baseline: the best single column", "Baseline: guessing")


def contenders(comparison: Comparison) -> list[tuple[str, Scored, ModelResult | None]]:
    """The models and then the two baselines, each with its name."""
    return [
        *((comparison.name_of(result.learner), result.scored, result) for result in comparison.results),
        (f"{comparison.one_column_name} alone", comparison.one_column, None),
        (f"Always {commonest(comparison)}", comparison.guess, None),
    ]


def how_tested(comparison: Comparison) -> str:
    if comparison.validation.flattering:
        return "Each model had already seen these rows, so it is likely to do worse on new ones."
    return (
        f"Each row was predicted by a model that had not seen it ({comparison.validation.method}). "
        "Likely ranges hold 19 times in 20."
    )


def score_grid(comparison: Comparison) -> Grid:
    top, rare = comparison.guess.caught.rows, is_rare(comparison)
    decimals = decimals_for(comparison.guess.right)
    rows: list[Line] = []
    for name, scored, result in contenders(comparison):
        is_recommended = result is not None and result is comparison.recommended
        rows.append(
            [
                Cell(name, strong=is_recommended, tip="Recommended" if is_recommended else ""),
                *([Cell.count(round(scored.ranking.caught_among(top)))] if rare else []),
                Cell(percent(scored.accuracy, decimals), scored.accuracy, strong=is_recommended),
                span_cell(scored.right),
                Cell.count(scored.caught.hits),
                Cell.count(scored.false_alarms.hits),
                result.trained.model.summary if result else _BASELINES[scored is comparison.guess],
            ]
        )
    ranked = [f"Found in\ntop {top:,}"] if rare else []
    headings = ["Model", *ranked, "Right", "Likely range", f"Caught\nof {top:,}", "False\nalarms", "What it chose"]
    return Grid("Scores", headings, rows)


def accuracy_chart(comparison: Comparison) -> Chart:
    bars = [(name, scored.right, result) for name, scored, result in contenders(comparison)]
    recommended = comparison.recommended

    def draw(figure: "Figure", look: Look) -> None:
        axes = figure.add_subplot()
        for place, (_, right, result) in enumerate(bars):
            strength = 1.0 if result is recommended else 0.5
            colour = blend(look.paper, look.accent, strength) if result else blend(look.paper, NEUTRAL, 0.55)
            axes.barh(place, right.value, 0.62, color=colour)
            axes.plot(right.interval, [place, place], color=look.ink, linewidth=1.1, marker="|", clip_on=False)
            axes.text(1.03, place, percent(right.value), va="center", transform=axes.get_yaxis_transform())
        axes.axvline(bars[-1][1].value, color=look.muted, linewidth=1, linestyle=(0, (3, 3)))
        axes.set_yticks(range(len(bars)), [shortened(name, 28) for name, _, _ in bars], color=look.ink)
        axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0%", "25%", "50%", "75%", "100%"])
        axes.set(xlim=(0, 1), ylim=(len(bars) - 0.5, -0.5))
        axes.tick_params(axis="y", length=0)

    return Chart("How often each was right", draw, height=34 + 29 * len(bars))


def detail_blocks(comparison: Comparison) -> list[Block]:
    """Every score, for those who want them."""
    return [
        _all_scores(comparison),
        Paragraph(
            "A model that does far better on its training rows than in the test has learned them by heart. "
            f"Kappa is agreement beyond luck: 0 is none and 1 is perfect. AUC is the chance that a row with "
            f"{to_catch(comparison)} is ranked above one without; 0.5 is guessing. "
            "The Brier score is the squared error of the chances; lower is better.",
            aside=True,
        ),
        _pairs(comparison),
        Paragraph(
            "Each pair is compared row by row. The p-value is how often luck alone would give so wide a gap. "
            f"When that of the Brier score is {CHANCE_LEVEL} or more, the two are too close to call.",
            aside=True,
        ),
        _per_class(comparison),
        Paragraph(
            "Precision: of the rows predicted to have a result, how many had it. Recall: of those that had it, how "
            "many were predicted to. F1 balances the two. A blank means that there were no such rows.",
            aside=True,
        ),
    ]


def _decimal(value: float) -> Cell:
    return Cell("" if math.isnan(value) else f"{value:z.3f}", value)


def _p_value(value: float) -> Cell:
    return Cell("<0.001" if value < 0.001 else f"{value:.3f}", value)


def _all_scores(comparison: Comparison) -> Grid:
    rows: list[Line] = [
        [
            name,
            Cell.share(scored.accuracy, 1),
            Cell.share(result.training_accuracy if result else math.nan, 1),
            *map(_decimal, (scores.kappa(scored.confusion), scored.ranking.auc, scored.brier)),
        ]
        for name, scored, result in progress.each(contenders(comparison))
    ]
    return Grid("All scores", ["Model", "Right in the test", "Right on training rows", "Kappa", "AUC", "Brier"], rows)


def _pairs(comparison: Comparison) -> Grid:
    rows: list[Line] = []
    for (name, one, result), (other_name, other, _) in combinations(contenders(comparison), 2):
        if result:
            progress.tick()
            better = "Too close to call" if one.too_close_to(other) else name if one.brier < other.brier else other_name
            gap = one.accuracy - other.accuracy
            accuracy = Cell(f"{gap:+z.1%}", gap), _p_value(one.accuracy_p(other))
            brier = _decimal(one.brier - other.brier), _p_value(one.brier_p(other))
            rows.append([name, other_name, better, *brier, *accuracy])
    headings = ["Model", "Against", "Better chances", "Brier gap", "p-value", "Accuracy gap", "p-value"]
    return Grid("Are the differences real?", headings, rows)


def _per_class(comparison: Comparison) -> Grid:
    rows: list[Line] = []
    for result in comparison.results:
        scored = result.scored
        figures, counts = scores.precision_recall_f1(scored.confusion), scored.confusion.sum(axis=1)
        for code, name in progress.each(list(enumerate(comparison.validation.examples.classes))):
            auc = scores.ranking(scored.chances[:, code], scored.actual == code).auc
            shares = (Cell.share(float(figure[code]), 1) for figure in figures)
            rows.append(
                [comparison.name_of(result.learner), name, Cell.count(int(counts[code])), *shares, _decimal(auc)]
            )
    return Grid("Each result", ["Model", "Result", "Rows", "Precision", "Recall", "F1", "AUC"], rows)
