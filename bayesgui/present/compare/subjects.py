"""Several outcomes' comparisons: a line for each, and a sentence on them all."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from bayesgui.basics.wording import counted, listed, percent, shortened
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.outcomes.scale_wording import distance_text
from bayesgui.present.blocks import Cell, Chart, Grid
from bayesgui.present.colours import NEUTRAL, Look
from bayesgui.present.subject_names import short_names
from bayesgui.workflow.comparing.compare import Comparison, ModelResult
from bayesgui.workflow.comparing.scoring import Scored

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_BAR_WIDTH = 0.35
_LETTERS_IN_A_NAME = 14
_NOT_BETTER = "No better than guessing"


def subjects_verdict(comparisons: Sequence[Comparison], chosen: Sequence[ModelResult]) -> str:
    if any(comparison.validation.flattering for comparison in comparisons):
        return "These models were tested on rows that they had learned from, which flatters them."
    rows = comparisons[0].study.row_noun.plural
    weak = [result.study.ready().outcome.name for result in chosen if not result.record.beats_guessing]
    subjects = counted(len(chosen), "subject")
    if len(weak) == len(chosen):
        return f"In none of the {subjects} is the model clearly better than guessing."
    if weak:
        good = len(chosen) - len(weak)
        return f"The model beats guessing in {good} of {subjects}. Do not rely on it for {listed(weak, 'or')}."
    if all(result.study.ready().outcome.is_finely_graded and not result.scored.is_mark for result in chosen):
        shares = [result.scored.within_one.value for result in chosen]
        low = percent(min(shares))
        high = percent(max(shares))
        return f"All {subjects} beat guessing: {low} to {high} of unseen {rows} were within one grade."
    return f"In all {subjects} the model beats guessing on {rows} that it had not seen."


def subject_lines(comparisons: Sequence[Comparison], chosen: Sequence[ModelResult]) -> Grid:
    """With those of the columns that any subject has."""
    lines = [_line(comparison, result) for comparison, result in zip(comparisons, chosen, strict=True)]
    headings = list(dict.fromkeys(heading for line in lines for heading in line))
    for last in ("Leans most on", "Note"):
        if last in headings:
            headings.append(headings.pop(headings.index(last)))
    return Grid("Each subject", headings, [[line.get(heading, "") for heading in headings] for line in lines])


def subjects_chart(comparisons: Sequence[Comparison], chosen: Sequence[ModelResult]) -> Chart:
    """Each subject's model beside guessing, by the score that suits the first."""
    outcome = comparisons[0].outcome
    pairs = [pair for pair in zip(comparisons, chosen, strict=True) if _are_scored_alike(pair[0].outcome, outcome)]
    names = short_names([comparison.outcome.name for comparison in comparisons])
    names = [shortened(names[comparisons.index(comparison)], _LETTERS_IN_A_NAME) for comparison, _ in pairs]
    of_models = [_charted_score(result.scored, outcome) for _, result in pairs]
    of_guessing = [_charted_score(comparison.guess, outcome) for comparison, _ in pairs]

    def draw(figure: "Figure", look: Look) -> None:
        axes = figure.subplots()
        places = np.arange(len(names))
        axes.bar(places - _BAR_WIDTH / 2, of_models, _BAR_WIDTH, color=look.accent, label="The model")
        axes.bar(places + _BAR_WIDTH / 2, of_guessing, _BAR_WIDTH, color=NEUTRAL, label="Guessing")
        axes.set_xticks(places, names)
        axes.set_ylabel(_name_of_score(outcome))
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)

    return Chart("Each subject against guessing", draw, height=170)


def _are_scored_alike(outcome: Outcome, other: Outcome) -> bool:
    return _name_of_score(outcome) == _name_of_score(other)


def _name_of_score(outcome: Outcome) -> str:
    if outcome.predicts_mark:
        return "Usual error"
    return "Within one grade (%)" if outcome.is_finely_graded else "Right (%)"


def _charted_score(scored: Scored, outcome: Outcome) -> float:
    if outcome.predicts_mark:
        return scored.closeness.usual_error
    return 100 * (scored.within_one.value if outcome.is_finely_graded else scored.accuracy)


def _line(comparison: Comparison, result: ModelResult) -> dict[str, Cell]:
    outcome = comparison.outcome
    scored = result.scored
    guess = comparison.guess
    line = {
        "Outcome": Cell(outcome.name, strong=True),
        comparison.study.row_noun.heading: Cell.count(len(comparison.study.ready().rows)),
        "Model": Cell(comparison.name_of(result.learner)),
    }
    if scored.is_mark:
        for heading, closeness in (("Usually within", scored.closeness), ("Guessing is within", guess.closeness)):
            line[heading] = Cell(distance_text(outcome, closeness.usual_error), closeness.usual_error)
    elif outcome.is_finely_graded:
        line["Exactly right"] = Cell.share(scored.accuracy)
        line["Within one grade"] = Cell.share(scored.within_one.value)
        line["Guessing, within one"] = Cell.share(guess.within_one.value)
    else:
        line["Right"] = Cell.share(scored.accuracy)
        line["Guessing"] = Cell.share(guess.accuracy)
    line["Leans most on"] = Cell(listed(result.trained.model.strongest[:2]))
    if not result.record.beats_guessing and not result.record.flattering:
        line["Note"] = Cell(_NOT_BETTER, strong=True)
    return line
