"""Pupils by subjects: the grid, a line for each subject, and what they come to in a sentence."""

from functools import partial

import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import BLANK, Floats, Ints, look_up
from bayesgui.basics.wording import counted, percent, unused_name
from bayesgui.prepare.outcomes.scale_wording import place_text
from bayesgui.present.blocks import Cell, Grid, colours_of
from bayesgui.present.colours import LIGHT
from bayesgui.present.gauge import place_cell
from bayesgui.present.predict.columns import text_column
from bayesgui.present.predict.estimates import row_headline
from bayesgui.present.predict.forecasts import average_text
from bayesgui.present.predict.grids import (
    AddedColumn,
    PredictedRows,
    ShownRows,
    list_change_column,
    listed_first,
    on_the_list_column,
)
from bayesgui.present.predict.targets import ABOUT_COLOURS, by_chance_of_target, gap_text, row_sentence
from bayesgui.present.result_wording import chance_in_full
from bayesgui.present.subject_names import ALL_SUBJECTS, short_names
from bayesgui.tables.build import table_of
from bayesgui.tables.column import Column
from bayesgui.tables.writing.sheet_to_write import SheetToWrite
from bayesgui.workflow.predicting.forecast import groups_of
from bayesgui.workflow.predicting.headings import LISTED
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.predictions import CHECK_BY_HAND
from bayesgui.workflow.predicting.roster import Roster

_NOT_TAKEN = "An empty cell is a subject not taken."
_CANNOT_TELL = Cell("?", tip=CHECK_BY_HAND)


def roster_grid(roster: Roster, shown: ShownRows | None = None, *, with_ids: bool = False) -> PredictedRows:
    """A subject that a pupil does not take has an empty cell. All else is narrow, to leave the subjects room."""
    added = []
    if roster.list_changes is not None:
        added.append(list_change_column(roster.list_changes, "List"))
    elif roster.support:
        added.append(on_the_list_column(roster.support.marked, "List", LISTED))
    if roster.has_targets:
        added.append(AddedColumn("Below", partial(_below_target_cell, roster), lambda: roster.below_target))
    names = short_names([listing.outcome.name for listing in roster.listings])
    for at, name in enumerate(names):
        added.append(AddedColumn(name, partial(_subject_cell, roster, at), partial(_sort_keys, roster, at)))
    rows = listed_first(roster.ranked, roster.support)
    return PredictedRows(ALL_SUBJECTS, roster.table, rows, added, shown, with_ids=with_ids)


def roster_sheet(roster: Roster, rows: Ints | None) -> SheetToWrite:
    """The grid in its colours, for these rows or all."""
    kept = np.ones(len(roster.table), dtype=bool) if rows is None else np.isin(np.arange(len(roster.table)), rows)
    grid = roster_grid(roster, ShownRows(kept), with_ids=True)
    taken: set[str] = set()
    columns, fills = [], {}
    for at, heading in enumerate(progress.each(grid.headings)):
        cells = [grid.cell(row, at) for row in range(len(grid))]
        name = unused_name(heading, taken)
        columns.append(text_column(name, [[cell.text for cell in cells]]))
        fills[name] = [cell.background(LIGHT) for cell in cells]
    return SheetToWrite(table_of(ALL_SUBJECTS, columns), fills=fills)


def key_to_the_grid(roster: Roster) -> str:
    """Short enough for one line."""
    if roster.has_targets:
        return "Expected (gap to target). Orange is unlikely to reach it, blue likely."
    return _NOT_TAKEN


def about_the_grid(roster: Roster) -> str:
    if roster.has_targets:
        return f"Each cell has the expected result, and its gap to the target. {ABOUT_COLOURS} {_NOT_TAKEN}"
    return f"Each cell has the expected result. {_NOT_TAKEN}"


def _below_target_cell(roster: Roster, row: int) -> Cell:
    with_targets = np.count_nonzero(~np.isnan(roster.gaps[:, row]))
    if not with_targets:
        return Cell("")
    risk = percent(float(roster.risks[row]))
    tip = f"Subjects expected to be below target. The mean chance of missing a target is {risk}."
    return Cell(f"{roster.below_target[row]} of {with_targets}", tip=tip)


