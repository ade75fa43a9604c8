"""Counting the classes at every value of several attributes, in many nodes at once."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.learners.c45.bins import BinnedExamples, ColumnBlock
from bayesgui.learners.c45.fractional_rows import FractionalRows
from bayesgui.learners.c45.segments import Segments, differs_from_last

_MOST_COUNTERS_PER_CELL = 12
"""With more counters than this for each cell to count, most stay empty and sorting the cells is quicker."""


@dataclass(frozen=True, eq=False)
class Histogram:
    """One entry for each value that occurs, and a segment of rising entries for each node and column.

    Segments go node by node. None is empty, because blanks have an entry too, though it counts nothing.
    """

    counts: Floats
    """Class by entry."""
    values: Floats
    segments: Segments

    def reordered(self, order: Ints, values: Floats) -> "Histogram":
        """With other values, in an order that keeps each entry within its segment."""
        return Histogram(self.counts.take(order, axis=1), values[order], self.segments)


@dataclass(frozen=True, eq=False)
class NonzeroCounts:
    """A histogram's counts that are not zero, with a segment for each class, node and column."""

    weight: Floats
    entry: Ints
    segments: Segments

    @staticmethod
    def of(histogram: Histogram) -> "NonzeroCounts":
        entry_count = len(histogram.values)
        places = (histogram.counts > 0).ravel().nonzero()[0]
        class_start = places // entry_count * entry_count
        entry = places - class_start
        class_and_segment = class_start + histogram.segments.of_entry.take(entry)
        return NonzeroCounts(histogram.counts.take(places), entry, Segments.of_equal(class_and_segment))


class HistogramCounter:
    def __init__(self, examples: BinnedExamples, rows: FractionalRows, node_count: int) -> None:
        self._examples = examples
        self._rows = rows
        self._node_count = node_count
        self._outcome = examples.outcome.take(rows.row)

    def histogram(self, block: ColumnBlock) -> Histogram:
        """An entry's key is its bin within the block, plus its node times the block's bins."""
        examples = self._examples
        first_bin = examples.blank_bins[block.start]
        bin_count = examples.blank_bins[block.stop] - first_bin
        key_count = self._node_count * bin_count
        bins = examples.bins[block.start : block.stop].take(self._rows.row, axis=1)
        bin_to_key = self._rows.node * bin_count - first_bin

        if key_count * examples.class_count <= _MOST_COUNTERS_PER_CELL * bins.size:
            keys, counts = self._by_counters(bins, bin_to_key, key_count)
        else:
            keys, counts = self._by_sorting(bins, bin_to_key)

        node_keys = np.arange(0, key_count, bin_count)
        blank_bins = examples.blank_bins[block.start : block.stop] - first_bin
        blank_keys = np.add.outer(node_keys, blank_bins).ravel()
        starts = keys.searchsorted(blank_keys)
        has_blanks = keys[starts] == blank_keys
        counts[:, starts[has_blanks]] = 0

        bin_of_entry = keys - keys // bin_count * bin_count  # Quicker than the % operator.
        values = examples.values[first_bin:].take(bin_of_entry)
        return Histogram(counts, values, Segments.of_starts(starts, len(keys)))

    def _by_counters(self, bins: Ints, bin_to_key: Ints, key_count: int) -> tuple[Ints, Floats]:
        """The keys that occur, and their counts by class."""
        class_count = self._examples.class_count
        counters = bins + (bin_to_key + self._outcome * key_count)
        weights = self._rows.weight[None].repeat(len(bins), axis=0)
        counts = np.bincount(counters.ravel(), weights.ravel(), class_count * key_count)
        counts = counts.reshape(class_count, key_count)
        keys = np.flatnonzero((counts > 0).any(axis=0))
        return keys, counts.take(keys, axis=1).astype(float, copy=False)

    def _by_sorting(self, bins: Ints, bin_to_key: Ints) -> tuple[Ints, Floats]:
        """The same. Each key carries its row's place in its low bits, since a plain sort is far faster than argsort."""
        class_count = self._examples.class_count
        row_count = len(bin_to_key)
        low_bits = row_count.bit_length()
        packed = np.left_shift(bins, low_bits, dtype=np.int64)
        packed += (bin_to_key << low_bits) + np.arange(row_count)
        packed = packed.ravel()
        packed.sort()

        place = packed & ((1 << low_bits) - 1)
        packed >>= low_bits
        is_new = differs_from_last(packed)
        keys = packed.compress(is_new)

        counters = is_new.astype(np.intp).cumsum()  # Each cell's entry, counted from 1.
        counters += (self._outcome * len(keys) - 1).take(place)
        counts = np.bincount(counters, self._rows.weight.take(place), class_count * len(keys))
        return keys, counts.reshape(class_count, len(keys)).astype(float, copy=False)
