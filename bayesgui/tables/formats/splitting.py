"""Delimited text becomes columns, cell for cell as the `csv` module would read it.

That module makes a string of every cell. Here numpy finds the cells, and those that repeat share one string.
"""

import csv
from collections.abc import Iterator
from functools import reduce

import numpy as np

from bayesgui.basics.arrays import Flags, Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each, ticking
from bayesgui.tables.grid import Cells, Grid
from bayesgui.tables.limits import check_size, check_unpacked

_NEWLINE, _QUOTE, _SPACE = b'\n" '
_BLOCK = 1 << 19
_COMPARED = 32
"""Cells of up to so many bytes are compared as a few 64-bit words."""
_MASKS = (np.tri(_COMPARED + 1, _COMPARED, -1, np.uint8) * 255).view(np.uint64)
"""For each size of cell, the bits of those words that belong to it."""
_SCATTER = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0xD6E8FEB86659FD93], np.uint64)
"""Odd numbers without a pattern, which spread cells over the slots of a table."""


def split(name: str, text: str, separator: str) -> Grid:
    """The text has no NUL, and its lines end in a line feed alone."""
    content = b"".join([text.encode(errors="replace"), b"\n" * (not text.endswith("\n")), bytes(_COMPARED)])
    check_unpacked(name, len(content))
    ends, lasts = _cell_ends(name, content, ord(separator))
    lengths = np.diff(lasts, prepend=-1)
    places = lasts - lengths + 1
    starts, columns = np.append(np.int32(0), ends[lasts[:-1]] + 1), []
    for _ in each(range(lengths.max())):
        stops = ends.take(places)
        columns.append(_column(name, content, starts, stops, separator))
        # A row that has run out of cells stays at its end, which makes the rest empty.
        has_more = places < lasts
        starts = stops + has_more
        places += has_more
    return Grid(columns=tuple(columns), lengths=lengths)


def open_quote(name: str, row: int) -> Problem:
    return Problem(f"{name} has a quotation mark on row {row:,} that is never closed.", "Remove it, or close it.")


def _cell_ends(name: str, content: bytes, separator: int) -> tuple[Ints, Ints]:
    """Where each cell ends, and which cells end a row."""
    ends, lasts = [], []
    cells = rows = 0
    inside = False
    for start, block in _blocks(content):
        cuts = (block == separator) | (block == _NEWLINE)
        if inside or content.find(_QUOTE, start, start + len(block)) >= 0:
            quoted = _quoted(block, separator, inside)
            cuts &= ~quoted
            inside = bool(quoted[-1])
        places = np.flatnonzero(cuts)
        ends.append((places + start).astype(np.int32))
        lasts.append(np.flatnonzero(block.take(places) == _NEWLINE) + cells)
        cells, rows = cells + len(places), rows + len(lasts[-1])
        check_size(name, rows, cells // max(rows, 1))
    if inside:
        raise open_quote(name, rows + 1)
    last_cells = np.concatenate(lasts)
    check_size(name, rows, np.diff(last_cells, prepend=-1).max())
    return np.concatenate(ends), last_cells


def _blocks(content: bytes) -> Iterator[tuple[int, Ints]]:
    """Whole lines, few enough to stay in the processor's cache, and where they start."""
    edges, size = [0], len(content) - _COMPARED
    while edges[-1] < size:
        edges.append(content.index(_NEWLINE, min(edges[-1] + _BLOCK, size - 1)) + 1)
    for at in each(range(len(edges) - 1)):
        yield edges[at], np.frombuffer(content, np.uint8, edges[at + 1] - edges[at], edges[at])


def _quoted(block: Ints, separator: int, inside: bool) -> Flags:
    """Which bytes lie within quotation marks, given whether the block starts within them.

    Doubled marks change nothing. An odd run of them closes an open quotation, and opens one only at the start of a
    cell: elsewhere it is text, as in `5" disk`. So one that starts a cell flips the state, and any other clears it.
    """
    edges = np.flatnonzero(np.diff(block == _QUOTE, prepend=False))
    runs = edges[::2][(edges[1::2] - edges[::2]) & 1 == 1]
    # Before the first byte comes the last, which is a line feed like the one that ended the previous block.
    before = runs - 1
    spaced = np.flatnonzero(block[before] == _SPACE)
    while len(spaced):
        before[spaced] -= 1
        spaced = spaced[block[before[spaced]] == _SPACE]
    flips = np.append(inside, (block[before] == separator) | (block[before] == _NEWLINE))
    flipped = np.cumsum(flips)
    since_cleared = flipped - np.maximum.accumulate(flipped * ~flips)
    return np.repeat(since_cleared & 1 == 1, np.diff(runs, prepend=0, append=len(block)))


def _column(name: str, content: bytes, starts: Ints, stops: Ints, separator: str) -> Cells:
    originals = _originals(content, starts, stops - starts)
    new = np.flatnonzero(originals == np.arange(len(originals), dtype=np.int32))
    spans = zip(ticking(starts[new].tolist()), stops[new].tolist(), strict=True)
    texts = [content[start:stop].decode() for start, stop in spans]
    if '"' in "".join(texts):
        reader = csv.reader(ticking(texts), delimiter=separator, skipinitialspace=True)
        try:
            texts = [_unwrapped(cell[0]) if cell else "" for cell in reader]
        except csv.Error:
            raise open_quote(name, new[reader.line_num - 1] + 1) from None
    distinct, codes = Cells.of(texts), np.empty(len(originals), np.int32)
    codes[new] = distinct.codes
    return Cells(codes.take(originals), distinct.texts)


def _originals(content: bytes, starts: Ints, sizes: Ints) -> Ints:
    """For each cell, an earlier one with the same bytes, or else itself. A repeat that is missed only costs time."""
    width = min(max(sizes.max() + 7, 8), _COMPARED) // 8
    windows = np.ndarray(len(content) - _COMPARED + 1, f"V{8 * width}", content, strides=(1,))
    words = windows[starts].view(np.uint64).reshape(-1, width)
    words &= _MASKS[:, :width].take(sizes, axis=0, mode="clip")
    slots = words @ _SCATTER[:width]
    bits, rows = min(len(words).bit_length() + 2, 22), np.arange(len(words), dtype=np.int32)
    slots >>= 64 - bits
    first_in_slot = np.empty(1 << bits, np.int32)
    first_in_slot[slots.view(np.int64)[::-1]] = rows[::-1]
    earlier = first_in_slot.take(slots.view(np.int64))
    words ^= words.take(earlier, axis=0)
    differs = reduce(np.logical_or, words.T, sizes >= _COMPARED)
    return np.where(differs, rows, earlier)


def _unwrapped(text: str) -> str:
    """Some systems write `="00101"` so that Excel keeps the zeros."""
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text