def _subject_cell(roster: Roster, at: int, row_of_all: int) -> Cell:
    listing = roster.listings[at]
    row = int(roster.places[at, row_of_all])
    predictions = listing.predictions
    outcome = listing.outcome
    targets = listing.targets
    if row == BLANK:
        return Cell("")
    if predictions.too_little[row]:
        return _CANNOT_TELL
    if targets:
        text = place_text(outcome, float(targets.estimates.expected[row]))
        if targets.is_known[row]:
            text = f"{text} ({gap_text(float(targets.gaps[row]))})"
        return by_chance_of_target(text, None, float(targets.chances[row]), row_sentence(targets, row))
    if predictions.estimates:
        cell = place_cell(outcome, float(predictions.estimates.expected[row]))
        return Cell(cell.text, cell.value, cell.shade, cell.colour, tip=row_headline(predictions.estimates, row))
    text = outcome.classes[predictions.predicted[row]]
    chance = float(predictions.chances[row] @ outcome.in_focus)
    tip = f"{chance_in_full(outcome)}: {percent(chance)}"
    return Cell(text, None, chance, colours_of(outcome)[outcome.focus[0]], tip=tip)


def _sort_keys(roster: Roster, at: int) -> Floats:
    listing = roster.listings[at]
    predictions = listing.predictions
    if listing.targets:
        keys = listing.targets.chances
    elif predictions.estimates:
        keys = predictions.estimates.expected
    else:
        keys = predictions.chances @ listing.outcome.in_focus
    return look_up(np.where(predictions.too_little, np.nan, keys), roster.places[at], np.nan)


def roster_headline(roster: Roster) -> str:
    rows = counted(len(roster.table), roster.listings[0].predictions.row_noun)
    subjects = counted(len(roster.listings), "subject")
    if not roster.has_targets:
        return f"{rows} are predicted in {subjects}."
    chances = np.concatenate([listing.targets.chances for listing in roster.listings if listing.targets])
    if np.isnan(chances).all():
        return "No row has both a prediction and a target."
    reached = percent(float(np.nanmean(chances)))
    return f"Over {rows} and {subjects}, about {reached} of targets are forecast to be reached."


def subjects_grid(roster: Roster) -> Grid:
    """A line for each subject, with those of its columns that any subject has."""
    names = short_names([listing.outcome.name for listing in roster.listings])
    lines = [{"Subject": Cell(name), **_subject_line(one)} for name, one in zip(names, roster.listings, strict=True)]
    headings = list(dict.fromkeys(heading for line in lines for heading in line))
    return Grid("By subject", headings, [[line.get(heading, "") for heading in headings] for line in lines])


def _subject_line(listing: Listing) -> dict[str, Cell]:
    count = Cell.count(len(listing.predictions))
    summary = _summary_cell(listing, listing.predictions.ranked)
    return {listing.predictions.row_noun.heading: count, _summary_heading(listing): summary}


def groups_by_subjects(roster: Roster, column: Column) -> Grid:
    """A line for each of `groups_of(column)`, in their order."""
    lines = []
    for group in groups_of(column):
        line = [Cell(group.name or "(blank)"), Cell.count(len(group.rows))]
        for listing, places in zip(roster.listings, roster.places, strict=True):
            line.append(_summary_cell(listing, np.intersect1d(places[group.rows], listing.predictions.ranked)))
        lines.append(line)
    names = short_names([listing.outcome.name for listing in roster.listings])
    noun = roster.listings[0].predictions.row_noun
    return Grid(f"Forecast by {column.name}", [column.name, noun.heading, *names], lines)


def key_to_the_groups(roster: Roster) -> str:
    if roster.has_targets:
        return "Each cell is the share forecast to reach their target."
    return "Each cell is the group's average."


def _summary_heading(listing: Listing) -> str:
    if listing.targets:
        return "On target"
    return "Average" if listing.predictions.estimates else listing.outcome.focus_name


def _summary_cell(listing: Listing, rows: Ints) -> Cell:
    """Of rows that have a prediction."""
    predictions = listing.predictions
    targets = listing.targets
    outcome = listing.outcome
    if targets:
        rows = rows[targets.is_known[rows]]
    if not len(rows):
        return Cell("", np.nan)
    if targets:
        share = float(targets.chances[rows].mean())
        return by_chance_of_target(percent(share), share, share)
    if predictions.estimates:
        average = float(predictions.estimates.expected[rows].mean())
        shading = place_cell(outcome, average)
        return Cell(average_text(outcome, average), average, shading.shade, shading.colour)
    return Cell.share(float((predictions.chances[rows] @ outcome.in_focus).mean()))
