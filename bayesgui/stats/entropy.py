"""Counting, and information in bits."""

import numpy as np

from bayesgui.basics.arrays import Floats, Ints, ratio


def crosstab(rows: Ints, row_count: int, columns: Ints, column_count: int, weights: Floats | None = None) -> Floats:
    """How often each pair of codes occurs. `rows` may hold blanks, which are left out; `columns` may not."""
    cells = (rows.astype(np.intp) + 1) * column_count + columns
    counts = np.bincount(cells, weights, (row_count + 1) * column_count)
    return counts[column_count:].reshape(row_count, column_count).astype(np.float64)


def n_log_n(counts: Floats) -> Floats:
    result: Floats = np.log2(np.maximum(counts, 1e-300))
    result *= counts
    return result


def total_entropy(counts: Floats) -> Floats:
    """Entropy along the last axis, times the number of rows counted."""
    result: Floats = n_log_n(counts.sum(axis=-1)) - n_log_n(counts).sum(axis=-1)
    return result


def entropy(counts: Floats) -> Floats:
    """Entropy along the last axis."""
    return ratio(total_entropy(counts), counts.sum(axis=-1))


def mutual_information(table: Floats) -> float:
    """Between the rows and the columns of a crosstab."""
    return max(0.0, float(ratio(total_entropy(table.sum(axis=0)) - total_entropy(table).sum(), table.sum())))


def corrected_information(table: Floats) -> float:
    """Mutual information less what chance alone would give a table of this shape (Miller and Madow)."""
    freedom = (np.count_nonzero(table.sum(axis=1)) - 1) * (np.count_nonzero(table.sum(axis=0)) - 1)
    return max(0.0, mutual_information(table) - float(ratio(freedom, 2 * np.log(2) * table.sum())))
