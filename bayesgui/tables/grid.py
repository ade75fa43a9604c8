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
_MANY_TEXTS = 4096
"""Past so many, a column's texts are packed: as Python's own strings, they would take four times the memory."""
_PACKED = np.dtypes.StringDType()
_JOINT = "\0"
_SPACES = " \t\n\r\x0b\x0c\x1c\x1d\x1e\x1f"


@dataclass(frozen=True, eq=False)
class RawColumn:
    """One column. Each distinct text is kept once, and each row has a code that points to its text."""

    codes: Ints
    texts: Texts
    """Packed, where there are many. They read like any others, and `unpacked_texts` gives an ordinary array."""

    @staticmethod
    def of(texts: Iterable[str]) -> "RawColumn":
        tidy = _tidy(list(texts))
        places: dict[str, int] = {}
        first_places = np.fromiter(map(places.setdefault, ticking(tidy), count()), np.int32, len(tidy))
        _, codes = occurring(first_places, len(tidy))
        return RawColumn(codes, np.fromiter(places, object, len(places)))

    @staticmethod
    def coded(codes: Ints, texts: Iterable[str]) -> "RawColumn":
        """From texts that may repeat."""
        distinct = RawColumn.of(texts)
        return RawColumn(distinct.codes.take(codes), distinct.texts)

    @staticmethod
    def tidied(codes: Ints, distinct: list[str]) -> "RawColumn":
        """From texts that all differ, and so can only repeat if tidying changes some."""
        if _tidy(distinct) == distinct:
            return RawColumn(codes, np.array(distinct, object))
        return RawColumn.coded(codes, distinct)

    def packed(self) -> "RawColumn":
        if len(self.texts) <= _MANY_TEXTS:
            return self
        return RawColumn(self.codes, self.texts.astype(_PACKED))

    @property
    def unpacked_texts(self) -> Texts:
        return self.texts.astype(object, copy=False)

    @cached_property
    def filled(self) -> Flags:
        is_filled: Flags = self.texts != ""
        return is_filled.take(self.codes)

    @property
    def starts_with_digit(self) -> Flags:
        """For each text. It spares a search for words from looking at a million numbers one by one."""
        found: Flags = (self.texts >= "0") & (self.texts < ":")
        return found

    @cached_property
    def counts(self) -> Ints:
        """How many rows hold each text."""
        return np.bincount(self.codes, minlength=len(self.texts)).astype(np.int32)

    def at(self, rows: Ints | Flags | slice) -> list[str]:
        return list(self.texts[self.codes[rows]])

    def take(self, rows: Ints | Flags | slice) -> "RawColumn":
        """These rows, keeping only the texts that occur in them."""
        kept, codes = occurring(self.codes[rows], len(self.texts))
        if len(kept) and kept[-1] - kept[0] + 1 == len(kept):
            # As when only the heading goes. A slice shares the texts, where picking them would copy each.
            return RawColumn(codes, self.texts[kept[0] : kept[-1] + 1])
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
    coders, lengths = _code_rows(name, rows, of_texts=True)
    # Each coder is let go as its column is made, so that the sheet is never held twice.
    coders.reverse()
    columns = [coders.pop().raw_column() for _ in range(len(coders))]
    return RawSheet(columns=tuple(columns), lengths=lengths)


def coded_columns(name: str, rows: Iterable[Sequence[Any]]) -> tuple[list[tuple[Ints, list[Any]]], Ints]:
    """Each column's codes and distinct values, and each row's length. Empty cells must be given as ""."""
    coders, lengths = _code_rows(name, rows, of_texts=False)
    return [(np.concatenate(coder.codes), list(coder.places)) for coder in coders], lengths


class _ColumnCoder:
    """Numbers a column's values as they come."""

    def __init__(self, empty_rows: int, *, of_texts: bool) -> None:
        self.places: dict[Any, int] = defaultdict(count(1).__next__, {"": 0})
        self.codes: list[Ints] = [np.zeros(empty_rows, np.int32)]
        self._of_texts = of_texts
        self._put_off: list[str | Sequence[str]] = []

    def add(self, cells: Sequence[Any]) -> None:
        """The last of the `cells` is padding, which makes itemgetter give a tuple even for a single row."""
        if self._of_texts and len(self.places) > _MANY_TEXTS:
            self._put_off.append(_joined(cells[:-1]))
        else:
            self.codes.append(np.fromiter(itemgetter(*cells)(self.places), np.int32, len(cells) - 1))

    def raw_column(self) -> RawColumn:
        """A column of many texts is numbered only now, so that no two such columns are in memory as strings."""
        tick()
        codes = np.concatenate(self.codes)
        if not self._put_off:
            return RawColumn.tidied(codes, list(self.places))
        texts = list(self.places)
        for batch in ticking(self._put_off):
            texts += batch.split(_JOINT) if isinstance(batch, str) else batch
        later_codes = np.arange(len(self.places), len(texts), dtype=np.int32)
        return RawColumn.coded(np.concatenate([codes, later_codes]), texts).packed()


def _joined(texts: Sequence[str]) -> str | Sequence[str]:
    """As one text, which takes a fraction of the room, unless it could not be split again."""
    joined = _JOINT.join(texts)
    return joined if joined.count(_JOINT) == len(texts) - 1 else texts


def _code_rows(name: str, rows: Iterable[Sequence[Any]], *, of_texts: bool) -> tuple[list[_ColumnCoder], Ints]:
    coders: list[_ColumnCoder] = []
    lengths = array("i")
    stream = iter(rows)
    while batch := list(islice(stream, _BATCH)):
        tick()
        done = len(lengths)
        lengths.extend(map(len, batch))
        width = max(len(coders), *lengths[done:])
        check_size(name, len(lengths), width)
        coders += [_ColumnCoder(done, of_texts=of_texts) for _ in range(width - len(coders))]
        # The extra row pads narrow batches.
        for coder, cells in zip(coders, zip_longest(*batch, [""] * width, fillvalue=""), strict=True):
            coder.add(cells)
    return coders, np.array(lengths, np.int32)


def _tidy(texts: list[str]) -> list[str]:
    """Trimmed, without soft hyphens, and with accents and no-break spaces in their usual form."""
    joined = "".join(texts)
    if joined.isascii() and not any(space in joined for space in _SPACES):
        return texts
    if not joined.isascii():
        normal = (unicodedata.normalize("NFC", text) for text in ticking(texts))
        texts = [text.replace("\xa0", " ").replace("\xad", "").strip("\u200b\ufeff") for text in normal]
    return list(map(str.strip, ticking(texts)))
