"""The answer for one case."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.notice import Notice
from bayesgui.basics.wording import percent
from bayesgui.prepare.outcomes.scale_wording import place_text
from bayesgui.present.blocks import Block, Heading, colours_of
from bayesgui.present.models import working
from bayesgui.present.predict.estimates import row_headline
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.column_match import MatchNotice
from bayesgui.workflow.predicting.one_case import Case, OpenedRow, match_case
from bayesgui.workflow.predicting.predictions import TOO_LITTLE, Predictions, predict

_MOST_BARS = 6


@dataclass(frozen=True)
class Bar:
    name: str
    chance: float
    colour: str
    before: float | None
    """For the row as it was opened, once a value has been changed."""


@dataclass(frozen=True)
class CaseAnswer:
    headline: str
    detail: str = ""
    change: str = ""
    bars: tuple[Bar, ...] = ()
    is_tentative: bool = False
    """Too little is known for the bars to be a prediction."""
    warnings: tuple[Notice, ...] = ()
    working: tuple[Block, ...] = ()


def answer_case(model: Model, case: Case, opened: OpenedRow | None = None) -> CaseAnswer:
    """`opened` is the row that the case began as, if any."""
    matched = match_case(model, case, opened)
    is_changed = opened is not None and opened.case != case
    if matched.stops:
        return CaseAnswer(
            "No prediction", warnings=(Notice(matched.why_stopped, urgent=True, kind=MatchNotice.STOPPED),)
        )
    now = predict(model, matched)
    before = opened.chances if opened and is_changed else None
    bars = _bars(now, before)
    blocks = (Heading("The working"), *working(model, matched.examples))
    remarks = now.remarks[0] if opened is None or is_changed else opened.predictions.remarks[opened.row]
    warnings = (Notice(f"{remarks}.", urgent=True, kind=MatchNotice.ABOUT_A_ROW),) if remarks else ()
    if now.too_little[0] and opened is None and not any(case.values()):
        return CaseAnswer("Fill in the form", "The answer appears as you type. The values at the top count most.")
    if now.too_little[0]:
        advice = "Fill in more of the form. The values at the top count most."
        return CaseAnswer(TOO_LITTLE, advice, "", bars, True, warnings, blocks)
    headline = f"Predicted {model.outcome.name}: {model.outcome.classes[now.predicted[0]]}"
    if now.leading_estimates:
        headline = row_headline(now.leading_estimates, 0)
    reasons = f"Main reasons: {now.reason_texts(np.arange(1))[0]}."
    change = _change(now, opened) if opened and before is not None else ""
    return CaseAnswer(headline, reasons, change, bars, False, warnings, blocks)


def _change(now: Predictions, opened: OpenedRow) -> str:
    outcome = now.model.outcome
    earlier = opened.predictions
    if now.leading_estimates and earlier.estimates:
        was = place_text(outcome, float(earlier.estimates.expected[opened.row]))
        is_now = place_text(outcome, float(now.leading_estimates.expected[0]))
        if was == is_now:
            return f"With your changes, the expected {outcome.name} stays at {was}."
        return f"With your changes, the expected {outcome.name} goes from {was} to {is_now}."
    codes = list(outcome.catch) or [int(earlier.predicted[opened.row])]
    result = outcome.catch_name or outcome.classes[codes[0]]
    was = percent(float(earlier.chances[opened.row, codes].sum()))
    is_now = percent(float(now.chances[0, codes].sum()))
    if was == is_now:
        return f"With your changes, the chance of {result} stays at {was}."
    return f"With your changes, the chance of {result} goes from {was} to {is_now}."


def _bars(now: Predictions, before: Floats | None) -> tuple[Bar, ...]:
    """With many classes that have no order, the likeliest and the first of those to catch."""
    outcome = now.model.outcome
    chances = now.chances[0]
    classes = outcome.classes
    colours = colours_of(outcome)
    shown = list(range(len(classes)))
    if len(classes) > _MOST_BARS and outcome.scale is None:
        likeliest = np.argsort(-chances, kind="stable")[: _MOST_BARS - 1].tolist()
        shown = sorted({*likeliest, *outcome.catch[:1]})
    earlier = [None] * len(classes) if before is None else before.tolist()
    return tuple(Bar(classes[at], float(chances[at]), colours[at], earlier[at]) for at in shown)
