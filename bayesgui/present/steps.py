"""Preparation steps as grids: what a step made, and the bands and rules that it learned."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from bayesgui.basics.notice import by_cause
from bayesgui.basics.wording import counted
from bayesgui.prepare.bands import Bands
from bayesgui.prepare.steps import Rfm, Scorecard, Step, StepReport, StepsRun, detail, title
from bayesgui.prepare.steps.columns import graded, measured
from bayesgui.prepare.steps.definitions import RFM_FIGURES, RFM_RANKS, GroupingStep, ScoreBands
from bayesgui.prepare.steps.lineage import columns_read, new_names
from bayesgui.prepare.steps.scales import scores_on
from bayesgui.present.blocks import Cell, Grid, TableGrid
from bayesgui.tables.build import table_of
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import typed_column
from bayesgui.tables.table import Table
from bayesgui.tables.writing.write import write_table


def preview_grid(table: Table, step: Step) -> TableGrid:
    """With the columns that the step is about first."""
    added = new_names(step)
    labels = [column.name for column in table.columns if column.identifies][:1]
    naming = step.keys if isinstance(step, GroupingStep) else labels
    about = [*naming, *_main_results(step), *columns_read(step), *added]
    first = [column for name in about if (column := table.find(name)) is not None]
    return TableGrid("Preview", replace(table, columns=tuple(dict.fromkeys([*first, *table.columns]))))


def _main_results(step: Step) -> list[str]:
    if isinstance(step, Scorecard):
        return [step.name, step.total_name]
    if isinstance(step, Rfm):
        return [step.name, *RFM_RANKS]
    return new_names(step)


def row_counts(report: StepReport) -> str:
    after = counted(report.rows_after, "row")
    return after if report.rows_before == report.rows_after else f"{report.rows_before:,} → {after}"


def rule_grids(table: Table, learned: Step) -> list[Grid]:
    """The bands of a scorecard or an RFM step, given the table that it made."""
    if isinstance(learned, Scorecard):
        rows = [
            [each.column, *_bands(each.scale, measured(graded(table[each.column])), 3)]
            for each in learned.indicators
            if each.scale
        ]
        return [Grid("Bands", ("Indicator", "3 points", "2 points", "1 point"), rows), _ratings(table, learned)]
    if isinstance(learned, Rfm) and learned.scales:
        bands = [_bands(scale, table[name], 5) for scale, name in zip(learned.scales, RFM_FIGURES, strict=True)]
        return [Grid("Ranks", ("Rank", *RFM_FIGURES), list(zip("54321", *bands, strict=True)))]
    return []


def write_prepared(table: Table, run: StepsRun, path: Path) -> None:
    """A workbook also gets a sheet that says how the table was made."""
    write_table(table, path, [_steps_sheet(run)] if run.learned else [])


def _steps_sheet(run: StepsRun) -> Table:
    pairs = list(zip(run.learned, run.reports, strict=True))
    columns = {
        "Step": [title(step) for step, _ in pairs],
        "What it does": [detail(step) for step, _ in pairs],
        "Rows": [row_counts(report) for _, report in pairs],
        "Notes": [" ".join(notice.full_text for notice in by_cause(report.notices)) for _, report in pairs],
    }
    return table_of("Steps", (typed_column(name, texts, "text") for name, texts in columns.items()))


def _bands(scale: ScoreBands, column: Column, best: int) -> list[str]:
    """From the best score down, each with its number of rows."""
    ranges = dict(zip(scale.scores, Bands(scale.cuts, ()).ranges(column.unit), strict=True))
    scores = scores_on(scale, column)
    return [f"{ranges[each]} ({np.sum(scores == each):,})" if each in ranges else "none" for each in range(best, 0, -1)]


def _ratings(table: Table, step: Scorecard) -> Grid:
    count = len(step.indicators)
    ratings = table[step.name].texts
    spans = pairwise((count, *step.rating_starts, 3 * count + 1))
    rows: list[list[Cell | str]] = [
        [f"{low} to {end - 1}" if end > low + 1 else str(low), name, Cell.count(int(np.sum(ratings == name)))]
        for (low, end), name in zip(spans, step.ratings, strict=True)
    ]
    return Grid("Rules", ("If the points add up to", f"{step.name} is", "Rows"), rows)
