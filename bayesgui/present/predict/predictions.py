"""How the predictions scored, and what to expect of a support list, in sentences."""

import numpy as np

from bayesgui.basics.arrays import BLANK
from bayesgui.basics.row_noun import RowNoun
from bayesgui.basics.wording import counted, percent
from bayesgui.present.predict.estimates import closeness_sentence
from bayesgui.present.result_wording import result_in_full
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.predictions import Predictions
from bayesgui.workflow.predicting.roster import Roster
from bayesgui.workflow.predicting.support import Borderline, Places, SupportList, Threshold

NOT_CAUSES = "Reasons are past associations, not causes."


def score_sentence(predictions: Predictions) -> str:
    """Empty unless the file gives the outcome."""
    scored = predictions.scored
    noun = predictions.row_noun
    if scored is None:
        return ""
    if predictions.estimates and scored.is_mark:
        sentences = [closeness_sentence(predictions.estimates, scored.closeness, predictions.in_range, noun)]
    else:
        commonest_share = scored.confusion.sum(axis=1).max() / len(scored.actual)
        sentences = [_how_often_right(predictions), f"Always guessing gets {percent(commonest_share)}."]
        unknown = int(np.sum(predictions.matched.examples.outcome == BLANK))
        if unknown:
            sentences.append(f"That leaves out {counted(unknown, noun)} with no result that it knows.")
    return " ".join([*sentences, *_if_learned_from(predictions)])


def _how_often_right(predictions: Predictions) -> str:
    scored = predictions.scored
    assert scored is not None
    outcome = predictions.model.outcome
    rows = counted(len(scored.actual), predictions.row_noun)
    hits = int(scored.hits.sum())
    share = percent(scored.accuracy)
    if predictions.leading_estimates:
        return (
            f"Checked against this file's {outcome.name}, it was right for {hits:,} of {rows} ({share}), "
            f"and within one grade for {percent(scored.within_one.value)}."
        )
    if not outcome.catch:
        return f"Checked against this file's {outcome.name}, it was right for {hits:,} of {rows} ({share})."
    to_catch = scored.confusion[outcome.is_caught]
    caught = int(to_catch[:, outcome.is_caught].sum())
    false_alarms = scored.confusion[:, outcome.is_caught].sum() - caught
    return (
        f"Checked against this file's {outcome.name}, it was right for {hits:,} of {rows} ({share}), "
        f"caught {caught:,} of the {int(to_catch.sum()):,} with {outcome.catch_name} "
        f"and raised {counted(false_alarms, 'false alarm')}."
    )


def _if_learned_from(predictions: Predictions) -> list[str]:
    """A model keeps no rows to know them by, but another year seldom has just as many of each result."""
    if predictions.learned_from is not None:
        return []
    model = predictions.model
    actual = predictions.matched.examples.outcome
    class_counts = np.bincount(actual[actual != BLANK], minlength=len(model.class_counts))
    if not np.array_equal(class_counts, model.class_counts):
        return []
    sentences = ["These seem to be the rows that it learned from, and if so this score flatters it."]
    record = model.record
    if record and not (record.flattering or record.usual_errors):
        sentences.append(f"On unseen rows it was right for {percent(record.accuracy)}.")
    return sentences


def about_support(listing: Listing) -> str:
    """Who is on the list, and what to expect of it. Empty without a list."""
    support = listing.support
    predictions = listing.predictions
    targets = listing.targets
    noun = predictions.row_noun
    if support is None:
        return ""
    if targets is None:
        rule = _rule_sentence(support, result_in_full(predictions.model.outcome), noun)
        return f"{rule} {support_outlook(support, predictions)}"
    missing = round(float(np.sum(1 - targets.chances[support.marked])))
    outlook = f"Expect about {missing:,} of them to miss it."
    return f"{_rule_sentence(support, 'missing the target', noun)} {outlook}{_about_a_tie(support, noun)}"


def about_roster_support(roster: Roster) -> str:
    """Of the one list over several subjects. Empty without one."""
    if roster.support is None:
        return ""
    result = "missing a target" if roster.has_targets else "the result to catch"
    noun = roster.listings[0].predictions.row_noun
    return f"{_rule_sentence(roster.support, result, noun)} It is averaged over the subjects taken."


def _rule_sentence(support: SupportList, result: str, noun: RowNoun) -> str:
    rule = support.rule
    rows = counted(support.size, noun)
    if isinstance(rule, Places):
        return f"The {rows} with the highest chance of {result}."
    if isinstance(rule, Threshold):
        return f"The {rows} with a chance of {result} of {rule.chance * 100:g}% or more."
    return f"The {rows} with a chance of {result} from {rule.low * 100:g}% to {rule.high * 100:g}%."


def _about_a_tie(support: SupportList, noun: RowNoun) -> str:
    if not support.tied_outside:
        return ""
    return f" The last {noun} on the list has the same chance as {counted(support.tied_outside, noun)} left off."


def support_outlook(support: SupportList, predictions: Predictions) -> str:
    model = predictions.model
    expected = support.expected
    tie = _about_a_tie(support, predictions.row_noun)
    if expected is None:
        return f"The model has no test on unseen rows, so nothing says how many to expect caught.{tie}"
    caught = round(expected.caught)
    if isinstance(support.rule, Borderline):
        return f"Going by the model's test, expect {result_in_full(model.outcome)} for about {caught:,} of them."
    # A bare 0 would read as a promise.
    missed, false = (f"{rows:,}" if rows else "hardly any" for rows in (round(expected.missed), support.size - caught))
    return (
        f"Going by the model's test, expect about {caught:,} caught, {missed} missed and {false} flagged falsely.{tie}"
    )
