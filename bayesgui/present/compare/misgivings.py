"""The sentences that undermine a comparison's figures."""

from collections.abc import Iterator

from bayesgui.basics.wording import counted, listed
from bayesgui.present.compare.phrases import to_catch
from bayesgui.present.models import how_it_tested
from bayesgui.workflow.comparing.compare import Comparison
from bayesgui.workflow.comparing.leaks import outcome_inputs, too_good_to_be_true

FEWEST_ROWS = 50
FEWEST_TO_CATCH = 10


def warnings_of(comparison: Comparison) -> list[str]:
    """The sentences that undermine the figures."""
    return [sentence for warning in _WARNINGS for sentence in warning(comparison)]


def warnings_of_saved(comparison: Comparison, storing: Comparison | None) -> list[str]:
    """For a model picked from those that store no rows, where `storing` tested the others."""
    if storing is None or storing.recommended is None:
        return warnings_of(comparison)
    better = storing.recommended
    return [
        "No model that stores no rows did clearly better than guessing, so do not use this one to decide anything.",
        f"{better.learner.title} did better.",
        how_it_tested(better.trained.model),
    ]


def _flattering(comparison: Comparison) -> Iterator[str]:
    if comparison.validation.flattering:
        yield "These scores flatter the models."
        rows = comparison.validation.row_noun.plural
        yield f"They were tested on the {rows} that they learned from, so none is recommended."
        yield f"Test by cross-validation to see how they do on new {rows}."


def _no_better_than_guessing(comparison: Comparison) -> Iterator[str]:
    if comparison.validation.flattering or comparison.recommended:
        return
    if comparison.pending:
        yield "No model so far did clearly better than guessing."
    else:
        yield "No model did clearly better than guessing."
    yield "Do not use these predictions to decide anything."


def _no_forecast(comparison: Comparison) -> Iterator[str]:
    inputs = outcome_inputs(comparison.study)
    if inputs:
        yield f"{comparison.outcome.name} was calculated from these columns, so this is no forecast."
        yield f"The scores only show how well each model retraces that arithmetic from {listed(inputs, most=7)}."


def _too_good(comparison: Comparison) -> Iterator[str]:
    top = too_good_to_be_true(comparison)
    if top is None or outcome_inputs(comparison.study):
        return
    name = comparison.name_of(top.learner)
    columns = top.trained.model.strongest[:3]
    if len(columns) == 1:
        yield f"This looks too good to be true: was {columns[0]} known beforehand?"
        yield f"{name} leans most on that, and is hardly ever wrong."
    else:
        yield f"This looks too good to be true: were {listed(columns)} known beforehand?"
        yield f"{name} leans most on those, and is hardly ever wrong."
    yield "Untick any column that is only known once the result is, and train again."


def _too_few(comparison: Comparison) -> Iterator[str]:
    guess = comparison.guess
    noun = comparison.validation.row_noun
    rows = counted(guess.right.rows, noun)
    if guess.right.rows == guess.independent_rows < FEWEST_ROWS:
        yield f"There are too few {noun.plural} to be sure: the test had {rows}."
    elif guess.independent_rows < FEWEST_ROWS:
        yield f"There are too few rows to be sure: the test had {rows}, of only {guess.independent_rows} IDs."
    elif comparison.aims_to_catch and guess.caught.rows < FEWEST_TO_CATCH:
        catch = to_catch(comparison)
        yield f"There are too few {noun.plural} with {catch} to be sure: the test had {guess.caught.rows}."


_WARNINGS = (_flattering, _no_better_than_guessing, _no_forecast, _too_good, _too_few)
