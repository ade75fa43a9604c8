"""Which of a file's rows the model learned from. Scoring it on those would flatter it.

Only the open training table can tell: a model keeps no rows, IDs or digests.
"""

import math
from collections.abc import Sequence

import numpy as np

from bayesgui.basics.arrays import Flags
from bayesgui.prepare.steps.keys import shared_keys
from bayesgui.tables.column import Column
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table
from bayesgui.workflow.studying.study import Study

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_STANDARD_ERRORS = 3
_NEGLIGIBLE_LUCK = 0.01


def rows_learned_from(study: Study, source: Source, table: Table) -> Flags:
    """`table` was read from `source`, and has the columns that steps made."""
    training = study.prepared_table().take(study.ready().rows)
    if source.path == study.inputs.source.path and table.sheet == study.sheet.sheet:
        return np.isin(table.row_numbers, training.row_numbers)
    pairs = [(training[column.name], column) for column in table.columns if training.find(column.name) is not None]
    copies = _copies(pairs, len(table))
    without_labels = [pair for pair in pairs if not pair[0].identifies]
    if len(without_labels) < len(pairs):  # A copy may have had its names and IDs changed.
        copies |= _copies(without_labels, len(table))
    return copies


def _copies(pairs: Sequence[tuple[Column, Column]], rows: int) -> Flags:
    """Rows that equal a training row in every column, unless there are only as many as luck gives."""
    if not pairs:
        return np.zeros(rows, dtype=bool)
    training_prints, prints = _fingerprints(pairs)
    is_copy = np.isin(prints, training_prints)
    _, repeats = np.unique(training_prints, return_counts=True)
    # A new row meets its double about as often as a training row does.
    luck = 1 - np.count_nonzero(repeats == 1) / len(training_prints)
    margin = _STANDARD_ERRORS * math.sqrt(luck * (1 - luck) * (1 / rows + 2 / len(training_prints)))
    if luck <= _NEGLIGIBLE_LUCK or is_copy.mean() > luck + margin:
        return is_copy
    return np.zeros(rows, dtype=bool)


def _fingerprints(pairs: Sequence[tuple[Column, Column]]) -> list[np.ndarray]:
    prints = [np.zeros(len(column), dtype=np.uint64) for column in pairs[0]]
    for learned, new in pairs:
        for side, keys in zip(prints, shared_keys([[learned], [new]]), strict=True):
            side *= _MIXER
            side += (keys.of_row + 1).astype(np.uint64)
    return prints
