"""Which rows have the same key, as people mean it: `00101` is `101`, and case and spacing do not matter."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, Texts, look_up
from bayesgui.basics.progress import tick
from bayesgui.basics.wording import listed, spelling_key
from bayesgui.tables.column import Column

_DECIMAL = re.compile(r"-?\d{1,15}(\.0+|\.\d*[1-9])?")
"""Not `7.10`, which as text may be another class than `7.1`."""
_EXACT = 2**53


@dataclass(frozen=True, eq=False)
class Keys:
    of_row: Ints
    """Each row's key, below `count`; BLANK where any part of it is blank."""
    count: int

    def among(self, rows: Flags) -> "Keys":
        return Keys(np.where(rows, self.of_row, BLANK), self.count)

    def sizes(self) -> Ints:
        return np.bincount(self.of_row + 1, minlength=self.count + 1)[1:]

    def first_rows(self) -> Ints:
        """Each key's first row, or BLANK if it has none."""
        rows = len(self.of_row)
        first = np.full(self.count + 1, rows)
        np.minimum.at(first, self.of_row, np.arange(rows))
        return np.where(first < rows, first, BLANK)[:-1]

    def highest(self, codes: Ints) -> Ints:
        """Each key's highest code, or BLANK if it has none."""
        top = np.full(self.count + 1, BLANK, dtype=codes.dtype)
        np.maximum.at(top, self.of_row, codes)
        return top[:-1]

    def last_rows(self) -> Ints:
        return self.highest(np.arange(len(self.of_row)))

    def spread(self, per_key: Ints) -> Ints:
        """Give each row its key's entry."""
        return look_up(per_key, self.of_row, BLANK)


def keys_of(columns: Sequence[Column]) -> Keys:
    return shared_keys([columns])[0]


def shared_keys(sides: Sequence[Sequence[Column]]) -> list[Keys]:
    """Number the keys of several tables alike, given the key columns of each."""
    whole, *others = (_part(columns) for columns in zip(*sides, strict=True))
    for part in others:
        known = (whole.of_row != BLANK) & (part.of_row != BLANK)
        of_row = np.full(len(known), BLANK)
        of_row[known], distinct = pd.factorize((whole.of_row * part.count + part.of_row)[known])
        whole = Keys(of_row, len(distinct))
    ends = np.cumsum([len(columns[0]) for columns in sides])
    return [Keys(of_row, whole.count) for of_row in np.split(whole.of_row, ends[:-1])]


def examples(columns: Sequence[Column], keys: Keys, rows: Flags) -> str:
    """The first few keys among these rows, as the sheet shows them."""
    first = keys.among(rows).first_rows()
    shown = np.sort(first[first != BLANK])
    texts = [" / ".join(column.cell_texts.item(column.cells[row]) for column in columns) for row in shown[:4].tolist()]
    return listed([*texts, *[""] * (len(shown) - len(texts))], most=4)


def _part(columns: Sequence[Column]) -> Keys:
    tick()
    numbered: dict[Hashable, int] = {None: BLANK}
    coded = []
    for column in columns:
        of_cell = [numbered.setdefault(key, len(numbered) - 1) for key in _cell_keys(column)]
        coded.append(np.array(of_cell, dtype=np.intp).take(column.cells))
    return Keys(np.concatenate(coded), len(numbered) - 1)


def _cell_keys(column: Column) -> list[Hashable]:
    """Numbers stay numbers, because Python holds 101 and 101.0 to be one key."""
    blank = column.cell_codes == BLANK
    if not column.is_measured:
        return list(map(_text_key, np.where(blank, "", column.cell_texts).tolist()))
    levels = look_up(column.levels, column.cell_codes, 0.0)
    keys = (_moments(levels) if column.kind == "date" else levels).tolist()
    # An ID such as `A17` in a column of numbers is still a key, and one of twenty digits needs them all.
    for cell in np.flatnonzero(blank | (np.abs(levels) >= _EXACT)):
        text = column.cell_texts[cell]
        keys[cell] = _text_key(text) if any(map(str.isdecimal, text)) else None
    return list(keys)


def _moments(days: Floats) -> Texts:
    return np.array(np.datetime_as_string(np.rint(days * 86400).astype("datetime64[s]"), unit="auto"), dtype=object)


def _text_key(text: str) -> Hashable:
    key = spelling_key(text)
    if key.isdecimal() and len(key) < 100:
        return int(key)
    return float(key) if key[-1:].isdecimal() and _DECIMAL.fullmatch(key) else key or None
