"""How the predictions did, in sentences."""

import numpy as np

from bayesgui.basics.arrays import Flags
from bayesgui.basics.wording import counted, number, percent
from bayesgui.prepare.outcomes.scale import GradeScale, MarkScale
from bayesgui.prepare.outcomes.scale_wording import distance_text, place_text
from bayesgui.present.result_wording import result_in_full
from bayesgui.stats.errors import LIKELY_SHARE
from bayesgui.stats.scores import TIE
from bayesgui.tables.column import Column
from bayesgui.workflow.reviewing.against_expected import AgainstExpected, against_expected, was_helped
from bayesgui.workflow.reviewing.outcome_review import UNLIKELY, OutcomeReview
from bayesgui.workflow.reviewing.review import Review

PROVES_NOTHING = (
    "This does not prove that the help worked, or that it failed. "
    "Those who were helped were chosen, and differ in ways that the model cannot see."
)
ABOUT_RANGES = "A difference is real less expected. Where its 95% range spans 0, it may be only luck."


def headline(review: OutcomeReview) -> str:
    """A list is judged by whom it caught. Otherwise the predictions are, by how near they came."""
    if review.judges_a_list and (review.issued.listed is not None or not review.goes_by_places):
        return catch_sentence(review)
    return score_sentence(review)


def findings(review: OutcomeReview) -> list[str]:
    """What follows the headline."""
    sentences = [score_sentence(review), whole_year_sentence(review), _left_out_sentence(review)]
    if review.judges_a_list:
        sentences.insert(0, catch_sentence(review))
    return [sentence for sentence in sentences if sentence and sentence != headline(review)]


def overall_headline(review: Review) -> str:
    if len(review.outcomes) == 1:
        return headline(review.outcomes[0])
    results = sum(int(one.is_judged.sum()) for one in review.outcomes)
    subjects = counted(len(review.outcomes), "subject")
    close = sum(int(is_close(one).sum()) for one in review.outcomes)
    if all(one.outcome.predicts_mark for one in review.outcomes):
        return f"Over {subjects}, {percent(close / results)} of {results:,} results were inside their likely range."
    if all(one.goes_by_places and not one.outcome.predicts_mark for one in review.outcomes):
        return f"Over {subjects}, {percent(close / results)} of {results:,} results were within one grade of expected."
    if not any(one.goes_by_places for one in review.outcomes):
        return f"Over {subjects}, {percent(close / results)} of {results:,} predictions were right."
    return f"Over {subjects}, {results:,} results were set against their predictions."


def about_the_overall_list(review: Review) -> str:
    """Empty unless there was one list over several subjects."""
    first = review.outcomes[0]
    is_listed = first.issued.listed_overall
    needing = review.needed_help_in_most
    if is_listed is None or not needing.any():
        return ""
    held = int(np.count_nonzero(needing & is_listed))
    total = int(np.count_nonzero(needing))
    if first.goes_by_targets:
        return f"The overall list held {held:,} of the {total:,} who fell short of target in most of their subjects."
    return f"The overall list held {held:,} of the {total:,} who had a result to catch in most of their subjects."


def is_close(review: OutcomeReview) -> Flags:
    """A mark in its likely range, a grade within one of that expected, or any other result as predicted."""
    if not review.goes_by_places:
        return review.is_right
    if review.outcome.predicts_mark:
        return np.zeros_like(review.is_judged) if review.in_range is None else review.in_range
    return np.less_equal(np.abs(review.errors), 1 + TIE)


def catch_sentence(review: OutcomeReview) -> str:
    caught = int(review.caught.sum())
    missed = int(review.missed.sum())
    needing = caught + missed
    result = result_in_full(review.outcome)
    if not needing and review.goes_by_targets:
        return "Nobody fell short of their target."
    if not needing:
        return f"Nobody had {result}."
    if review.goes_by_targets and review.issued.listed is None:
        return f"Of the {needing:,} who fell short of their target, {caught:,} had been expected to."
    if review.goes_by_targets:
        return f"The list held {caught:,} of the {needing:,} who fell short of their target, and missed {missed:,}."
    if review.issued.listed is None:
        return f"The predictions caught {caught:,} of the {needing:,} with {result}, and missed {missed:,}."
    return f"The list held {caught:,} of the {needing:,} with {result}, and missed {missed:,}."


