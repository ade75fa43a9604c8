"""Any model in words and tables. Each learner's own module does the particulars."""

from collections.abc import Callable
from dataclasses import dataclass

from bayesgui.basics.wording import counted, percent
from bayesgui.learners.c45 import Tree
from bayesgui.learners.contract import Fitted
from bayesgui.learners.full_bayes import FullBayesFit
from bayesgui.learners.knn import KnnFit
from bayesgui.learners.naive_bayes import NaiveBayesFit
from bayesgui.learners.network import NetworkFit
from bayesgui.learners.points import PointsFit
from bayesgui.prepare.examples import Examples
from bayesgui.prepare.outcomes.scale_wording import distance_text
from bayesgui.present.bayes.full import describe_full
from bayesgui.present.bayes.naive import describe_naive
from bayesgui.present.bayes.working import full_working, naive_working
from bayesgui.present.blocks import Block, Heading, Paragraph
from bayesgui.present.knn import method as knn_method
from bayesgui.present.knn import vote as knn_vote
from bayesgui.present.points.overview import describe_points
from bayesgui.present.points.working import points_working
from bayesgui.present.relationships.classifier import describe_network, network_working
from bayesgui.present.tree import text as tree_text
from bayesgui.workflow.model import Model

STORES_ROWS = (
    "A nearest-neighbours model holds each training row's attribute values and outcome, shuffled and without names. "
    "Someone who knows a pupil could still pick out their row, so keep the file as safe as the spreadsheet."
)


@dataclass(frozen=True)
class Presenter:
    describe: Callable[[Model], list[Block]]
    """What the model learned, for `show` and the report. It names no row."""
    working: Callable[[Model, Examples], list[Block]]
    """The arithmetic for one case."""


PRESENTERS: dict[type[Fitted], Presenter] = {
    NaiveBayesFit: Presenter(describe_naive, naive_working),
    FullBayesFit: Presenter(describe_full, full_working),
    NetworkFit: Presenter(describe_network, network_working),
    KnnFit: Presenter(knn_method.describe, knn_vote.working),
    PointsFit: Presenter(describe_points, points_working),
    Tree: Presenter(tree_text.describe, tree_text.working),
}


def describe(model: Model) -> list[Block]:
    return PRESENTERS[type(model.fitted)].describe(model)


def working(model: Model, case: Examples) -> list[Block]:
    return PRESENTERS[type(model.fitted)].working(model, case)


def introduction(model: Model) -> list[Block]:
    return [
        Heading(f"{model.title}: predicts {model.outcome.name}"),
        Paragraph(f"{origin(model)} {how_it_tested(model)}"),
    ]


def origin(model: Model) -> str:
    day = model.trained_on
    if day:
        return f"Trained on {counted(model.rows, model.row_noun)} on {day.day} {day:%B %Y} ({model.summary})."
    return f"Trained on {counted(model.rows, model.row_noun)} ({model.summary})."


def how_it_tested(model: Model) -> str:
    record = model.record
    if record is None:
        return "It has not been tested."
    score = _score_in_its_test(model)
    if record.flattering:
        return score
    sentences = [score]
    if record.within_one is not None:
        sentences.append(f"It was within one grade for {percent(record.within_one)}.")
    if not record.beats_guessing:
        sentences.append("It was not clearly better than guessing.")
    return " ".join(sentences)


def _score_in_its_test(model: Model) -> str:
    record = model.record
    assert record
    rows = counted(record.rows, model.row_noun)
    if record.usual_errors:
        usual = distance_text(model.outcome, record.usual_errors.model)
        guessing = distance_text(model.outcome, record.usual_errors.guessing)
        if record.flattering:
            return (
                f"It was within {usual} for 4 in 5 of {rows} that it had learned from, which flatters it; "
                f"always guessing is within {guessing}."
            )
        return (
            f"It was within {usual} for 4 in 5 of {rows} that it had not seen ({record.method}); "
            f"always guessing is within {guessing}."
        )
    right = percent(record.accuracy)
    guessing = percent(record.baseline)
    if record.flattering:
        return (
            f"It was right for {right} of {rows} that it had learned from, which flatters it; "
            f"always guessing gets {guessing}."
        )
    return (
        f"It was right for {right} of {rows} that it had not seen ({record.method}); always guessing gets {guessing}."
    )
