"""The columns that an export adds to the user's own. Each function gives one group of them, or none."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import BLANK, Ints
from bayesgui.present.predict.estimates import estimate_columns, place_column
from bayesgui.present.predict.list_changes import LIST_CHANGES, changed_cells
from bayesgui.present.predict.targets import target_columns
from bayesgui.tables.build import category_column, chance_column, number_column
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.workflow.predicting.headings import (
    BELOW_TARGET,
    CHANGED_CELLS,
    EARLIER_CHANCE,
    EARLIER_EXPECTED,
    LIST_CHANGE,
    LISTED,
    PREDICTION,
    REASONS,
    SUPPORT,
    WARNINGS,
    chance_heading,
    heading_among_several,
)
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.predictions import TOO_LITTLE, Predictions
from bayesgui.workflow.predicting.roster import Roster

_ROWS_AT_ONCE = 10_000
SUPPORT_MARKS = ("No", LISTED, "Check by hand")
_BY_HAND = 2


def added_headings(roster: Roster) -> list[str]:
    """Quick at any size, since no reason is put in words."""
    headings = [column.name for column in _over_all_subjects(roster)]
    for listing in roster.listings:
        about_changes = [CHANGED_CELLS] if listing.changes else []
        own = [*(column.name for column in _answers(listing)), *about_changes, REASONS, WARNINGS]
        headings += [_heading_in(roster, listing, heading) for heading in own]
    return headings


def added_columns(roster: Roster) -> list[Column]:
    """For every row of the roster's table. A subject that a pupil does not take has empty cells."""
    columns = _over_all_subjects(roster)
    for listing, places in progress.each(list(zip(roster.listings, roster.places, strict=True))):
        for column in (*_answers(listing), *_changed_cells(listing), *_explanations(listing.predictions)):
            for_everyone = column.take(places) if listing.predictions.matched.takers else column
            columns.append(replace(for_everyone, name=_heading_in(roster, listing, column.name)))
    return columns


def table_to_filter(listing: Listing) -> Table:
    """The user's columns, and the answers that a list can be narrowed by."""
    predictions = listing.predictions
    answers = [*_estimates(predictions)[:1], *_targets(listing)[:1], *_prediction(predictions)]
    return predictions.matched.table.with_columns([*answers, *_support(listing), *_list_change(listing)])


def roster_to_filter(roster: Roster) -> Table:
    return roster.table.with_columns(_over_all_subjects(roster))


def _heading_in(roster: Roster, listing: Listing, heading: str) -> str:
    return heading_among_several(listing.outcome.name, heading) if roster.is_several else heading


def _over_all_subjects(roster: Roster) -> list[Column]:
    columns = []
    if roster.support:
        marks = np.where(np.isnan(roster.risks), _BY_HAND, roster.support.marked)
        columns.append(category_column(SUPPORT, marks, SUPPORT_MARKS))
    if roster.list_changes is not None:
        columns.append(category_column(LIST_CHANGE, roster.list_changes, list(LIST_CHANGES.values())))
    if roster.is_several and roster.has_targets:
        columns.append(number_column(BELOW_TARGET, np.where(np.isnan(roster.risks), np.nan, roster.below_target)))
    return columns


def _answers(listing: Listing) -> list[Column]:
    predictions = listing.predictions
    return [
        *_estimates(predictions),
        *_targets(listing),
        *_prediction(predictions),
        *_chances(predictions),
        *_support(listing),
        *_earlier(listing),
        *_list_change(listing),
    ]


def _targets(listing: Listing) -> list[Column]:
    return target_columns(listing.targets) if listing.targets else []


def _estimates(predictions: Predictions) -> list[Column]:
    if predictions.estimates is None:
        return []
    return estimate_columns(predictions.estimates, left_blank=predictions.too_little)


def _prediction(predictions: Predictions) -> list[Column]:
    outcome = predictions.model.outcome
    if outcome.predicts_mark:
        return []
    predicted = np.where(predictions.too_little, len(outcome.classes), predictions.predicted)
    return [category_column(PREDICTION, predicted, (*outcome.classes, TOO_LITTLE))]


def _chances(predictions: Predictions) -> list[Column]:
    """A row with too little information gets no chances, which could be sorted to the safe end."""
    outcome = predictions.model.outcome
    if outcome.predicts_mark:
        return []
    columns = []
    for at, result in progress.each(list(enumerate(outcome.classes))):
        chances = np.where(predictions.too_little, np.nan, predictions.chances[:, at])
        columns.append(chance_column(chance_heading(result), chances))
    return columns


def _support(listing: Listing) -> list[Column]:
    if listing.support is None:
        return []
    cannot_tell = ~listing.targets.is_known if listing.targets else listing.predictions.too_little
    return [category_column(SUPPORT, np.where(cannot_tell, _BY_HAND, listing.support.marked), SUPPORT_MARKS)]


def _earlier(listing: Listing) -> list[Column]:
    changes = listing.changes
    estimates = listing.predictions.estimates
    columns = []
    if changes and estimates and changes.earlier_expected is not None:
        places = changes.earlier_expected
        columns.append(place_column(EARLIER_EXPECTED, estimates, places, left_blank=np.isnan(places)))
    if changes and changes.earlier_chances is not None:
        columns.append(chance_column(EARLIER_CHANCE, changes.earlier_chances))
    return columns


def _list_change(listing: Listing) -> list[Column]:
    if listing.changes is None or (listing.outcome.predicts_mark and listing.support is None):
        return []
    codes = np.full(len(listing.predictions), BLANK) if listing.list_changes is None else listing.list_changes
    return [category_column(LIST_CHANGE, codes, list(LIST_CHANGES.values()))]


def _changed_cells(listing: Listing) -> list[Column]:
    changes = listing.changes
    if changes is None:
        return []
    blocks = _blocks_of_rows(listing.predictions)
    return [text_column(CHANGED_CELLS, (changed_cells(changes, rows) for rows in progress.each(blocks)))]


def _blocks_of_rows(predictions: Predictions) -> list[Ints]:
    return np.array_split(np.arange(len(predictions)), len(predictions) // _ROWS_AT_ONCE + 1)


def _explanations(predictions: Predictions) -> list[Column]:
    blocks = _blocks_of_rows(predictions)
    reasons = text_column(REASONS, (predictions.reason_texts(rows) for rows in progress.each(blocks)))
    warnings = text_column(WARNINGS, (predictions.warnings[rows] for rows in blocks))
    return [reasons, warnings]


def text_column(name: str, blocks: Iterable[Iterable[str]]) -> Column:
    codes = {"": -1}
    parts = [np.array([codes.setdefault(text, len(codes) - 1) for text in block], np.int32) for block in blocks]
    return category_column(name, np.concatenate(parts), list(codes)[1:])
