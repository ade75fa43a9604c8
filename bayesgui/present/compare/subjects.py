"""Several outcomes' comparisons: a line for each, and a sentence on them all."""

from collections.abc import Sequence

from bayesgui.basics.wording import counted, listed, percent
from bayesgui.prepare.scale_wording import distance_text
from bayesgui.present.blocks import Cell, Grid
from bayesgui.workflow.comparing.compare import Comparison, ModelResult

_NOT_BETTER = "No better than guessing"


def subjects_verdict(comparisons: Sequence[Comparison], chosen: Sequence[ModelResult]) -> str:
    if any(comparison.validation.flattering for comparison in comparisons):
        return "These models were tested on rows that they had learned from, which flatters them."
    weak = [result.study.ready().outcome.name for result in chosen if not result.record.beats_guessing]
    subjects = counted(len(chosen), "subject")
    if len(weak) == len(chosen):
        return f"In none of the {subjects} is the model clearly better than guessing."
    if weak:
        good = len(chosen) - len(weak)
        return f"The model beats guessing in {good} of {subjects}. Do not rely on it for {listed(weak, 'or')}."
    if all(result.study.ready().outcome.is_finely_graded and not result.scored.is_mark for result in chosen):
        shares = [result.scored.within_one.value for result in chosen]
        low, high = percent(min(shares)), percent(max(shares))
        return f"In all {subjects} the model beats guessing: {low} to {high} of unseen rows were within one grade."
    return f"In all {subjects} the model beats guessing on rows that it had not seen."


def subject_lines(comparisons: Sequence[Comparison], chosen: Sequence[ModelResult]) -> Grid:
    """With those of the columns that any subject has."""
    lines = [_line(comparison, result) for comparison, result in zip(comparisons, chosen, strict=True)]
    headings = list(dict.fromkeys(heading for line in lines for heading in line))
    for last in ("Leans most on", "Note"):
        if last in headings:
            headings.append(headings.pop(headings.index(last)))
    return Grid("Each subject", headings, [[line.get(heading, "") for heading in headings] for line in lines])


def _line(comparison: Comparison, result: ModelResult) -> dict[str, Cell]:
    outcome, scored, guess = comparison.outcome, result.scored, comparison.guess
    line = {
        "Outcome": Cell(outcome.name, strong=True),
        "Rows": Cell.count(len(comparison.study.ready().rows)),
        "Model": Cell(comparison.name_of(result.learner)),
    }
    if scored.is_mark:
        for heading, closeness in (("Usually within", scored.closeness), ("Guessing is within", guess.closeness)):
            line[heading] = Cell(distance_text(outcome, closeness.usual_error), closeness.usual_error)
    elif outcome.is_finely_graded:
        line["Exactly right"] = Cell.share(scored.accuracy)
        line["Within one grade"] = Cell.share(scored.within_one.value, colour="")
        line["Guessing, within one"] = Cell.share(guess.within_one.value)
    else:
        line["Right"] = Cell.share(scored.accuracy, colour="")
        line["Guessing"] = Cell.share(guess.accuracy)
    line["Leans most on"] = Cell(listed(result.trained.model.strongest[:2]))
    if not result.record.beats_guessing and not result.record.flattering:
        line["Note"] = Cell(_NOT_BETTER, strong=True)
    return line
