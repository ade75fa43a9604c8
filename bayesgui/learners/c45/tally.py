"""Counting the classes at every value of several attributes, in many nodes at once."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.learners.c45.pieces import Pieces
from bayesgui.learners.c45.slots import Block, Slots

_MOST_BINS_PER_KEY = 12


@dataclass(frozen=True, eq=False)
class Tally:
    """One entry for each value that occurs. The entries of one node and attribute form a run, in rising order.

    Runs go node by node. None is empty, because blanks have an entry too, though it counts nothing.
    """

    counts: Floats
    """Class by entry."""
    values: Floats
    starts: Ints
    sizes: Ints

    @cached_property
    def run(self) -> Ints:
        """By entry."""
        return np.arange(len(self.sizes)).repeat(self.sizes)


class ClassCounts(NamedTuple):
    """A tally's counts that are not zero, in stretches of one class and one run."""

    weight: Floats
    entry: Ints
    starts: Ints
    sizes: Ints

    @staticmethod
    def of(tally: Tally) -> "ClassCounts":
        entries, places = len(tally.values), (tally.counts > 0).ravel().nonzero()[0]
        class_start = places // entries * entries
        entry = places - class_start
        class_start += tally.run.take(entry)
        starts = _differs_from_last(class_start).nonzero()[0]
        return ClassCounts(tally.counts.take(places), entry, starts, sizes_from(starts, len(places)))


class Tallier:
    def __init__(self, slots: Slots, pieces: Pieces, node_count: int) -> None:
        self._slots, self._pieces, self._node_count = slots, pieces, node_count
        self._outcome = slots.outcome.take(pieces.row)

    def tally(self, block: Block) -> Tally:
        """An entry's key is its slot, plus its node times the block's width."""
        slots = self._slots
        first, width = slots.starts[block.start], slots.starts[block.stop] - slots.starts[block.start]
        cells = slots.cells[block.start : block.stop].take(self._pieces.row, axis=1)
        shifts = self._pieces.node * width - first
        bins = self._node_count * width
        few_bins = bins * slots.class_count <= _MOST_BINS_PER_KEY * cells.size
        keys, counts = self._by_bins(cells, shifts, bins) if few_bins else self._by_sorting(cells, shifts)
        blank_keys = (np.arange(0, bins, width)[:, None] + (slots.starts[block.start : block.stop] - first)).ravel()
        starts = keys.searchsorted(blank_keys)
        counts[:, starts[keys[starts] == blank_keys]] = 0
        sizes = sizes_from(starts, len(keys))
        return Tally(counts, slots.values[first:].take(keys - keys // width * width), starts, sizes)

    def _by_bins(self, cells: Ints, shifts: Ints, bins: int) -> tuple[Ints, Floats]:
        places = cells + (shifts + self._outcome * bins)
        weights = self._pieces.weight[None].repeat(len(cells), axis=0).ravel()
        counts = np.bincount(places.ravel(), weights, self._slots.class_count * bins).reshape(-1, bins)
        keys = np.flatnonzero((counts > 0).any(axis=0))
        return keys, counts.take(keys, axis=1).astype(float, copy=False)

    def _by_sorting(self, cells: Ints, shifts: Ints) -> tuple[Ints, Floats]:
        """Each key carries its piece's number in its low bits, since a plain sort is far faster than argsort."""
        bits = len(shifts).bit_length()
        packed = np.left_shift(cells, bits, dtype=np.int64)
        packed += (shifts << bits) + np.arange(len(shifts))
        packed = packed.ravel()
        packed.sort()
        piece = packed & ((1 << bits) - 1)
        packed >>= bits
        is_new = _differs_from_last(packed)
        keys = packed.compress(is_new)
        places = is_new.astype(np.intp).cumsum()
        places += (self._outcome * len(keys) - 1).take(piece)
        counts = np.bincount(places, self._pieces.weight.take(piece), self._slots.class_count * len(keys))
        return keys, counts.reshape(-1, len(keys)).astype(float, copy=False)


def sizes_from(starts: Ints, stop: int) -> Ints:
    """Of stretches that lie end to end."""
    sizes = np.empty_like(starts)
    sizes[:-1], sizes[-1:] = starts[1:], stop
    return sizes - starts


def _differs_from_last(keys: Ints) -> Flags:
    differs = np.ones(len(keys), dtype=bool)
    np.not_equal(keys[1:], keys[:-1], out=differs[1:])
    return differs
