"""The stack step: put the rows of tables that share headings under one another."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints, look_up
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.basics.wording import counted, listed, number, spelling_key
from bayesgui.prepare.steps.definitions import Stack
from bayesgui.prepare.steps.made import read_column
from bayesgui.prepare.steps.result import StepResult
from bayesgui.tables.build import category_column, ranked
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

_OTHER_SCALE = 20


def stack(table: Table, step: Stack, others: Sequence[Table]) -> StepResult:
    if not others:
        raise Problem("It has no table to add.", "Choose a file or a sheet.")
    parts = [table, *others]
    labels = _labels(parts)
    notices = [notice for part, label in zip(others, labels[1:], strict=True) for notice in _fit(table, part, label)]
    names = {spelling_key(name): name for part in reversed(parts) for name in part.names}
    in_order = dict.fromkeys(spelling_key(name) for part in parts for name in part.names)
    columns = [_joined(names[key], parts) for key in each(list(in_order))]
    if step.origin:
        columns.append(category_column(step.origin, np.repeat(np.arange(len(parts)), list(map(len, parts))), labels))
    stacked = replace(table, columns=tuple(columns), row_numbers=np.concatenate([part.row_numbers for part in parts]))
    return StepResult(stacked, step, tuple(notices))


def _labels(parts: Sequence[Table]) -> list[str]:
    one_file = len({part.name for part in parts}) == 1
    labels = [part.sheet if one_file and part.sheet else part.name for part in parts]
    return [f"{label} ({at + 1})" if labels.count(label) > 1 else label for at, label in enumerate(labels)]


def _fit(table: Table, part: Table, label: str) -> list[Notice]:
    lacking = [name for name in table.names if part.find(name) is None]
    extra = [name for name in part.names if table.find(name) is None]
    if len(lacking) == len(table.names):
        raise Problem(f"{label} shares no heading with this table.", f"Its columns are {listed(part.names)}.")
    notices = [Notice(f"Added {counted(len(part), 'row')} from {label}.")]
    if lacking:
        notices.append(Notice(f"{label} has no {listed(lacking, 'or')}, so its rows are blank there.", urgent=True))
    if extra:
        notices.append(Notice(f"Only some of the tables have {listed(extra)}; the other rows are blank there."))
    shared = [(column, part[column.name]) for column in table.columns if column.name not in lacking]
    if len(part) == len(table) and all(np.array_equal(one.texts, other.texts) for one, other in shared):
        raise Problem(f"{label} has the very same rows as this table.", "Choose another sheet or file.")
    return notices + [notice for one, other in shared for notice in _scale_notices(one, other, label)]


def _scale_notices(one: Column, other: Column, label: str) -> list[Notice]:
    if not (one.kind == other.kind == "number" and one.distinct > 2 and other.distinct > 2) or one.identifies:
        return []
    ours, theirs = (float(np.nanmedian(column.numbers)) for column in (one, other))
    if min(ours, theirs) <= 0 or max(ours, theirs) < _OTHER_SCALE * min(ours, theirs):
        return []
    typical = f"typically {number(theirs, other.unit, 3)} there and {number(ours, one.unit, 3)} here"
    return [Notice(f"{one.name} seems to be on another scale in {label}: {typical}.", urgent=True)]


def _joined(name: str, parts: Sequence[Table]) -> Column:
    found = [part.find(name) for part in parts]
    filled = [column for column in found if column is not None and column.distinct]
    first = (filled or [column for column in found if column is not None])[0]
    pieces = [
        first.take(np.full(len(part), BLANK)) if column is None else column
        for part, column in zip(parts, found, strict=True)
    ]
    kind = first.kind if all(column.kind == first.kind for column in filled) else None
    offsets = np.cumsum([0, *(len(piece.cell_codes) for piece in pieces[:-1])])
    cells = np.concatenate([piece.cells + offset for piece, offset in zip(pieces, offsets, strict=True)])
    texts = np.concatenate([piece.cell_texts for piece in pieces])
    if kind and first.is_measured:
        levels, codes = _joined_numbers(pieces)
        return replace(first, name=name, cells=cells, cell_texts=texts, cell_codes=codes, levels=levels)
    return read_column(name, cells, texts, "text" if any(column.identifies for column in filled) else kind)


def _joined_numbers(pieces: Sequence[Column]) -> tuple[Floats, Ints]:
    """From the numbers, not their texts: a sheet may show fewer decimals than it holds, or its dates month first."""
    return ranked(np.concatenate([look_up(piece.levels, piece.cell_codes, np.nan) for piece in pieces]))
