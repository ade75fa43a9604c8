"""Which rows have the same key, as people mean it: `00101` is `101`, and case and spacing do not matter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, Texts, look_up
from bayesgui.basics.languages import entries_of
from bayesgui.basics.progress import ticking
from bayesgui.basics.wording import listed, spelling_key
from bayesgui.tables.build import ranked
from bayesgui.tables.cells.blanks import is_code
from bayesgui.tables.column import Column
from bayesgui.tables.grid import RawColumn

_EXAMPLES = 4
_EXACT_DIGITS = 15
_NUMBER = re.compile(rf"-?0*[0-9]{{1,{_EXACT_DIGITS}}}(\.0+|\.[0-9]*[1-9])?")
"""Not `7.10`, which as text may be another class than `7.1`."""
_DRESSED = re.compile(r"'\d+|[1-9]\d{0,2}(,\d{3})+")
"""A whole number with Excel's apostrophe, or with thousands marks."""


@dataclass(frozen=True, eq=False)
class Keys:
    of_row: Ints
    """Each row's key, below `count`; BLANK where any part of it is blank."""
    count: int


def keys_of(columns: Sequence[Column]) -> Keys:
    return shared_keys([columns])[0]


def shared_keys(sides: Sequence[Sequence[Column]]) -> list[Keys]:
    """Number the keys of several tables alike, given the key columns of each."""
    parts = [_part(columns) for columns in zip(*sides, strict=True)]
    return reduce(_paired_on_each_side, parts)


def _paired_on_each_side(firsts: list[Keys], seconds: list[Keys]) -> list[Keys]:
    first, second = (Keys(np.concatenate([keys.of_row for keys in part]), part[0].count) for part in (firsts, seconds))
    whole = paired(first, second)
    ends = np.cumsum([len(keys.of_row) for keys in firsts])
    return [Keys(of_row, whole.count) for of_row in np.split(whole.of_row, ends[:-1])]


def examples(columns: Sequence[Column], keys: Keys, rows: Flags) -> str:
    """The first few keys among these rows, as the sheet shows them."""
    places = np.flatnonzero(rows & (keys.of_row != BLANK))
    _, firsts = np.unique(keys.of_row[places], return_index=True)
    shown = np.sort(places[firsts])[:_EXAMPLES].tolist()
    texts = [" / ".join(column.cell_texts.item(column.cells[row]) for column in columns) for row in shown]
    return listed([*texts, *[""] * (len(firsts) - len(texts))], most=_EXAMPLES)


def paired(first: Keys, second: Keys) -> Keys:
    """A key for each pair of keys that occurs."""
    known = (first.of_row != BLANK) & (second.of_row != BLANK)
    pairs = np.where(known, first.of_row.astype(np.int64) * second.count + second.of_row, BLANK)
    if first.count * second.count <= len(pairs):
        return Keys(pairs, first.count * second.count)
    distinct, pairs[known] = np.unique(pairs[known], return_inverse=True)
    return Keys(pairs, len(distinct))


def _part(columns: Sequence[Column]) -> list[Keys]:
    numbers, texts = (np.concatenate(side) for side in zip(*map(_cell_keys, columns), strict=True))
    of_cell = _numbered(numbers, texts)
    ends = np.cumsum([len(column.cell_codes) for column in columns])
    sides = zip(np.split(of_cell, ends[:-1]), columns, strict=True)
    return [Keys(codes.take(column.cells), int(of_cell.max(initial=BLANK)) + 1) for codes, column in sides]


@lru_cache(maxsize=4)
def _cell_keys(column: Column) -> tuple[Floats, Texts]:
    """Each distinct cell's number, or else its text; a blank has neither. Steps often share a key, so it is kept."""
    blank = column.cell_codes == BLANK
    if column.is_measured:
        numbers = look_up(column.levels, column.cell_codes, np.nan)
    else:
        digits = np.fromiter(map(str.isdecimal, column.cell_texts.tolist()), bool, len(blank))
        numbers = np.where(digits, column.cell_texts, np.nan).astype(np.float64)
        if column.identifies:
            # Two pupils who have no ID yet are not the same pupil.
            nobody = frozenset(entries_of("no id"))
            blank[~digits] |= np.fromiter((text.lower() in nobody for text in column.cell_texts[~digits]), bool)
    texts = np.full(len(blank), "", dtype=object)
    if column.kind == "date":
        texts[~blank] = np.datetime_as_string(np.rint(numbers[~blank] * 86400).astype("datetime64[s]"), unit="auto")
    # A number of twenty digits needs them all, and an ID such as `A17` in a column of numbers is still a key.
    spelt = ~blank & ~(np.abs(numbers) < 10**_EXACT_DIGITS)
    if column.is_measured:
        spelt[blank] = [not is_code(text) for text in _texts_of(column, blank)]
    texts[spelt] = _texts_of(column, spelt)
    return np.where(texts == "", numbers, np.nan), texts


def _texts_of(column: Column, cells: Flags) -> Texts:
    return column.cell_texts[cells] if cells.any() else np.empty(0, dtype=object)


def _numbered(numbers: Floats, texts: Texts) -> Ints:
    """The same code for the same number, however it was stored, and for spellings of the same word."""
    worded = np.flatnonzero(texts != "")
    spellings = RawColumn.of(texts[worded].tolist())
    keys = [spelling_key(text) for text in ticking(spellings.texts.tolist())]
    keys = [re.sub("[',]", "", key) if _DRESSED.fullmatch(key) else key for key in ticking(keys)]
    numeric = np.array([float(key) if _NUMBER.fullmatch(key) else np.nan for key in ticking(keys)])
    words = RawColumn.of([key.lstrip("0") if key.isdecimal() else key for key in keys])
    numbers[worded] = numeric[spellings.codes]
    levels, codes = ranked(numbers)
    codes[worded] = np.where(codes[worded] == BLANK, len(levels) + words.codes[spellings.codes], codes[worded])
    return codes.astype(np.intp)
