"""The answer for one case."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.notice import Notice
from bayesgui.basics.wording import percent
from bayesgui.present.blocks import Block, colours_of
from bayesgui.present.models import working
from bayesgui.workflow.model import Model
from bayesgui.workflow.one_case import Case, match_case
from bayesgui.workflow.predicting import TOO_LITTLE, Predictions, predict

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


def answer_case(model: Model, case: Case, opened: Case | None = None, without: Collection[str] = ()) -> CaseAnswer:
    """`opened` is the row that the case began as, if any."""
    matched = match_case(model, case, without)
    if matched.stops:
        return CaseAnswer("No prediction", warnings=(Notice(matched.why_stopped, urgent=True),))
    now = predict(model, matched)
    original = match_case(model, opened, without) if opened and opened != case else None
    before = predict(model, original) if original and original.is_ready else None
    bars, blocks = _bars(now, before), tuple(working(model, matched.examples))
    cautions = now.warnings[0].removeprefix(f"{TOO_LITTLE}: check this row by hand").removeprefix("; ")
    warnings = (Notice(f"{cautions}.", urgent=True),) if cautions else ()
    if now.too_little[0]:
        advice = "Fill in more of the form. The values at the top count most."
        return CaseAnswer(TOO_LITTLE, advice, "", bars, True, warnings, blocks)
    headline = f"Predicted {model.outcome.name}: {model.outcome.classes[now.predicted[0]]}"
    reasons = f"Main reasons: {now.reason_texts(np.arange(1))[0]}."
    return CaseAnswer(headline, reasons, _change(now, before), bars, False, warnings, blocks)


def _change(now: Predictions, before: Predictions | None) -> str:
    if before is None or before.too_little[0]:
        return ""
    was, is_now = percent(before.catch_chances[0]), percent(now.catch_chances[0])
    moved = f"stays at {was}" if was == is_now else f"goes from {was} to {is_now}"
    return f"With your changes, the chance of {now.model.outcome.catch_name} {moved}."


def _bars(now: Predictions, before: Predictions | None) -> tuple[Bar, ...]:
    """With many classes, the likeliest and the first of those to catch."""
    outcome, chances = now.model.outcome, now.chances[0]
    shown = sorted({*np.argsort(-chances, kind="stable")[: _MOST_BARS - 1].tolist(), outcome.catch[0]})
    classes, colours = outcome.classes, colours_of(outcome)
    earlier = before.chances[0].tolist() if before and not before.too_little[0] else [None] * len(classes)
    shown = list(range(len(classes))) if len(classes) <= _MOST_BARS else shown
    return tuple(Bar(classes[at], float(chances[at]), colours[at], earlier[at]) for at in shown)