def score_sentence(review: OutcomeReview) -> str:
    judged = review.is_judged
    outcome = review.outcome
    rows = counted(judged.sum(), review.model.row_noun)
    if outcome.predicts_mark:
        usual = distance_text(outcome, float(np.quantile(np.abs(review.errors[judged]), LIKELY_SHARE)))
        sentence = f"The expected {outcome.name} was within {usual} for 4 in 5 of {rows}."
        if review.in_range is not None:
            sentence += f" {percent(float(review.in_range[judged].mean()))} were inside their likely range."
        return sentence
    if review.goes_by_places:
        exact = percent(float(np.mean(np.abs(review.errors[judged]) < TIE)))
        close = percent(float(is_close(review)[judged].mean()))
        return f"The expected {outcome.name} was exact for {exact} of {rows}, and within one grade for {close}."
    right = percent(float(review.is_right[judged].mean()))
    guessing = percent(np.bincount(review.actual[judged]).max() / judged.sum())
    return f"The prediction was right for {right} of {rows}; always guessing gets {guessing}."


def whole_year_sentence(review: OutcomeReview) -> str:
    figures = against_expected(review, np.flatnonzero(review.is_judged))
    real = real_text(review, figures)
    expected = figure_text(review, figures.expected)
    if review.goes_by_places:
        return f"The average was {real}, against {expected} expected."
    return f"In all, {real} had {result_in_full(review.outcome)}, against {expected} expected."


def _left_out_sentence(review: OutcomeReview) -> str:
    noun = review.model.row_noun
    sentences = []
    if review.lacks_result.any():
        sentences.append(f"No result was found for {counted(review.lacks_result.sum(), noun)} in the export.")
    unpredicted = int(np.count_nonzero(review.has_result & ~review.has_prediction))
    if unpredicted:
        sentences.append(f"There was no prediction for {counted(unpredicted, noun)} with a result.")
    return " ".join(sentences)


def helped_sentences(review: OutcomeReview, column: Column) -> list[str]:
    """The others are given too, since a whole year can do better or worse than the model expects."""
    is_helped = was_helped(column)
    helped = against_expected(review, np.flatnonzero(is_helped))
    others = against_expected(review, np.flatnonzero(~is_helped))
    if not helped.rows:
        return ["None of those who were helped has both a prediction and a result."]
    sentences = [_of_the_helped(review, helped), _difference_sentence(review, helped)]
    if others.rows:
        sentences.append(f"For the other {others.rows:,} it was {difference_with_range(review, others)}.")
    return [" ".join(sentences), PROVES_NOTHING]


def _of_the_helped(review: OutcomeReview, helped: AgainstExpected) -> str:
    real = real_text(review, helped)
    expected = figure_text(review, helped.expected)
    if review.goes_by_places:
        return f"The {helped.rows:,} who were helped averaged {real}, against {expected} expected."
    result = result_in_full(review.outcome)
    return f"Of the {helped.rows:,} who were helped, {real} had {result}, against {expected} expected."


def _difference_sentence(review: OutcomeReview, figures: AgainstExpected) -> str:
    if figures.may_be_luck:
        return f"The difference is {difference_with_range(review, figures)}, which may be only luck."
    return f"The difference is {difference_with_range(review, figures)}, which is more than luck would explain."


def difference_with_range(review: OutcomeReview, figures: AgainstExpected) -> str:
    return f"{difference_text(review, figures.difference)} (range {range_of_difference(review, figures)})"


def range_of_difference(review: OutcomeReview, figures: AgainstExpected) -> str:
    if np.isnan(figures.low):
        return "unknown"
    return f"{difference_text(review, figures.low)} to {difference_text(review, figures.high)}"


def difference_text(review: OutcomeReview, difference: float) -> str:
    size = f"{abs(difference):,.{_decimals(review)}f}"
    if round(difference, _decimals(review)) == 0:
        return size
    return f"+{size}" if difference > 0 else f"\N{MINUS SIGN}{size}"


def real_text(review: OutcomeReview, figures: AgainstExpected) -> str:
    return figure_text(review, figures.real) if review.goes_by_places else f"{figures.real:,.0f}"


def figure_text(review: OutcomeReview, figure: float) -> str:
    """A count, or an average. That of lettered grades is given as the nearest letter."""
    scale = review.outcome.scale
    if review.goes_by_places and isinstance(scale, GradeScale) and not scale.is_numbered:
        return place_text(review.outcome, figure)
    rounded = round(figure, _decimals(review))
    if isinstance(scale, MarkScale) and scale.unit:
        return number(rounded, scale.unit)
    return f"{rounded:,.{_decimals(review)}f}"


def _decimals(review: OutcomeReview) -> int:
    scale = review.outcome.scale
    return scale.decimals + 1 if isinstance(scale, MarkScale) else 1


def about_surprises(review: OutcomeReview) -> str:
    if review.goes_by_places:
        return "These were outside their likely range, and more than twice as far from expected as is usual."
    return f"What happened to these had been given less than a {percent(UNLIKELY)} chance."


def about_the_missed(review: OutcomeReview) -> str:
    if review.goes_by_targets:
        return "These fell short of their target, and had not been flagged."
    return f"These had {result_in_full(review.outcome)}, and had not been flagged."
