"""The columns that an export adds to the user's own. Each function gives one group of them, or none."""

from collections.abc import Iterable

import numpy as np

from bayesgui.basics import progress
from bayesgui.present.estimates import estimate_columns
from bayesgui.tables.build import category_column, chance_column
from bayesgui.tables.column import Column
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.predictions import TOO_LITTLE, Predictions

PREDICTION, SUPPORT, REASONS, WARNINGS = "Prediction", "Support list", "Main reasons", "Warnings"
_ROWS_AT_ONCE = 10_000


def chance_heading(result: str) -> str:
    return f"Chance of {result}"


def added_headings(listing: Listing) -> list[str]:
    """Quick at any size, since no reason is put in words."""
    return [*(column.name for column in _answers(listing)), REASONS, WARNINGS]


def added_columns(listing: Listing) -> list[Column]:
    return [*_answers(listing), *_explanations(listing.predictions)]


def _answers(listing: Listing) -> list[Column]:
    return [*_estimates(listing.predictions), *_results(listing.predictions), *_support(listing)]


def _estimates(predictions: Predictions) -> list[Column]:
    if predictions.estimates is None:
        return []
    return estimate_columns(predictions.estimates, left_blank=predictions.too_little)


def _results(predictions: Predictions) -> list[Column]:
    """A row with too little information gets no chances, which could be sorted to the safe end."""
    if predictions.model.outcome.predicts_mark:
        return []
    classes = predictions.model.outcome.classes
    too_little = predictions.too_little
    predicted = np.where(too_little, len(classes), predictions.predicted)
    columns = [category_column(PREDICTION, predicted, (*classes, TOO_LITTLE))]
    for at, result in progress.each(list(enumerate(classes))):
        chances = np.where(too_little, np.nan, predictions.chances[:, at])
        columns.append(chance_column(chance_heading(result), chances))
    return columns


def _support(listing: Listing) -> list[Column]:
    if listing.support is None:
        return []
    marks = np.where(listing.predictions.too_little, 2, listing.support.marked)
    return [category_column(SUPPORT, marks, ("No", "Yes", "Check by hand"))]


def _explanations(predictions: Predictions) -> list[Column]:
    blocks = np.array_split(np.arange(len(predictions)), len(predictions) // _ROWS_AT_ONCE + 1)
    reasons = text_column(REASONS, (predictions.reason_texts(rows) for rows in progress.each(blocks)))
    warnings = text_column(WARNINGS, (predictions.warnings[rows] for rows in blocks))
    return [reasons, warnings]


def text_column(name: str, blocks: Iterable[Iterable[str]]) -> Column:
    codes = {"": -1}
    parts = [np.array([codes.setdefault(text, len(codes) - 1) for text in block], np.int32) for block in blocks]
    return category_column(name, np.concatenate(parts), list(codes)[1:])
