"""What should be read before a file's predictions are used. Each function looks for one cause."""

from collections.abc import Iterator
from enum import auto

from bayesgui.basics.notice import Notice, NoticeKind
from bayesgui.basics.wording import listed, percent
from bayesgui.prepare.outcomes.scale_wording import place_text
from bayesgui.workflow.predicting.predictions import Predictions, left_out_names
from bayesgui.workflow.predicting.shift import largest_shift, shift_in_mark

_MUCH_EVIDENCE = 0.2
_CHECK_THE_COLUMNS = "If this group is not so different, check that its columns mean the same as before."


class PredictionNotice(NoticeKind):
    EVIDENCE_LEFT_OUT = auto()
    TOO_LITTLE = auto()
    SHIFT = auto()
    SUBJECT_NOT_TAKEN = auto()
    TRAINING_ROWS = auto()
    FINDING = auto()
    """What was predicted, where it is printed among the notices."""


def cautions(predictions: Predictions) -> tuple[Notice, ...]:
    return (
        *_evidence_left_out(predictions),
        *_too_little(predictions),
        *_learned_from(predictions),
        *(_mark_shift(predictions) if predictions.model.outcome.predicts_mark else _shift(predictions)),
        *predictions.matched.notices,
    )


def _evidence_left_out(predictions: Predictions) -> Iterator[Notice]:
    if predictions.evidence_left_out < _MUCH_EVIDENCE:
        return
    names = left_out_names(predictions.matched)
    share = percent(predictions.evidence_left_out)
    text = (
        f"Without {listed(names, most=4)}, the model lacks {share} of the evidence that it leans on. "
        "Expect it to do worse than it tested, or train a model without it."
    )
    yield Notice(text, urgent=True, kind=PredictionNotice.EVIDENCE_LEFT_OUT, columns=tuple(names))


def _too_little(predictions: Predictions) -> Iterator[Notice]:
    rows = tuple(predictions.matched.table.row_numbers[predictions.too_little].tolist())
    if not rows:
        return
    if len(rows) == 1:
        text = "1 row has too little information for a prediction, and must be checked by hand."
    else:
        text = f"{len(rows):,} rows have too little information for a prediction, and must be checked by hand."
    yield Notice(text, urgent=True, kind=PredictionNotice.TOO_LITTLE, rows=rows)


def _learned_from(predictions: Predictions) -> Iterator[Notice]:
    if predictions.learned_from is None or not predictions.learned_from.any():
        return
    rows = tuple(predictions.matched.table.row_numbers[predictions.learned_from].tolist())
    if predictions.scored is None:
        text = f"The model learned from {len(rows):,} of these rows, so it is not scored here. Compare has its test."
    else:
        text = f"The model learned from {len(rows):,} of these rows, so the score leaves them out."
    yield Notice(text, urgent=True, kind=PredictionNotice.TRAINING_ROWS, rows=rows)


def _shift(predictions: Predictions) -> Iterator[Notice]:
    shift = largest_shift(predictions)
    if shift is None:
        return
    model = predictions.model
    result = model.outcome.classes[shift.result]
    now = percent(shift.share)
    usual = percent(shift.usual_share)
    if model.record:
        finding = f"{result} is predicted for {now} of these rows, against {usual} when the model was tested."
    else:
        finding = f"{result} is predicted for {now} of these rows, against {usual} in training."
    yield Notice(f"{finding} {_CHECK_THE_COLUMNS}", urgent=True, kind=PredictionNotice.SHIFT)


def _mark_shift(predictions: Predictions) -> Iterator[Notice]:
    shift = shift_in_mark(predictions)
    outcome = predictions.model.outcome
    if shift:
        now, usual = (place_text(outcome, mark) for mark in shift)
        finding = f"The expected {outcome.name} averages {now} in these rows, against {usual} in training."
        yield Notice(f"{finding} {_CHECK_THE_COLUMNS}", urgent=True, kind=PredictionNotice.SHIFT)
