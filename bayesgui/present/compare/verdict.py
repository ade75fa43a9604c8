"""How far to trust the models, in plain words. Whatever undermines the figures is said first."""

from collections.abc import Iterator
from dataclasses import dataclass

from bayesgui.basics.wording import counted, listed, percent
from bayesgui.prepare.scale_wording import distance_text
from bayesgui.present.blocks import Block, Cell, Heading, Paragraph
from bayesgui.present.compare.contenders import best_guess
from bayesgui.present.models import how_it_tested
from bayesgui.stats.intervals import Share
from bayesgui.workflow.comparing.compare import Comparison, ModelResult
from bayesgui.workflow.comparing.leaks import outcome_inputs, too_good_to_be_true
from bayesgui.workflow.comparing.scoring import Scored

FEWEST_ROWS = 50
FEWEST_TO_CATCH = 10
RARE_SHARE = 0.2
ROWS_FOR_TENTHS = 5000
SHARE_FOR_TENTHS = 0.03
FEWEST_GRADES_FOR_WITHIN_ONE = 4


@dataclass(frozen=True)
class Verdict:
    headline: str
    is_warning: bool
    paragraphs: tuple[str, ...]
    choice: str = ""
    """The one of the paragraphs that says which model is recommended, if any."""

    @property
    def blocks(self) -> list[Block]:
        return [Heading("Verdict"), *map(Paragraph, (self.headline, *self.paragraphs))]

    def __str__(self) -> str:
        return " ".join((self.headline, *self.paragraphs))


def verdict_of(comparison: Comparison) -> Verdict:
    best = comparison.best
    assert best
    warnings = warnings_of(comparison)
    if comparison.outcome.predicts_mark:
        scores = list(_mark_scores(comparison, best))
        baselines = list(_mark_baselines(comparison, best))
    else:
        scores = list(_scores(comparison, best))
        baselines = list(_baselines(comparison, best))
    choice = list(_choice(comparison, best))
    opening, *others = filter(None, (warnings, scores, baselines, choice))
    headline, *rest = opening
    paragraphs = tuple(" ".join(sentences) for sentences in (rest, *others) if sentences)
    return Verdict(headline, bool(warnings), paragraphs, " ".join(choice))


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


def to_catch(comparison: Comparison) -> str:
    """`Outcome = Fail`."""
    outcome = comparison.outcome
    return outcome.focus_name if len(outcome.parts) > 1 else f"{outcome.name} = {outcome.focus_name}"


def is_rare(comparison: Comparison) -> bool:
    """The result to catch is so rare that accuracy says little. Among many even results, it still says much."""
    guess = comparison.guess
    return bool(comparison.aims_to_catch and 0 < guess.wanted.mean() < RARE_SHARE and guess.accuracy > 0.5)


def shows_within_one(comparison: Comparison) -> bool:
    """Among only three grades, nearly every answer is within one."""
    outcome = comparison.outcome
    is_grade = outcome.scale is not None and not outcome.predicts_mark
    return is_grade and len(outcome.classes) >= FEWEST_GRADES_FOR_WITHIN_ONE


def span(share: Share) -> str:
    """`83% to 90%`."""
    return " to ".join(percent(end, decimals_for(share)) for end in share.interval)


def span_cell(share: Share) -> Cell:
    return Cell(span(share), share.value)


def decimals_for(share: Share) -> int:
    """Tenths only where they mean something: with very many rows, or a very small share."""
    return int(share.worth >= ROWS_FOR_TENTHS or share.interval[1] < SHARE_FOR_TENTHS)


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
    name, columns = comparison.name_of(top.learner), top.trained.model.strongest[:3]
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


def _is_a_forecast(comparison: Comparison) -> bool:
    """The test says something about rows to come."""
    return not (comparison.validation.flattering or too_good_to_be_true(comparison) or outcome_inputs(comparison.study))


def _mark_scores(comparison: Comparison, best: ModelResult) -> Iterator[str]:
    outcome, closeness = comparison.outcome, best.scored.closeness
    usual = distance_text(outcome, closeness.usual_error)
    rows = counted(len(closeness.real), comparison.validation.row_noun)
    yield f"{comparison.name_of(best.learner)} is usually within {usual} of the real {outcome.name}."
    if comparison.validation.flattering:
        yield f"It came that close for 4 in 5 of {rows} it had learned from."
    else:
        yield f"It came that close for 4 in 5 of {rows} it had not seen."
    yield f"Its average error was {distance_text(outcome, closeness.mae)}."


