"""The models and the baselines, as the lines of a table of scores."""

import math
from dataclasses import dataclass

from bayesgui.basics.wording import number
from bayesgui.prepare.outcomes.scale_wording import place_text
from bayesgui.present.blocks import Cell
from bayesgui.workflow.comparing.compare import Comparison, ModelResult
from bayesgui.workflow.comparing.scoring import Scored


@dataclass(frozen=True, eq=False)
class Contender:
    name: str
    scored: Scored
    result: ModelResult | None = None
    """None for a baseline."""


def contenders(comparison: Comparison) -> list[Contender]:
    """The models and then the two baselines."""
    return [
        *(Contender(comparison.name_of(result.learner), result.scored, result) for result in comparison.results),
        Contender(f"{comparison.one_column_name} alone", comparison.one_column),
        Contender(f"Always {best_guess(comparison)}", comparison.guess),
    ]


def best_first(comparison: Comparison) -> list[ModelResult]:
    """Only the first few fit on a laptop's screen without scrolling."""
    return sorted(comparison.results, key=lambda result: result is not comparison.best)


def best_guess(comparison: Comparison) -> str:
    """The commonest result, or the mean mark."""
    outcome = comparison.outcome
    guess = comparison.guess
    if outcome.predicts_mark:
        return place_text(outcome, float(guess.closeness.expected[0]))
    return outcome.classes[int(guess.predicted[0])]


def name_cell(comparison: Comparison, contender: Contender) -> Cell:
    if contender.result and contender.result is comparison.recommended:
        return Cell(contender.name, strong=True, tip="Recommended")
    return Cell(contender.name)


def what_it_chose(comparison: Comparison, contender: Contender) -> str:
    if contender.result:
        return contender.result.trained.model.summary
    return "Baseline: guessing" if contender.scored is comparison.guess else "Baseline: the best single column"


def decimal_cell(value: float) -> Cell:
    return Cell("" if math.isnan(value) else f"{value:z.3f}", value)


def error_cell(size: float) -> Cell:
    return Cell(f"{size:.1f}" if 1 <= size < 100 else number(size, digits=2), size)


def p_cell(value: float) -> Cell:
    return Cell("<0.001" if value < 0.001 else f"{value:.3f}", value)
