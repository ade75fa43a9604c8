"""Predictions in sentences and a chart."""

from typing import TYPE_CHECKING

import numpy as np

from bayesgui.basics.arrays import BLANK, ratio
from bayesgui.basics.wording import counted, percent, shortened
from bayesgui.present.blocks import Chart, colours_of
from bayesgui.present.colours import Look
from bayesgui.present.estimates import average_sentence, closeness_sentence
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.predictions import Predictions
from bayesgui.workflow.predicting.shift import usual_shares
from bayesgui.workflow.predicting.support import Places, SupportList

if TYPE_CHECKING:
    from matplotlib.figure import Figure

NOT_CAUSES = "Reasons are what went with a result in the past. They are associations, not causes."
_MOST_BARS = 8


def headline(predictions: Predictions) -> str:
    outcome, rows = predictions.model.outcome, len(predictions.ranked)
    if not rows:
        return "No row has enough information for a prediction."
    estimates = predictions.leading_estimates
    if estimates:
        return average_sentence(estimates, rows, float(estimates.expected[predictions.ranked].mean()))
    if not outcome.catch:
        commonest = int(predictions.counts.argmax())
        share = f"{predictions.counts[commonest]:,} of {counted(rows, 'row')}"
        return f"The commonest prediction is {outcome.name} = {outcome.classes[commonest]}, for {share}."
    caught = int(predictions.counts @ outcome.is_caught)
    verb = "is" if caught == 1 else "are"
    return f"{caught:,} of {counted(rows, 'row')} {verb} predicted to have {outcome.name} = {outcome.catch_name}."


def score_sentence(predictions: Predictions) -> str:
    """Empty unless the file gives the outcome."""
    if (scored := predictions.scored) is None:
        return ""
    if predictions.estimates and scored.is_mark:
        return closeness_sentence(predictions.estimates, scored.closeness, predictions.in_range) + _if_learned_from(
            predictions
        )
    outcome, rows, matrix = predictions.model.outcome, len(scored.actual), scored.confusion
    right = f"right for {int(scored.hits.sum()):,} of {counted(rows, 'row')} ({percent(scored.accuracy)})"
    wanted, flagged = matrix[outcome.is_caught], matrix[:, outcome.is_caught]
    caught = int(wanted[:, outcome.is_caught].sum())
    catches = f"caught {caught:,} of the {int(wanted.sum()):,} with {outcome.catch_name}"
    alarms, guess = counted(flagged.sum() - caught, "false alarm"), percent(matrix.sum(axis=1).max() / rows)
    unknown = int(np.sum(predictions.matched.examples.outcome == BLANK))
    others = f" That leaves out {counted(unknown, 'row')} with no result that it knows." if unknown else ""
    checked = f"Checked against this file's {outcome.name}, it was {right}, {catches} and raised {alarms}."
    if predictions.leading_estimates:
        close = percent(scored.within_one.value)
        checked = f"Checked against this file's {outcome.name}, it was {right}, and within one grade for {close}."
    elif not outcome.catch:
        checked = f"Checked against this file's {outcome.name}, it was {right}."
    return f"{checked} Always guessing gets {guess}.{others}{_if_learned_from(predictions)}"


def _if_learned_from(predictions: Predictions) -> str:
    """A model keeps no rows to know them by, but another year seldom has just as many of each result."""
    model, actual = predictions.model, predictions.matched.examples.outcome
    if not np.array_equal(np.bincount(actual[actual != BLANK], minlength=len(model.class_counts)), model.class_counts):
        return ""
    record = model.record
    honest = (
        f" On unseen rows it was right for {percent(record.accuracy)}."
        if record and not (record.flattering or record.usual_errors)
        else ""
    )
    return f" These seem to be the rows that it learned from, and if so this score flatters it.{honest}"


def support_rule(support: SupportList, model: Model) -> str:
    if isinstance(support.rule, Places):
        return f"The {counted(support.size, 'row')} with the highest chance of {model.outcome.catch_name}."
    chance = f"chance of {model.outcome.catch_name} of {support.rule.chance * 100:g}% or more"
    return f"The {counted(support.size, 'row')} with a {chance}."


def support_outlook(support: SupportList, model: Model) -> str:
    tied = f"{counted(support.tied_outside, 'row')} left off"
    tie = f" The last row on the list has the same chance as {tied}." if support.tied_outside else ""
    if (expected := support.expected) is None:
        return f"The model has no test on unseen rows, so nothing says how many to expect caught.{tie}"
    caught = round(expected.caught)
    # A bare 0 would read as a promise.
    missed, false = (f"{rows:,}" if rows else "hardly any" for rows in (round(expected.missed), support.size - caught))
    outlook = f"about {caught:,} caught, {missed} missed and {false} flagged falsely"
    return f"Going by the model's test, expect {outlook}.{tie}"


def shares_chart(predictions: Predictions) -> Chart:
    """With many classes, those to catch and then the commonest. No grade is ever left out."""
    model, counts = predictions.model, predictions.counts
    most = len(counts) if model.outcome.scale else _MOST_BARS
    shown = np.sort(np.lexsort((-counts, ~model.outcome.is_caught))[:most])
    shares, before = ratio(counts, counts.sum())[shown], usual_shares(model)[shown]
    names, colours = np.array(model.outcome.classes, object)[shown], np.array(colours_of(model.outcome))[shown]
    some = f"{len(shown)} of {len(counts)} results are shown.\n" if len(shown) < len(counts) else ""
    caption = f"{some}Lines: the shares {'predicted for' if model.record else 'among'} past rows."

    def draw(figure: "Figure", look: Look) -> None:
        axes, places = figure.subplots(), np.arange(len(shown))
        axes.barh(places, shares, height=0.56, color=colours)
        axes.vlines(before, places - 0.4, places + 0.4, color=look.ink, linewidth=1.2, zorder=3)
        for place, share, usual, count in zip(places, shares, before, counts[shown], strict=True):
            spot = (max(share, usual), float(place))
            axes.annotate(f"{count:,} ({percent(share)})", spot, (5, 0), textcoords="offset points", va="center")
        axes.set_yticks(places, [shortened(name, 14) for name in names])
        axes.set(xlim=(0, 1.5 * max(shares.max(), before.max())), ylim=(len(shown) - 0.4, -0.6), xticks=[])
        axes.spines["bottom"].set_visible(False)
        axes.tick_params(length=0)
        figure.supxlabel(caption, x=0.01, ha="left", fontsize="medium", color=look.muted)

    return Chart("Predicted shares", draw, height=max(120, (58 if some else 44) + 24 * len(shown)))
