"""How far to trust the models, in plain words. Whatever undermines the figures is said first."""

from collections.abc import Iterator
from dataclasses import dataclass

from bayesgui.basics.wording import counted, listed, percent
from bayesgui.present.blocks import Block, Cell, Heading, Paragraph
from bayesgui.stats.intervals import Share
from bayesgui.workflow.comparing.compare import Comparison, ModelResult
from bayesgui.workflow.comparing.scoring import CHANCE_LEVEL, Scored

FEWEST_ROWS = 50
FEWEST_TO_CATCH = 10
RARE_SHARE = 0.2
ROWS_FOR_TENTHS = 5000
SHARE_FOR_TENTHS = 0.03


@dataclass(frozen=True)
class Verdict:
    headline: str
    is_warning: bool
    paragraphs: tuple[str, ...]

    @property
    def blocks(self) -> list[Block]:
        return [Heading("Verdict"), *map(Paragraph, (self.headline, *self.paragraphs))]

    def __str__(self) -> str:
        return " ".join((self.headline, *self.paragraphs))


def verdict_of(comparison: Comparison) -> Verdict:
    best = comparison.best
    assert best
    warnings = warnings_of(comparison)
    groups = (warnings, *(list(part(comparison, best)) for part in (_scores, _baselines, _choice)))
    (headline, *rest), *others = filter(None, groups)
    return Verdict(headline, bool(warnings), tuple(" ".join(sentences) for sentences in (rest, *others) if sentences))


def warnings_of(comparison: Comparison) -> list[str]:
    """The sentences that undermine the figures."""
    return [sentence for warning in _WARNINGS for sentence in warning(comparison)]


def to_catch(comparison: Comparison) -> str:
    """`Outcome = Fail`."""
    outcome = comparison.study.ready().outcome
    return outcome.catch_name if len(outcome.parts) > 1 else f"{outcome.name} = {outcome.catch_name}"


def commonest(comparison: Comparison) -> str:
    return comparison.validation.examples.classes[int(comparison.guess.predicted[0])]


def is_rare(comparison: Comparison) -> bool:
    """The result to catch is so rare that accuracy says little. Among many even results, it still says much."""
    guess = comparison.guess
    return bool(0 < guess.wanted.mean() < RARE_SHARE and guess.accuracy > 0.5)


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
        yield "They were tested on the rows that they learned from, so none is recommended."
        yield "Test by cross-validation to see how they do on new rows."


def _no_better_than_guessing(comparison: Comparison) -> Iterator[str]:
    if not comparison.validation.flattering and comparison.recommended is None:
        yield f"No model {'so far ' if comparison.pending else ''}did clearly better than guessing."
        yield "Do not use these predictions to decide anything."


def _calculated_from(comparison: Comparison) -> list[str]:
    study = comparison.study
    made_from = study.steps.made_from if study.steps else {}
    inputs = {name for outcome in study.roles.names("outcome") for name in made_from.get(outcome, ())}
    return [name for name in study.roles.names("attribute") if inputs & {name, *made_from.get(name, ())}]


def _no_forecast(comparison: Comparison) -> Iterator[str]:
    if used := _calculated_from(comparison):
        yield f"{comparison.study.ready().outcome.name} was calculated from these columns, so this is no forecast."
        yield f"The scores only show how well each model retraces that arithmetic from {listed(used, most=7)}."


def _too_good(comparison: Comparison) -> Iterator[str]:
    if (top := comparison.suspect) and not _calculated_from(comparison):
        columns = top.trained.model.strongest[:3]
        were, those = ("was", "that") if len(columns) == 1 else ("were", "those")
        yield f"This looks too good to be true: {were} {listed(columns)} known beforehand?"
        yield f"{comparison.name_of(top.learner)} leans most on {those}, and is hardly ever wrong."
        yield "Untick any column that is only known once the result is, and train again."


def _too_few(comparison: Comparison) -> Iterator[str]:
    guess = comparison.guess
    if guess.independent_rows < FEWEST_ROWS:
        repeats = "" if guess.independent_rows == guess.right.rows else f", of only {guess.independent_rows} IDs"
        yield f"There are too few rows to be sure: the test had {counted(guess.right.rows, 'row')}{repeats}."
    elif guess.caught.rows < FEWEST_TO_CATCH:
        yield f"There are too few rows with {to_catch(comparison)} to be sure: the test had {guess.caught.rows}."


