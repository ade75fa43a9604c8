"""Predicted rows as lists to read, at any size."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK, Ints
from bayesgui.basics.wording import counted, listed
from bayesgui.prepare.scale_wording import range_text
from bayesgui.present.blocks import Cell, Grid, TableGrid, colours_of
from bayesgui.present.colours import LIGHT
from bayesgui.present.estimates import EXPECTED
from bayesgui.present.gauge import place_cell
from bayesgui.present.prediction_columns import PREDICTION, REASONS, SUPPORT, WARNINGS
from bayesgui.present.rows import label_columns
from bayesgui.tables.build import table_of
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.workflow.estimates import Estimates
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.predictions import TOO_LITTLE, Predictions


@dataclass(frozen=True)
class _Added:
    heading: str
    cell: Callable[[int], Cell]
    keys: Callable[[], np.ndarray]
    """What each row of the table sorts by."""


class PredictedRows(TableGrid):
    """The columns that name each row, then what was found out about it."""

    def __init__(self, title: str, table: Table, rows: Ints, added: list[_Added]) -> None:
        labels = table_of(table.name, label_columns(table) or _first_if_telling(table))
        super().__init__(title, labels, rows)
        self.headings = (*labels.names, *(one.heading for one in added))
        self._added, self._row_numbers = added, table.row_numbers

    def cell(self, row: int, column: int) -> Cell:
        at = column - len(self.table.columns)
        return super().cell(row, column) if at < 0 else self._added[at].cell(int(self.rows[row]))

    def row_label(self, row: int) -> str:
        return str(self._row_numbers[self.rows[row]])

    def order(self, column: int, descending: bool) -> Ints:
        if (at := column - len(self.table.columns)) < 0:
            return super().order(column, descending)
        keys = self._added[at].keys()[self.rows].astype(np.float64)
        return np.argsort(-keys if descending else keys, kind="stable")


def _first_if_telling(table: Table) -> list[Column]:
    return [column for column in table.columns[:1] if 2 * column.distinct > len(table) and column.kind != "number"]


def ranked_grid(listing: Listing) -> Grid:
    predictions, support = listing.predictions, listing.support
    reasons = predictions.reasons
    added = [
        *_answers(predictions),
        _Added(REASONS, lambda row: Cell(reasons.texts(np.array([row]))[0]), lambda: reasons.in_favour[:, 0]),
    ]
    if support:
        marked, yes = support.marked, Cell("Yes", shade=0.4, strong=True)
        added.insert(0, _Added(SUPPORT, lambda row: yes if marked[row] else Cell(""), lambda: ~marked))
    if predictions.has_warning[predictions.ranked].any():
        added.append(_warnings(predictions, brief=True))
    return PredictedRows("Ranked rows", predictions.matched.table, predictions.ranked, added)


def _answers(predictions: Predictions) -> list[_Added]:
    outcome, estimates = predictions.model.outcome, predictions.leading_estimates
    classes, predicted = outcome.classes, predictions.predicted
    prediction = _Added(PREDICTION, lambda row: Cell(classes[predicted[row]]), lambda: predicted)
    to_catch = []
    if outcome.catch:
        warm, chances = colours_of(outcome)[outcome.catch[0]], predictions.catch_chances
        heading = f"Chance of {outcome.catch_name}"
        to_catch.append(_Added(heading, lambda row: Cell.share(float(chances[row]), 0, warm), lambda: chances))
    if estimates:
        return [*_expected_and_range(estimates), *to_catch]
    if to_catch:
        return [*to_catch, prediction]
    highest = predictions.chances.max(axis=1)
    return [prediction, _Added("Its chance", lambda row: Cell.share(float(highest[row])), lambda: highest)]


def _expected_and_range(estimates: Estimates) -> list[_Added]:
    outcome, expected = estimates.outcome, estimates.expected
    low, high = estimates.likely
    return [
        _Added(EXPECTED, lambda row: place_cell(outcome, float(expected[row])), lambda: expected),
        _Added("Likely range", lambda row: Cell(range_text(outcome, float(low[row]), float(high[row]))), lambda: low),
    ]


def too_little_grid(predictions: Predictions) -> Grid:
    examples, model = predictions.matched.examples, predictions.model
    places = {attribute.name: at for at, attribute in enumerate(model.attributes)}
    needed = [(name, places[name]) for name in model.strongest]

    def blanks(row: int) -> Cell:
        names = [name for name, at in needed if examples.ranks[at, row] == BLANK]
        return Cell(listed(names), tip=f"{len(names):,} of {counted(len(needed), 'column')}")

    added = [_Added("Blank or unknown", blanks, lambda: (examples.ranks == BLANK).sum(axis=0)), _warnings(predictions)]
    return PredictedRows(TOO_LITTLE, predictions.matched.table, np.flatnonzero(predictions.too_little), added)


def _warnings(predictions: Predictions, *, brief: bool = False) -> _Added:
    """Brief ones leave the room to the reasons. The tooltip and the form have them in full."""

    def cell(row: int) -> Cell:
        text = predictions.warnings[row]
        return Cell("Yes", shade=0.4, colour=LIGHT.caution, tip=text) if brief and text else Cell(text)

    return _Added(WARNINGS, cell, lambda: ~predictions.has_warning)
