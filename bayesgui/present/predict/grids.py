"""Predicted rows as lists to read, at any size."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Ints
from bayesgui.basics.short_names import ShortNames
from bayesgui.basics.wording import counted, listed
from bayesgui.prepare.outcomes.scale_wording import range_text
from bayesgui.present.blocks import Cell, Grid, TableGrid, colours_of
from bayesgui.present.colours import LIGHT
from bayesgui.present.gauge import place_cell
from bayesgui.present.predict.list_changes import LIST_CHANGES, changed_cells, move_cell, reading_text
from bayesgui.present.predict.targets import chance_cell, gap_text
from bayesgui.present.result_wording import chance_in_full, prediction_in_full
from bayesgui.present.rows import label_columns
from bayesgui.tables.build import table_of
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.workflow.estimates import Estimates
from bayesgui.workflow.predicting.changes import ListChange
from bayesgui.workflow.predicting.headings import CHANGED_CELLS, EXPECTED, REASONS, SUPPORT, TARGET, WARNINGS
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.predictions import TOO_LITTLE, Predictions
from bayesgui.workflow.predicting.support import SupportList
from bayesgui.workflow.predicting.targets import Targets

_LISTED_SHADE = 0.4
_LIKELY_RANGE = "Likely range"


@dataclass(frozen=True, eq=False)
class ShownRows:
    """What a filter keeps."""

    kept: Flags
    columns: tuple[str, ...] = ()
    """Those that it tests, which are shown beside the names."""


@dataclass(frozen=True)
class AddedColumn:
    heading: str
    cell: Callable[[int], Cell]
    keys: Callable[[], np.ndarray]
    """What each row of the table sorts by."""


class PredictedRows(TableGrid):
    """The columns that name each row, then what was found out about it."""

    def __init__(
        self,
        title: str,
        table: Table,
        rows: Ints,
        added: list[AddedColumn],
        shown: ShownRows | None,
        *,
        with_ids: bool = True,
    ) -> None:
        columns = label_columns(table) or _first_if_telling(table)
        if not with_ids:
            columns = [column for column in columns if not column.is_id] or columns
        if shown:
            rows = rows[shown.kept[rows]]
            columns += [column for column in table.columns if column.name in shown.columns and column not in columns]
        labels = table_of(table.name, columns)
        super().__init__(title, labels, rows)
        self.headings = (*labels.names, *(one.heading for one in added))
        self._added = added
        self._row_numbers = table.row_numbers

    def cell(self, row: int, column: int) -> Cell:
        at = column - len(self.table.columns)
        return super().cell(row, column) if at < 0 else self._added[at].cell(int(self.rows[row]))

    def row_label(self, row: int) -> str:
        return str(self._row_numbers[self.rows[row]])

    def order(self, column: int, descending: bool) -> Ints:
        at = column - len(self.table.columns)
        if at < 0:
            return super().order(column, descending)
        keys = self._added[at].keys()[self.rows].astype(np.float64)
        return np.argsort(-keys if descending else keys, kind="stable")


def _first_if_telling(table: Table) -> list[Column]:
    return [column for column in table.columns[:1] if 2 * column.distinct > len(table) and column.kind != "number"]


def ranked_grid(listing: Listing, shown: ShownRows | None = None) -> Grid:
    predictions = listing.predictions
    reasons = predictions.reasons
    names = ShortNames(attribute.name for attribute in predictions.model.attributes)

    def reasons_cell(row: int) -> Cell:
        text = reasons.texts(np.array([row]))[0]
        return Cell(text, brief=names.within(text))

    added = [
        *_support(listing),
        *_answers(listing),
        AddedColumn(REASONS, reasons_cell, lambda: reasons.in_favour[:, 0]),
    ]
    if predictions.has_warning[predictions.ranked].any():
        added.append(_warnings(predictions, brief=True))
    rows = listed_first(listing.ranked, listing.support)
    grid = PredictedRows("Ranked rows", predictions.matched.table, rows, added, shown)
    grid.specialist_columns = _giving_way_to_reasons(grid, listing)
    return grid


def _giving_way_to_reasons(grid: PredictedRows, listing: Listing) -> tuple[int, ...]:
    """A crowded list does without what other columns tell: IDs beside unique names, a range beside a chance."""
    is_crowded = listing.targets or (listing.support and listing.predictions.leading_estimates)
    if not is_crowded:
        return ()
    labels = grid.table.columns
    names = [column.texts for column in labels if column.identifies and not column.is_id]
    places = []
    if len(set(zip(*names, strict=True))) == len(grid.table):
        places = [at for at, column in enumerate(labels) if column.is_id]
    if listing.targets:
        places.append(grid.headings.index(_LIKELY_RANGE, len(labels)))
    return tuple(places)


def changes_grid(listing: Listing, shown: ShownRows | None = None) -> Grid:
    changes = listing.changes
    outcome = listing.predictions.model.outcome
    assert changes
    heading = EXPECTED if changes.goes_by_expected else chance_in_full(outcome)

    def reading_cell(reading: float) -> Cell:
        return Cell(reading_text(changes, reading), reading)

    def changed_count() -> np.ndarray:
        return sum((column.differs for column in changes.changed_columns), np.zeros(len(listing.predictions)))

    added = [
        *_support(listing),
        AddedColumn("Earlier", lambda row: reading_cell(changes.before[row]), lambda: changes.before),
        AddedColumn(heading, lambda row: reading_cell(changes.now[row]), lambda: changes.now),
        AddedColumn("Move", lambda row: move_cell(changes, row), lambda: changes.moves),
        AddedColumn(CHANGED_CELLS, lambda row: Cell(changed_cells(changes, np.array([row]))[0]), changed_count),
    ]
    return PredictedRows("Changes", listing.predictions.matched.table, changes.by_size_of_move, added, shown)


def _support(listing: Listing) -> list[AddedColumn]:
    if listing.support is None:
        return []
    if listing.list_changes is None:
        return [on_the_list_column(listing.support.marked)]
    return [list_change_column(listing.list_changes)]


def listed_first(ranked: Ints, support: SupportList | None) -> Ints:
    """Borderline pupils lie in the middle of the ranking, where their list would be out of sight."""
    if support is None:
        return ranked
    return ranked[np.argsort(~support.marked[ranked], kind="stable")]


def list_change_column(kinds: Ints, heading: str = SUPPORT) -> AddedColumn:
    cells = {
        ListChange.NEW: Cell(LIST_CHANGES[ListChange.NEW], shade=2 * _LISTED_SHADE, strong=True),
        ListChange.STILL_ON: Cell(LIST_CHANGES[ListChange.STILL_ON], shade=_LISTED_SHADE),
        ListChange.CAME_OFF: Cell(LIST_CHANGES[ListChange.CAME_OFF]),
    }
    return AddedColumn(heading, lambda row: cells.get(kinds[row], Cell("")), lambda: np.where(kinds < 0, np.nan, kinds))


def on_the_list_column(marked: Flags, heading: str = SUPPORT, text: str = "On the list") -> AddedColumn:
    on_the_list = Cell(text, shade=_LISTED_SHADE, strong=True)
    return AddedColumn(heading, lambda row: on_the_list if marked[row] else Cell(""), lambda: ~marked)


def _against_target(targets: Targets) -> list[AddedColumn]:
    def gap_cell(row: int) -> Cell:
        return Cell(gap_text(float(targets.gaps[row])), float(targets.gaps[row]))

    return [
        *_expected_and_range(targets.estimates),
        AddedColumn(TARGET, lambda row: Cell(targets.texts[row]), lambda: targets.levels),
        AddedColumn("Gap", gap_cell, lambda: targets.gaps),
        AddedColumn("Chance of target", partial(chance_cell, targets), lambda: targets.chances),
    ]


def _answers(listing: Listing) -> list[AddedColumn]:
    if listing.targets:
        return _against_target(listing.targets)
    predictions = listing.predictions
    outcome = predictions.model.outcome
    estimates = predictions.leading_estimates
    classes = outcome.classes
    predicted = predictions.predicted
    prediction = AddedColumn(prediction_in_full(outcome), lambda row: Cell(classes[predicted[row]]), lambda: predicted)
    to_catch = []
    if outcome.catch:
        warm = colours_of(outcome)[outcome.catch[0]]
        chances = predictions.catch_chances
        heading = chance_in_full(outcome)
        to_catch.append(AddedColumn(heading, lambda row: Cell.share(float(chances[row]), 0, warm), lambda: chances))
    if estimates:
        return [*_expected_and_range(estimates), *to_catch]
    if to_catch:
        return [*to_catch, prediction]
    highest = predictions.chances.max(axis=1)
    return [prediction, AddedColumn("Its chance", lambda row: Cell.share(float(highest[row])), lambda: highest)]


def _expected_and_range(estimates: Estimates) -> list[AddedColumn]:
    outcome = estimates.outcome
    expected = estimates.expected
    low, high = estimates.likely
    return [
        AddedColumn(EXPECTED, lambda row: place_cell(outcome, float(expected[row])), lambda: expected),
        AddedColumn(
            _LIKELY_RANGE, lambda row: Cell(range_text(outcome, float(low[row]), float(high[row]))), lambda: low
        ),
    ]


def too_little_grid(listing: Listing, shown: ShownRows | None = None) -> Grid:
    predictions = listing.predictions
    examples = predictions.matched.examples
    model = predictions.model
    places = {attribute.name: at for at, attribute in enumerate(model.attributes)}
    needed = [(name, places[name]) for name in model.strongest]

    def blanks(row: int) -> Cell:
        names = [name for name, at in needed if examples.ranks[at, row] == BLANK]
        return Cell(listed(names), tip=f"{len(names):,} of {counted(len(needed), 'column')}")

    added = [
        AddedColumn("Blank or unknown", blanks, lambda: (examples.ranks == BLANK).sum(axis=0)),
        _warnings(predictions),
    ]
    return PredictedRows(TOO_LITTLE, predictions.matched.table, np.flatnonzero(predictions.too_little), added, shown)


def _warnings(predictions: Predictions, *, brief: bool = False) -> AddedColumn:
    """Brief ones leave the room to the reasons. The tooltip and the form have them in full."""

    def cell(row: int) -> Cell:
        text = predictions.warnings[row]
        return Cell("Yes", shade=0.4, colour=LIGHT.caution, tip=text) if brief and text else Cell(text)

    return AddedColumn(WARNINGS, cell, lambda: ~predictions.has_warning)