_WARNINGS = (_flattering, _no_better_than_guessing, _no_forecast, _too_good, _too_few)


def _scores(comparison: Comparison, best: ModelResult) -> Iterator[str]:
    name, scored, catch = comparison.name_of(best.learner), best.scored, to_catch(comparison)
    seen = "it had learned from" if comparison.validation.flattering else "it had not seen"
    right = f"was right for {scored.right.hits:,} of {counted(scored.right.rows, 'row')} {seen}"
    if is_rare(comparison):
        yield _ranking(name, scored, catch)
        yield "That result is rare, so accuracy says little."
        yield f"The model {right} ({percent(scored.accuracy)}; likely range {span(scored.right)})."
    else:
        yield f"{name} {right} ({percent(scored.accuracy)})."
    alarms = counted(scored.false_alarms.hits, "false alarm")
    if scored.caught.rows:
        yield f"It caught {scored.caught.hits:,} of the {scored.caught.rows:,} with {catch} and raised {alarms}."
    if not (
        is_rare(comparison) or comparison.validation.flattering or comparison.suspect or _calculated_from(comparison)
    ):
        yield f"In the long run, expect it to be right for {span(scored.right)} of rows like these."


def _ranking(name: str, scored: Scored, catch: str) -> str:
    top = scored.caught.rows
    found, at_random = round(scored.ranking.caught_among(top)), round(top * top / scored.right.rows)
    return (
        f"The {counted(top, 'row')} that {name} ranks highest include{'s' * (top == 1)} {found:,} with {catch}; "
        f"{top:,} picked at random would include {f'{at_random:,}' if at_random else 'fewer than 1'}."
    )


def _is_more_accurate(scored: Scored, other: Scored) -> bool:
    return scored.accuracy > other.accuracy and scored.accuracy_p(other) < CHANCE_LEVEL


def _baselines(comparison: Comparison, best: ModelResult) -> Iterator[str]:
    scored, guess, simple = best.scored, comparison.guess, comparison.one_column
    yield f"Always guessing {commonest(comparison)} gets {percent(guess.accuracy)}."
    alone = f"A simple rule on {comparison.one_column_name} alone gets {percent(simple.accuracy)}"
    if comparison.recommended is None:
        yield f"{alone}."
        return
    better_chances = scored.brier < simple.brier and not scored.too_close_to(simple)
    if _is_more_accurate(scored, simple) or (better_chances and scored.accuracy >= simple.accuracy):
        yield f"{alone}."
    elif better_chances:
        yield f"{alone}, but the model's chances are closer to the truth."
    else:
        yield f"{alone}, and the model is not clearly better than that."
    if not (is_rare(comparison) or _is_more_accurate(scored, guess)):
        yield "The model is not clearly right more often than guessing, so go by its chances rather than its answers."
        if scored.caught.rows:
            yield _ranking("it", scored, to_catch(comparison))


def _choice(comparison: Comparison, best: ModelResult) -> Iterator[str]:
    others = [result for result in comparison.results if result is not best]
    if comparison.recommended is None or not others:
        return
    so_far = " so far" if comparison.pending else ""
    yield f"{comparison.name_of(best.learner)} is recommended{so_far}: {_why(comparison, best)}."
    close = [result for result in others if result.scored.too_close_to(best.scored)]
    behind = [result for result in others if result not in close and result.scored.brier > best.scored.brier]
    if close:
        yield f"{_names(comparison, close)} {'is' if len(close) == 1 else 'are'} too close to call."
    if behind:
        yield f"{_names(comparison, behind)} gave clearly worse chances."


def _why(comparison: Comparison, best: ModelResult) -> str:
    ahead = [result for result in comparison.results if result.scored.brier < best.scored.brier]
    if rivals := [result for result in ahead if result.record.beats_guessing]:
        return f"its chances were about as good as those of {_names(comparison, rivals)}, and it stores no rows"
    among = "of the models that beat guessing, " if ahead else ""
    return f"{among}its chances came closest to what happened (lowest Brier score)"


def _names(comparison: Comparison, results: list[ModelResult]) -> str:
    return listed(comparison.name_of(result.learner) for result in results)
