"""The models' scores beside the baselines: in brief, as a chart, and in full."""

import math
from itertools import combinations

from bayesgui.basics import progress
from bayesgui.basics.wording import percent
from bayesgui.present.blocks import Block, Cell, Chart, Grid, Paragraph
from bayesgui.present.compare.bars import Emphasis, ScoreBar, score_chart
from bayesgui.present.compare.contenders import Contender, contenders, decimal_cell, name_cell, p_cell, what_it_chose
from bayesgui.present.compare.marks import closeness_blocks, mark_detail_blocks, mark_score_grid
from bayesgui.present.compare.phrases import decimals_for, is_rare, shows_within_one, span_cell, to_catch
from bayesgui.stats import scores
from bayesgui.workflow.comparing.compare import Comparison
from bayesgui.workflow.comparing.scoring import CHANCE_LEVEL

Line = list[Cell | str]


def how_tested(comparison: Comparison) -> str:
    noun = comparison.validation.row_noun
    if comparison.validation.flattering:
        return f"Each model had already seen these {noun.plural}, so it is likely to do worse on new ones."
    unseen = f"No model had seen the {noun.plural} that it was tested on ({comparison.validation.method})."
    if comparison.outcome.predicts_mark:
        return f"{unseen} Usually means 4 times in 5."
    return f"{unseen} Likely ranges hold 19 times in 20."


def score_grid(comparison: Comparison) -> Grid:
    if comparison.outcome.predicts_mark:
        return mark_score_grid(comparison)
    lines = [_score_cells(comparison, contender) for contender in contenders(comparison)]
    grid = Grid("Scores", list(lines[0]), [list(line.values()) for line in lines])
    grid.specialist_columns = (len(grid.headings) - 1,)
    return grid


def _score_cells(comparison: Comparison, contender: Contender) -> dict[str, Cell | str]:
    """Each under its heading."""
    scored = contender.scored
    to_find = comparison.guess.caught.rows
    decimals = decimals_for(comparison.guess.right)
    name = name_cell(comparison, contender)
    cells: dict[str, Cell | str] = {"Model": name}
    if is_rare(comparison):
        cells[f"Found in\ntop {to_find:,}"] = Cell.count(round(scored.ranking.caught_among(to_find)))
    cells["Right"] = Cell(percent(scored.accuracy, decimals), scored.accuracy, strong=name.strong)
    cells["Likely range"] = span_cell(scored.right)
    if shows_within_one(comparison):
        cells["Within\none grade"] = Cell.share(scored.within_one.value, decimals)
    if comparison.aims_to_catch:
        cells[f"Caught\nof {to_find:,}"] = Cell.count(scored.caught.hits)
        cells["False\nalarms"] = Cell.count(scored.false_alarms.hits)
    cells["What it chose"] = what_it_chose(comparison, contender)
    return cells


def accuracy_chart(comparison: Comparison) -> Chart:
    return score_chart([ScoreBar(one.name, one.scored, _emphasis(comparison, one)) for one in contenders(comparison)])


def _emphasis(comparison: Comparison, contender: Contender) -> Emphasis:
    if contender.result is None:
        return Emphasis.BASELINE
    return Emphasis.LEADING if contender.result is comparison.recommended else Emphasis.ORDINARY


def detail_blocks(comparison: Comparison) -> list[Block]:
    """Every score, for those who want them."""
    if comparison.outcome.predicts_mark:
        return mark_detail_blocks(comparison)
    return [
        *(closeness_blocks(comparison) if comparison.outcome.scale else ()),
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


def _all_scores(comparison: Comparison) -> Grid:
    rows: list[Line] = []
    for contender in progress.each(contenders(comparison)):
        scored = contender.scored
        on_training_rows = contender.result.training_accuracy if contender.result else math.nan
        auc = scored.ranking_of(comparison.outcome.in_focus).auc
        figures = map(decimal_cell, (scores.kappa(scored.confusion), auc, scored.brier))
        rows.append([contender.name, Cell.share(scored.accuracy, 1), Cell.share(on_training_rows, 1), *figures])
    return Grid("All scores", ["Model", "Right in the test", "Right on training rows", "Kappa", "AUC", "Brier"], rows)


def _pairs(comparison: Comparison) -> Grid:
    pairs = [(one, other) for one, other in combinations(contenders(comparison), 2) if one.result]
    headings = ["Model", "Against", "Better chances", "Brier gap", "p-value", "Accuracy gap", "p-value"]
    return Grid("Are the differences real?", headings, [_pair(*pair) for pair in progress.each(pairs)])


def _pair(first: Contender, second: Contender) -> Line:
    one, other = first.scored, second.scored
    better = first.name if one.brier < other.brier else second.name
    if one.too_close_to(other):
        better = "Too close to call"
    gap = one.accuracy - other.accuracy
    brier = decimal_cell(one.brier - other.brier), p_cell(one.loss_p(other))
    accuracy = Cell(f"{gap:+z.1%}", gap), p_cell(one.accuracy_p(other))
    return [first.name, second.name, better, *brier, *accuracy]


def _per_class(comparison: Comparison) -> Grid:
    rows: list[Line] = []
    for result in comparison.results:
        scored = result.scored
        figures = scores.precision_recall_f1(scored.confusion)
        counts = scored.confusion.sum(axis=1)
        for code, name in progress.each(list(enumerate(comparison.validation.examples.classes))):
            auc = scores.ranking(scored.chances[:, code], scored.actual == code).auc
            shares = (Cell.share(float(figure[code]), 1) for figure in figures)
            rows.append(
                [comparison.name_of(result.learner), name, Cell.count(int(counts[code])), *shares, decimal_cell(auc)]
            )
    return Grid("Each result", ["Model", "Result", "Rows", "Precision", "Recall", "F1", "AUC"], rows)
