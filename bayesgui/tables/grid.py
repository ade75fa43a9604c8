"""A sheet as plain texts, whatever format it came from, before anything is decided about it."""

import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice, zip_longest
from operator import itemgetter
from typing import Any

import numpy as np

from bayesgui.basics.arrays import Flags, Ints, Texts, occurring
from bayesgui.basics.progress import tick, ticking
from bayesgui.tables.limits import check_size

_BATCH = 192
"""Rows turned into columns at once: few enough to stay in the processor's cache."""


@dataclass(frozen=True, eq=False)
class RawColumn:
    """One column. Each distinct text is kept once, and each row has a code that points to its text."""

    codes: Ints
    texts: Texts

    @staticmethod
    def of(texts: Iterable[str]) -> "RawColumn":
        places: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(places.__getitem__, ticking(_tidy(list(texts)))), np.int32)
        return RawColumn(codes, np.fromiter(places, object, len(places)))

    @staticmethod
    def coded(codes: Ints, texts: Iterable[str]) -> "RawColumn":
        """From texts that may repeat."""
        distinct = RawColumn.of(texts)
        return RawColumn(distinct.codes.take(codes), distinct.texts)

    @staticmethod
    def tidied(codes: Ints, distinct: list[str]) -> "RawColumn":
        """From texts that all differ, and so can only repeat if tidying changes some."""
        return (
            RawColumn(codes, np.array(distinct, object))
            if _tidy(distinct) == distinct
            else RawColumn.coded(codes, distinct)
        )

    @cached_property
    def filled(self) -> Flags:
        return self.texts.astype(bool).take(self.codes)

    @cached_property
    def counts(self) -> Ints:
        """How many rows hold each text."""
        return np.bincount(self.codes, minlength=len(self.texts))

    def at(self, rows: Ints | Flags | slice) -> list[str]:
        return list(self.texts[self.codes[rows]])

    def take(self, rows: Ints | Flags | slice) -> "RawColumn":
        """These rows, keeping only the texts that occur in them."""
        kept, codes = occurring(self.codes[rows], len(self.texts))
        return RawColumn(codes, self.texts[kept])


@dataclass(frozen=True)
class Merge:
    """A block of merged cells, counted from 0, both ends included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True, eq=False, kw_only=True)
class RawSheet:
    columns: tuple[RawColumn, ...]
    lengths: Ints
    """How many cells the file gave each row. Only in a text file do they differ."""
    merges: tuple[Merge, ...] = ()
    uncalculated: frozenset[int] = frozenset()
    """The columns that hold formulas without results."""
    hidden_rows: frozenset[int] = frozenset()
    """Hidden in the workbook, by a filter or by hand. Counted from 0."""
    formatted: frozenset[int] = frozenset()
    """The columns whose number format is known, so that a percentage cannot have been missed."""
    stores_numbers: bool = False
    """A workbook's numbers are spelled with a decimal point, whichever country saved it."""
    unpacked_at: str = ""
    """The separator at which a single column was split into these."""
    is_database: bool = False
    """The first row names the columns, and all the others are data."""

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def fill(self) -> Ints:
        """How many cells of each row are filled."""
        fill = np.zeros(len(self), np.int16)
        for column in self.columns:
            fill += column.filled
        return fill

    def row(self, index: int) -> list[str]:
        return [column.texts[column.codes[index]] for column in self.columns]

    def rows(self, indexes: Ints) -> list[tuple[str, ...]]:
        return list(zip(*(column.at(indexes) for column in self.columns), strict=True))

    def with_merges(self, merges: Iterable[Merge]) -> "RawSheet":
        """A value merged down over several rows fills them."""
        inside = tuple(merge for merge in merges if merge.top < len(self) and merge.left < len(self.columns))
        codes = {left: self.columns[left].codes.copy() for left in {merge.left for merge in inside}}
        for merge in inside:
            codes[merge.left][merge.top : merge.bottom + 1] = codes[merge.left][merge.top]
        columns = (RawColumn(codes.get(place, cells.codes), cells.texts) for place, cells in enumerate(self.columns))
        return replace(self, columns=tuple(columns), merges=inside)


def grid_of(name: str, rows: Iterable[Sequence[str]]) -> RawSheet:
    columns, lengths = coded_columns(name, rows)
    return RawSheet(columns=tuple(RawColumn.tidied(codes, texts) for codes, texts in columns), lengths=lengths)


def coded_columns(name: str, rows: Iterable[Sequence[Any]]) -> tuple[list[tuple[Ints, list[Any]]], Ints]:
    """Each column's codes and distinct values, and each row's length. Empty cells must be given as ""."""
    places: list[dict[Any, int]] = []
    parts: list[list[Ints]] = []
    lengths = array("i")
    stream = iter(rows)
    while batch := list(islice(stream, _BATCH)):
        tick()
        done = len(lengths)
        lengths.extend(map(len, batch))
        width = max(len(places), *lengths[done:])
        check_size(name, len(lengths), width)
        while len(places) < width:
            places.append(defaultdict(count(1).__next__, {"": 0}))
            parts.append([np.zeros(done, np.int32)])
        # The extra row pads narrow batches, and makes itemgetter give a tuple even for a single row.
        for place, part, cells in zip(places, parts, zip_longest(*batch, [""] * width, fillvalue=""), strict=True):
            part.append(np.fromiter(itemgetter(*cells)(place), np.int32, len(batch)))
    columns = [(np.concatenate(part), list(place)) for place, part in zip(places, parts, strict=True)]
    return columns, np.array(lengths, np.int32)


def _tidy(texts: list[str]) -> list[str]:
    """Trimmed, without soft hyphens, and with accents and no-break spaces in their usual form."""
    if not all(map(str.isascii, texts)):
        normal = (unicodedata.normalize("NFC", text) for text in ticking(texts))
        texts = [text.replace("\xa0", " ").replace("\xad", "").strip("\u200b\ufeff") for text in normal]
    return list(map(str.strip, ticking(texts)))
