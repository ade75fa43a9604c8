"""Which model is recommended, why, and how near the others came."""

from collections.abc import Iterator

from bayesgui.basics.wording import listed
from bayesgui.workflow.comparing.compare import Comparison, ModelResult


def choice_sentences(comparison: Comparison, best: ModelResult) -> Iterator[str]:
    others = [result for result in comparison.results if result is not best]
    if comparison.recommended is None or not others:
        return
    yield _recommendation(comparison, best)
    unnamed = [result for result in others if result not in _rivals(comparison, best)]
    close = [result for result in unnamed if result.scored.too_close_to(best.scored)]
    behind = [result for result in others if best.scored.is_closer_than(result.scored)]
    if len(close) == 1:
        yield f"{_names(comparison, close)} is too close to call."
    elif close:
        yield f"{_names(comparison, close)} are too close to call."
    if behind and comparison.outcome.predicts_mark:
        yield f"{_names(comparison, behind)} made clearly larger errors."
    elif behind:
        yield f"{_names(comparison, behind)} gave clearly worse chances."
    if comparison.pending:
        yield "That may change when the other models have been tested."


def _rivals(comparison: Comparison, best: ModelResult) -> list[ModelResult]:
    """The models that scored better, though not clearly."""
    return [one for one in comparison.results if one.record.beats_guessing and one.scored.loss < best.scored.loss]


def _recommendation(comparison: Comparison, best: ModelResult) -> str:
    name = comparison.name_of(best.learner)
    ahead = [result for result in comparison.results if result.scored.loss < best.scored.loss]
    rivals = _rivals(comparison, best)
    if rivals and all(result.learner.stores_rows for result in rivals):
        return f"{name} is recommended: it did about as well as {_names(comparison, rivals)}, and it stores no rows."
    if rivals:
        return f"{name} is recommended: it did about as well as {_names(comparison, rivals)}, and it is steadier."
    if ahead:
        return f"{name} is recommended: it is the best of the models that beat guessing."
    if comparison.outcome.predicts_mark:
        return f"{name} is recommended: it came closest to the real results (lowest squared error)."
    return f"{name} is recommended: its chances came closest to what happened (lowest Brier score)."


def _names(comparison: Comparison, results: list[ModelResult]) -> str:
    return listed(comparison.name_of(result.learner) for result in results)
