"""How close the models came to a mark: in a table, as bars, and as expected against real."""

from typing import TYPE_CHECKING

import numpy as np

from bayesgui.basics.wording import counted, percent, shortened
from bayesgui.prepare.outcomes.scale_wording import distance_text, range_text
from bayesgui.present.blocks import Block, Cell, Chart, Grid, Paragraph
from bayesgui.present.colours import Look
from bayesgui.present.compare.contenders import contenders, decimal_cell, error_cell, name_cell, p_cell, what_it_chose
from bayesgui.stats.errors import LIKELY_SHARE
from bayesgui.stats.intervals import Share
from bayesgui.workflow.comparing.compare import Comparison, ModelResult
from bayesgui.workflow.comparing.scoring import CHANCE_LEVEL

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

ABOUT_DOTS = "Each dot is a row. On the dashed line it got just what was expected. The shading is the likely range."
ABOUT_RANGES = (
    "Each dot is a set of rows with about the same expectation, at their real average. "
    "The shading is the likely range, which should hold 4 rows in 5."
)
_MOST_DOTS = 1500
_MOST_SETS, _FEWEST_IN_A_SET = 8, 10


def mark_score_grid(comparison: Comparison) -> Grid:
    rows: list[list[Cell | str]] = []
    for contender in contenders(comparison):
        closeness = contender.scored.closeness
        rows.append(
            [
                name_cell(comparison, contender),
                error_cell(closeness.usual_error),
                error_cell(closeness.mae),
                Cell(f"{closeness.r2:z.2f}" if np.isfinite(closeness.r2) else "", closeness.r2),
                what_it_chose(comparison, contender),
            ]
        )
    grid = Grid("Scores", ["Model", "Usually within", "Average error", "Explains (R²)", "What it chose"], rows)
    grid.specialist_columns = (3, 4)
    return grid


def dots_chart(comparison: Comparison, result: ModelResult) -> Chart:
    """It shows single rows' marks, so it is for the window and not for the report."""
    closeness = result.scored.closeness
    every = len(closeness.real) // _MOST_DOTS + 1

    def draw(figure: "Figure", look: Look) -> None:
        axes = _expected_against_real(figure, look, comparison, result)
        expected = closeness.expected[::every]
        real = closeness.real[::every]
        axes.plot(expected, real, "o", color=look.accent, markersize=3.5, markeredgewidth=0, alpha=0.45)

    name = comparison.name_of(result.learner)
    return Chart(name, draw, height=230, title_alone=f"{name}: real against expected {comparison.outcome.name}")


def ranges_chart(comparison: Comparison, result: ModelResult) -> Chart:
    closeness = result.scored.closeness
    sets = closeness.by_expectation(_MOST_SETS, _FEWEST_IN_A_SET)

    def draw(figure: "Figure", look: Look) -> None:
        axes = _expected_against_real(figure, look, comparison, result)
        expected = [closeness.expected[rows].mean() for rows in sets]
        axes.plot(expected, [closeness.real[rows].mean() for rows in sets], "o", color=look.accent)

    name = comparison.name_of(result.learner)
    return Chart(name, draw, height=300, title_alone=f"{name}: can its ranges be believed?")


def ranges_sentence(comparison: Comparison, result: ModelResult, fewest_rows: int) -> str:
    closeness = result.scored.closeness
    if comparison.validation.flattering:
        return "These are training rows, so they cannot show whether its ranges can be believed."
    if result.scored.independent_rows < fewest_rows:
        return f"There are too few {comparison.validation.row_noun.plural} to say whether its ranges can be believed."
    inside = Share.of(closeness.in_range, closeness.groups)
    judgement = "Its ranges can be believed." if inside.interval[1] >= LIKELY_SHARE else "Its ranges are too narrow."
    middle = int(np.argsort(closeness.expected)[len(closeness.expected) // 2])
    typical = range_text(comparison.outcome, *(float(ends[middle]) for ends in closeness.likely))
    rows = counted(inside.rows, comparison.validation.row_noun)
    return f"{judgement} They held the real result for {percent(inside.value)} of {rows}. A typical one is {typical}."


def mark_detail_blocks(comparison: Comparison) -> list[Block]:
    return [
        *closeness_blocks(comparison),
        _pairs(comparison),
        Paragraph(
            "Each pair is compared row by row, by squared error. The p-value is how often luck alone would give so "
            f"wide a gap. When it is {CHANCE_LEVEL} or more, the two are too close to call.",
            aside=True,
        ),
    ]


def closeness_blocks(comparison: Comparison) -> list[Block]:
    """For any ordered outcome."""
    rows: list[list[Cell | str]] = []
    for contender in contenders(comparison):
        closeness = contender.scored.closeness
        figures = map(decimal_cell, (closeness.mae, closeness.rmse, closeness.r2))
        rows.append([contender.name, *figures, Cell.share(closeness.coverage, 1)])
    return [
        Grid("How close each came", ["Model", "MAE", "RMSE", "R²", "Inside the range"], rows),
        Paragraph(
            f"MAE is the average error, where 1 is {distance_text(comparison.outcome, 1)}. RMSE counts large errors "
            "for more. R² is the share of the variation that is explained: 0 is guessing and 1 is perfect. "
            "A likely range should hold 80% of real results.",
            aside=True,
        ),
    ]


def _pairs(comparison: Comparison) -> Grid:
    everyone = contenders(comparison)
    rows: list[list[Cell | str]] = []
    for at, one in enumerate(everyone[: len(comparison.results)]):
        for other in everyone[at + 1 :]:
            gap = one.scored.closeness.rmse - other.scored.closeness.rmse
            closer = one.name if gap < 0 else other.name
            if one.scored.too_close_to(other.scored):
                closer = "Too close to call"
            rows.append([one.name, other.name, closer, decimal_cell(gap), p_cell(one.scored.loss_p(other.scored))])
    return Grid("Are the differences real?", ["Model", "Against", "Closer", "RMSE gap", "p-value"], rows)


def _expected_against_real(figure: "Figure", look: Look, comparison: Comparison, result: ModelResult) -> "Axes":
    closeness = result.scored.closeness
    name = shortened(comparison.outcome.name)
    along = np.linspace(closeness.expected.min(), closeness.expected.max(), 50)
    low, high = map(closeness.scale.possible, closeness.curves.likely_range(along))
    axes = figure.add_subplot()
    axes.fill_between(along, low, high, color=look.accent, alpha=0.13, linewidth=0)
    ends = [closeness.real.min(), closeness.real.max()]
    axes.plot(ends, ends, color=look.muted, linewidth=1, linestyle=(0, (3, 3)))
    axes.set(xlabel=f"Expected {name}", ylabel=f"Real {name}")
    axes.locator_params(nbins=7, steps=[1, 2, 5, 10])
    axes.grid()
    return axes
