"""Results in full. `Fail` speaks for itself, but `Chance of No` could be the chance of anything."""

from bayesgui.basics.languages import words
from bayesgui.basics.wording import listed
from bayesgui.prepare.outcome import Outcome


def results_speak_for_themselves(outcome: Outcome) -> bool:
    """A joint outcome's classes already name their columns."""
    verdicts = words("failing", "passing")
    return len(outcome.parts) > 1 or all(verdicts.found_in(outcome.classes[at]) for at in outcome.focus)


def result_in_full(outcome: Outcome, results: tuple[int, ...] | None = None) -> str:
    """`Fail`, or `Passed = No`. By default, of the result to catch."""
    name = _name_of(outcome, results or outcome.focus)
    return name if results_speak_for_themselves(outcome) else f"{outcome.name} = {name}"


def _name_of(outcome: Outcome, results: tuple[int, ...]) -> str:
    """A run of grades is given by its ends: `4 to 9`."""
    names = [outcome.classes[at] for at in results]
    is_a_run = outcome.scale is not None and results[-1] - results[0] == len(results) - 1
    if is_a_run and len(results) > 2:
        return f"{names[0]} to {names[-1]}"
    return listed(names, "or", most=4)


def chance_in_full(outcome: Outcome) -> str:
    return f"Chance of {result_in_full(outcome)}"


def prediction_in_full(outcome: Outcome) -> str:
    return "Prediction" if results_speak_for_themselves(outcome) else f"Predicted {outcome.name}"
