"""How far to trust the models, in plain words. Whatever undermines the figures is said first."""

from collections.abc import Iterator
from dataclasses import dataclass

from bayesgui.basics.wording import counted, percent
from bayesgui.prepare.outcomes.scale_wording import distance_text
from bayesgui.present.blocks import Block, Heading, Paragraph
from bayesgui.present.compare.contenders import best_guess
from bayesgui.present.compare.misgivings import warnings_of
from bayesgui.present.compare.phrases import (
    is_rare,
    shows_within_one,
    span,
    to_catch,
)
from bayesgui.present.compare.recommendation import choice_sentences
from bayesgui.workflow.comparing.compare import Comparison, ModelResult
from bayesgui.workflow.comparing.leaks import outcome_inputs, too_good_to_be_true
from bayesgui.workflow.comparing.scoring import Scored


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
    choice = list(choice_sentences(comparison, best))
    opening, *others = filter(None, (warnings, scores, baselines, choice))
    headline, *rest = opening
    paragraphs = tuple(" ".join(sentences) for sentences in (rest, *others) if sentences)
    return Verdict(headline, bool(warnings), paragraphs, " ".join(choice))


def _is_a_forecast(comparison: Comparison) -> bool:
    """The test says something about rows to come."""
    return not (comparison.validation.flattering or too_good_to_be_true(comparison) or outcome_inputs(comparison.study))


def _mark_scores(comparison: Comparison, best: ModelResult) -> Iterator[str]:
    outcome = comparison.outcome
    closeness = best.scored.closeness
    usual = distance_text(outcome, closeness.usual_error)
    rows = counted(len(closeness.real), comparison.validation.row_noun)
    yield f"{comparison.name_of(best.learner)} is usually within {usual} of the real {outcome.name}."
    if comparison.validation.flattering:
        yield f"It came that close for 4 in 5 of {rows} it had learned from."
    else:
        yield f"It came that close for 4 in 5 of {rows} it had not seen."
    yield f"Its average error was {distance_text(outcome, closeness.mae)}."


def _mark_baselines(comparison: Comparison, best: ModelResult) -> Iterator[str]:
    outcome = comparison.outcome
    simple = comparison.one_column
    alone = distance_text(outcome, simple.closeness.usual_error)
    guessing = distance_text(outcome, comparison.guess.closeness.usual_error)
    yield f"{comparison.one_column_name} alone is within {alone}."
    if simple.is_closer_than(best.scored):
        yield "The model lost to that one column."
    elif comparison.recommended and not best.scored.is_closer_than(simple):
        yield "The model is not clearly better than that."
    yield f"Always guessing {best_guess(comparison)} is within {guessing}."


def _scores(comparison: Comparison, best: ModelResult) -> Iterator[str]:
    name = comparison.name_of(best.learner)
    scored = best.scored
    catch = to_catch(comparison)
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
    name = comparison.name_of(best.learner)
    scored = best.scored
    catch = to_catch(comparison)
    noun = comparison.validation.row_noun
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
    scored = best.scored
    guess = comparison.guess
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
    column = comparison.one_column_name
    share = percent(simple.accuracy)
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