def _mark_baselines(comparison: Comparison, best: ModelResult) -> Iterator[str]:
    outcome, simple = comparison.outcome, comparison.one_column
    alone = distance_text(outcome, simple.closeness.usual_error)
    guessing = distance_text(outcome, comparison.guess.closeness.usual_error)
    yield f"{comparison.one_column_name} alone is within {alone}."
    if simple.is_closer_than(best.scored):
        yield "The model lost to that one column."
    elif comparison.recommended and not best.scored.is_closer_than(simple):
        yield "The model is not clearly better than that."
    yield f"Always guessing {best_guess(comparison)} is within {guessing}."


def _scores(comparison: Comparison, best: ModelResult) -> Iterator[str]:
    name, scored, catch = comparison.name_of(best.learner), best.scored, to_catch(comparison)
    if is_rare(comparison):
        yield _ranking(comparison, best)
        yield "That result is rare, so accuracy says little."
    yield _how_often_right(comparison, name, scored)
    if comparison.aims_to_catch and scored.caught.rows:
        alarms = counted(scored.false_alarms.hits, "false alarm")
        yield f"It caught {scored.caught.hits:,} of the {scored.caught.rows:,} with {catch} and raised {alarms}."
    if _is_a_forecast(comparison):
        yield _in_the_long_run(comparison, scored)


def _in_the_long_run(comparison: Comparison, scored: Scored) -> str:
    rows = comparison.validation.row_noun.plural
    if shows_within_one(comparison):
        return f"In the long run, expect it to be within one grade for {span(scored.within_one)} of {rows} like these."
    return f"In the long run, expect it to be right for {span(scored.right)} of {rows} like these."


def _how_often_right(comparison: Comparison, name: str, scored: Scored) -> str:
    hits = f"{scored.right.hits:,}"
    rows = counted(scored.right.rows, comparison.validation.row_noun)
    share = percent(scored.accuracy)
    if comparison.validation.flattering:
        return f"{name} was right for {hits} of {rows} it had learned from ({share})."
    if shows_within_one(comparison):
        close = percent(scored.within_one.value)
        return f"{name} was within one grade for {close} of {rows} it had not seen, and exactly right for {share}."
    return f"{name} was right for {hits} of {rows} it had not seen ({share})."


def _ranking(comparison: Comparison, best: ModelResult) -> str:
    name, scored = comparison.name_of(best.learner), best.scored
    catch, noun = to_catch(comparison), comparison.validation.row_noun
    top = scored.caught.rows
    found = round(scored.ranking.caught_among(top))
    at_random = round(top * top / scored.right.rows)
    if top == 1:
        return f"The 1 {noun} that {name} ranks highest includes {found} with {catch}."
    by_luck = f"{at_random:,}" if at_random else "fewer than 1"
    return (
        f"The {top:,} {noun.plural} that {name} ranks highest include {found:,} with {catch}; "
        f"{top:,} picked at random would include {by_luck}."
    )


def _baselines(comparison: Comparison, best: ModelResult) -> Iterator[str]:
    scored, guess = best.scored, comparison.guess
    if shows_within_one(comparison):
        close = percent(guess.within_one.value)
        yield f"Always guessing {best_guess(comparison)} gets {percent(guess.accuracy)}, and {close} within one."
    else:
        yield f"Always guessing {best_guess(comparison)} gets {percent(guess.accuracy)}."
    yield _against_one_column(comparison, scored)
    if shows_within_one(comparison):
        yield f"That rule is within one grade for {percent(comparison.one_column.within_one.value)}."
    if comparison.recommended and not (is_rare(comparison) or scored.is_right_more_often_than(guess)):
        yield "The model is not clearly right more often than guessing, so go by its chances rather than its answers."
        if comparison.aims_to_catch and scored.caught.rows:
            yield _ranking(comparison, best)


def _against_one_column(comparison: Comparison, scored: Scored) -> str:
    simple = comparison.one_column
    column, share = comparison.one_column_name, percent(simple.accuracy)
    has_better_chances = scored.is_closer_than(simple)
    if simple.is_right_more_often_than(scored) and not has_better_chances:
        return f"The model lost to a simple rule on {column} alone, which gets {share}."
    if simple.is_closer_than(scored) and not scored.is_right_more_often_than(simple):
        return f"The model lost to a simple rule on {column} alone, which gets {share} and gives truer chances."
    has_won = scored.is_right_more_often_than(simple) or (has_better_chances and scored.accuracy >= simple.accuracy)
    if has_won or comparison.recommended is None:
        return f"A simple rule on {column} alone gets {share}."
    if has_better_chances:
        return f"A simple rule on {column} alone gets {share}, but the model's chances are closer to the truth."
    return f"A simple rule on {column} alone gets {share}, and the model is not clearly better than that."


def _choice(comparison: Comparison, best: ModelResult) -> Iterator[str]:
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
