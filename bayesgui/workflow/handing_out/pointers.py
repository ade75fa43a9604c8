"""A row's reasons without their arithmetic: which values stood out, and whether each was a good sign."""

from dataclasses import dataclass

from bayesgui.basics.arrays import BLANK
from bayesgui.workflow.predicting.mark_reasons import MarkReasons
from bayesgui.workflow.predicting.predictions import Predictions


@dataclass(frozen=True)
class Pointer:
    heading: str
    """As the file has it."""
    text: str
    """The row's own cell, which is empty where no mark was given."""
    is_good: bool | None
    """None where no result is known to be better than another."""


def pointers_of(predictions: Predictions, row: int) -> list[Pointer]:
    """The strongest first."""
    if predictions.too_little[row]:
        return []
    return [_pointer(predictions, row, at, is_good) for at, is_good in _directions(predictions, row) if at != BLANK]


def _directions(predictions: Predictions, row: int) -> list[tuple[int, bool | None]]:
    reasons = predictions.reasons
    outcome = predictions.model.outcome
    attributes = reasons.in_favour[row].tolist()
    if isinstance(reasons, MarkReasons):
        raises = (reasons.effects[row] > 0).tolist()
        return [(at, is_higher != outcome.high_is_worse) for at, is_higher in zip(attributes, raises, strict=True)]
    if not outcome.catch:
        return [(at, None) for at in attributes]
    explains_risk = bool(reasons.explains_risk[row])
    directions: list[tuple[int, bool | None]] = [(at, not explains_risk) for at in attributes]
    if len(outcome.classes) == 2:  # Among more, what tells against one good result may only favour another.
        directions.append((int(reasons.against[row]), explains_risk))
    return directions


def _pointer(predictions: Predictions, row: int, at: int, is_good: bool | None) -> Pointer:
    """The cell is quoted as written, since the model may know it only by its band."""
    matched = predictions.matched
    attribute = matched.examples.attributes[at]
    found = next((column.found for column in matched.columns if column.name == attribute.name), None)
    column = matched.table.find(found or attribute.name)
    if column is not None:
        return Pointer(column.name, column.texts[row], is_good)
    rank = matched.examples.ranks[at, row]
    text = attribute.show(float(matched.examples.levels[at][rank])) if attribute.is_number else attribute.values[rank]
    return Pointer(attribute.name, text, is_good)
