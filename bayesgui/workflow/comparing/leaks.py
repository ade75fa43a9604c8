"""Signs that the models could see the answer."""

from bayesgui.workflow.comparing.compare import Comparison, ModelResult
from bayesgui.workflow.studying.giveaways import too_good
from bayesgui.workflow.studying.study import Study

SUSPECT_ERRORS_LEFT = 0.1
SUSPECT_R2 = 0.98


def outcome_inputs(study: Study) -> list[str]:
    """The attributes from which a step calculated the outcome, or which share an input with it."""
    made_from = study.steps.made_from if study.steps else {}
    inputs = {name for outcome in study.roles.names("outcome") for name in made_from.get(outcome, ())}
    return [name for name in study.roles.names("attribute") if inputs & {name, *made_from.get(name, ())}]


def too_good_to_be_true(comparison: Comparison) -> ModelResult | None:
    """The most accurate model, if it is hardly ever wrong.

    Several columns seldom give the answer away as cleanly as one, so a lower bar counts when it is surely cleared.
    """
    if comparison.validation.flattering:
        return None
    if comparison.outcome.predicts_mark:
        closest = min(comparison.results, key=lambda result: result.scored.loss)
        return closest if closest.scored.closeness.r2 >= SUSPECT_R2 else None
    top = max(comparison.results, key=lambda result: result.scored.accuracy)
    right = top.scored.right
    guess = comparison.guess.right
    if not guess.misses:
        return None
    surely_few_errors = 1 - right.interval[0] <= SUSPECT_ERRORS_LEFT * (1 - guess.value)
    return top if surely_few_errors or too_good(right.misses, guess.misses, guess.rows) else None
