"""What the ordinary cells of each column look like, so that rules can ask whether a cell belongs."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np

from bayesgui.basics.arrays import Ints
from bayesgui.basics.wording import spelling_key
from bayesgui.tables.cells.blanks import is_code
from bayesgui.tables.cells.dates import is_date
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.grid import RawSheet

Row = Sequence[str]

_SAMPLE = 60
_RECURRING_IN_A_CATEGORY = 0.6


@lru_cache(1 << 12)
def form_of(text: str) -> Literal["blank", "number", "date", "word"]:
    """Codes such as `abs` are blank."""
    if is_code(text):
        return "blank"
    if text.isalpha():
        return "word"
    if not math.isnan(number_of(text)):
        return "number"
    return "date" if is_date(text) else "word"


def has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))


@dataclass(frozen=True)
class ColumnSample:
    """One column, as a sample of full rows shows it."""

    sample: Counter[str]

    @cached_property
    def words(self) -> Counter[str]:
        return Counter(spelling_key(text) for text in self.sample.elements() if form_of(text) == "word")

    @cached_property
    def holds(self) -> str:
        """`number`, `date`, `category` (words that recur) or `name` (words that do not)."""
        forms = Counter(map(form_of, self.sample.elements()))
        for form in ("number", "date"):
            if forms[form] >= max(1, forms["word"] / 2, len(self.words)):
                return form
        recurring = sum(count for count in self.words.values() if count > 1)
        return "category" if recurring > _RECURRING_IN_A_CATEGORY * forms["word"] else "name"

    @property
    def is_measured(self) -> bool:
        return self.holds in ("number", "date")

    def fits(self, text: str) -> bool:
        """The cell is like others of its column. Names give no such evidence."""
        form = form_of(text)
        if form == "word":
            itself = 1 if text in self.sample else 0
            return self.holds == "category" and self.words[spelling_key(text)] > itself
        return form == self.holds or (form != "blank" and self.sample[text] > 1)

    def stands_out(self, text: str) -> bool:
        """The cell is a word among numbers, or a value that a category never has elsewhere."""
        return self.holds != "name" and form_of(text) != "blank" and not self.fits(text)

    def lacks_digits(self, text: str) -> bool:
        """The cell is a word, and nearly all the others have a digit: `Test` over `27/50`."""
        if len(text) <= 2 or has_digits(text) or self.fits(text) or self.words.total() <= 3:
            return False
        return sum(count for word, count in self.words.items() if not has_digits(word)) <= 1


def usual_fill(grid: RawSheet, rows: Ints) -> float:
    """How many cells an ordinary row fills. It leans to the full side, since notes may outnumber a small table."""
    fill = np.sort(grid.fill[rows])
    return float(fill[len(fill) * 3 // 4]) if len(fill) else 0.0


def profiles_of(grid: RawSheet, rows: Ints) -> list[ColumnSample]:
    """From the first rows and a spread of the rest. A row counts once, so that repeated headings seem rare."""
    full = rows[grid.fill[rows] > usual_fill(grid, rows) / 2]
    picked = np.union1d(full[:_SAMPLE], full[:: len(full) // _SAMPLE + 1])
    usual = [place for place, cells in enumerate(grid.columns) if cells.filled[picked].sum() > len(picked) / 2]
    distinct: dict[str, Row] = {}
    for row in grid.rows(picked):
        distinct.setdefault("\n".join(row[place] for place in usual).casefold(), row)
    return [ColumnSample(Counter(row[place] for row in distinct.values())) for place in range(len(grid.columns))]


def fitting(profiles: Sequence[ColumnSample], row: Row) -> int:
    return sum(profile.fits(text) for profile, text in zip(profiles, row, strict=True) if text)


def standing_out(profiles: Sequence[ColumnSample], row: Row) -> int:
    return sum(profile.stands_out(text) for profile, text in zip(profiles, row, strict=True) if text)
