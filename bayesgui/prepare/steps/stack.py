"""The stack step: put the rows of tables that share headings under one another."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from bayesgui.basics.arrays import BLANK, Ints, look_up
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.basics.wording import counted, listed, number, spelling_key
from bayesgui.prepare.coding import counts_of
from bayesgui.prepare.scales.other_scale import ScaleCheck
from bayesgui.prepare.scales.quantiles import Quantiles
from bayesgui.prepare.steps.columns import read_column, with_unknown
from bayesgui.prepare.steps.definitions import Stack
from bayesgui.prepare.steps.grouping import as_rows
from bayesgui.prepare.steps.result import StepNotice, StepResult
from bayesgui.tables.build import category_column, ranked
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table


def stack(table: Table, step: Stack, others: Sequence[Table]) -> StepResult:
    if not others:
        raise Problem("It has no table to add.", "Choose a file or a sheet.")
    parts = [table, *others]
    stacked, notices = stack_tables(parts, _labels(parts), step.origin)
    return StepResult(stacked, step, tuple(notices))


def stack_tables(parts: Sequence[Table], labels: Sequence[str], origin: str) -> tuple[Table, list[Notice]]:
    """With a column called `origin`, unless that is empty, which holds each part's label."""
    first = parts[0]
    notices = []
    for part, label in zip(parts[1:], labels[1:], strict=True):
        notices += _fit(first, part, label)
    cells = pd.concat(map(_cells_by_heading, parts), keys=range(len(parts)))
    part_of_row = cells.index.get_level_values(0).to_numpy()
    columns = [_stacked(parts, heading, part_of_row, as_rows(cells[heading])) for heading in each(list(cells.columns))]
    if origin:
        columns.append(category_column(origin, part_of_row, labels))
    row_numbers = np.concatenate([part.row_numbers for part in parts])
    return replace(first, columns=tuple(columns), row_numbers=row_numbers), notices


def _labels(parts: Sequence[Table]) -> list[str]:
    one_file = len({part.name for part in parts}) == 1
    labels = [part.sheet if one_file and part.sheet else part.name for part in parts]
    return [f"{label} ({at + 1})" if labels.count(label) > 1 else label for at, label in enumerate(labels)]


def _cells_by_heading(part: Table) -> pd.DataFrame:
    return pd.DataFrame({spelling_key(name): part[name].cells for name in part.names})


def _fit(table: Table, part: Table, label: str) -> list[Notice]:
    lacking = [name for name in table.names if part.find(name) is None]
    extra = [name for name in part.names if table.find(name) is None]
    if len(lacking) == len(table.names):
        raise Problem(f"{label} shares no heading with this table.", f"Its columns are {listed(part.names)}.")
    shared = [(column, part[column.name]) for column in table.columns if column.name not in lacking]
    if len(part) == len(table) and all(np.array_equal(one.texts, other.texts) for one, other in shared):
        raise Problem(f"{label} has the very same rows as this table.", "Choose another sheet or file.")
    notices = [StepNotice.ROWS_ADDED.notice(f"Added {counted(len(part), 'row')} from {label}.", source=label)]
    if lacking:
        text = f"{label} has no {listed(lacking, 'or')}, so its rows are blank there."
        notices.append(StepNotice.COLUMNS_LACKING.notice(text, columns=lacking, source=label, urgent=True))
    if extra:
        text = f"{label} also has {listed(extra)}; the other rows are blank there."
        notices.append(StepNotice.COLUMNS_EXTRA.notice(text, columns=extra, source=label))
    return notices + [notice for one, other in shared for notice in _scale_notices(one, other, label)]


def _scale_notices(one: Column, other: Column, label: str) -> list[Notice]:
    if not (one.kind == other.kind == "number" and one.distinct > 2 and other.distinct > 2) or one.identifies:
        return []
    earlier = Quantiles.of(one.levels, counts_of(one))
    check = ScaleCheck(other.numbers[~other.blank], other.unit, earlier, one.unit)
    if not check.is_another_scale:
        return []
    text = (
        f"{one.name} seems to be on another scale in {label}: "
        f"typically {number(check.middle, other.unit, 3)} there and {number(earlier.middle, one.unit, 3)} here."
    )
    return [StepNotice.OTHER_SCALE.notice(text, columns=[one.name], source=label, urgent=True)]


def _stacked(parts: Sequence[Table], heading: str, part_of_row: Ints, own_cells: Ints) -> Column:
    """`own_cells` point into each part's own distinct cells, and are BLANK where it lacks the column."""
    found = [part.find(heading) for part in parts]
    pieces = [column for column in found if column is not None]
    cell_counts = [0 if column is None else len(column.cell_codes) for column in found]
    starts = np.cumsum([0, *cell_counts])
    is_lacking = own_cells == BLANK
    cells = np.where(is_lacking, BLANK, own_cells + starts[part_of_row])
    unknown = is_lacking.copy()
    for at, column in enumerate(found):
        if column is not None and column.unknown_rows is not None:
            unknown[part_of_row == at] = column.unknown_rows
    return with_unknown(_one_column(pieces, cells), unknown)


def _one_column(pieces: Sequence[Column], cells: Ints) -> Column:
    name = pieces[0].name
    filled = [piece for piece in pieces if piece.distinct]
    first = (filled or pieces)[0]
    kind = first.kind if all(piece.kind == first.kind for piece in filled) else None
    texts = np.concatenate([piece.cell_texts for piece in pieces])
    if not (kind and first.is_measured):
        return read_column(name, cells, texts, "text" if any(piece.identifies for piece in filled) else kind)
    # From the numbers, not their texts: a sheet may show fewer decimals than it holds, or its dates month first.
    levels, codes = ranked(np.concatenate([look_up(piece.levels, piece.cell_codes, np.nan) for piece in pieces]))
    if (cells == BLANK).any():
        cells = np.where(cells == BLANK, len(texts), cells)
        texts = np.append(texts, [""])
        codes = np.append(codes, np.int32(BLANK))
    if any(piece.full_marks != first.full_marks for piece in filled):
        first = replace(first, full_marks=0)
    return replace(first, name=name, cells=cells, cell_texts=texts, cell_codes=codes, levels=levels)
