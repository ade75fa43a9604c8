"""Results in full. `Fail` speaks for itself, but `Chance of No` could be the chance of anything."""

from bayesgui.basics.languages import words
from bayesgui.prepare.outcomes.outcome import Outcome


def results_speak_for_themselves(outcome: Outcome) -> bool:
    """A joint outcome's classes already name their columns."""
    verdicts = words("failing", "passing")
    return len(outcome.parts) > 1 or all(verdicts.found_in(outcome.classes[at]) for at in outcome.focus)


def result_in_full(outcome: Outcome, results: tuple[int, ...] | None = None) -> str:
    """`Fail`, or `Passed = No`. By default, of the result to catch."""
    name = outcome.name_of(results or outcome.focus)
    return name if results_speak_for_themselves(outcome) else f"{outcome.name} = {name}"


def chance_in_full(outcome: Outcome) -> str:
    return f"Chance of {result_in_full(outcome)}"


def prediction_in_full(outcome: Outcome) -> str:
    return "Prediction" if results_speak_for_themselves(outcome) else f"Predicted {outcome.name}"
