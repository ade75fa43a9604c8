"""What learners see: attributes as codes, and each row's class."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from msgspec import Struct

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, look_up
from bayesgui.basics.wording import number
from bayesgui.prepare.bands import Bands


class Attribute(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    is_number: bool = False
    categories: tuple[str, ...] = ()
    ordered: bool = False
    """The categories run from low to high."""
    unit: str = ""
    is_date: bool = False
    """The numbers are days since 1970."""
    bands: Bands | None = None
    """A banded number is a category to most learners; those that measure distances use its number."""

    @property
    def is_discrete(self) -> bool:
        return not self.is_number or self.bands is not None

    @property
    def values(self) -> tuple[str, ...]:
        """The names of its categories or bands."""
        return self.bands.names if self.bands else self.categories

    def show(self, value: float, digits: int = 6) -> str:
        """One of its numbers in the sheet's own units."""
        if self.is_date and np.isfinite(value):
            return str(np.datetime64(round(value), "D"))
        return number(value, self.unit, digits)


@dataclass(frozen=True, eq=False)
class Examples:
    """Numbers are rank-coded once, so no fold has to sort them again."""

    attributes: tuple[Attribute, ...]
    ranks: Ints
    """Attribute by row: an index into the attribute's `levels` or `categories`, or BLANK."""
    levels: tuple[Floats, ...]
    """Each number attribute's distinct values, rising. After `take`, some may not occur: never learn from those."""
    classes: tuple[str, ...]
    outcome: Ints
    """Each row's class. Never BLANK in training; never read in prediction."""
    groups: Ints | None = None
    """Rows with the same group are the same pupil, and must stay on one side of any test."""
    outcome_name: str = ""
    class_values: Floats | None = None
    """Where each class lies on an ordered outcome's scale, rising: a band's usual mark, or a grade's step."""
    marks: Floats | None = None
    """Each row's own number, where the classes are bands of one. Like `outcome`, it is never read in prediction."""
    predicts_mark: bool = False
    """The number itself is wanted, and the classes are only fine bands of it."""

    def __len__(self) -> int:
        return len(self.outcome)

    def numbers(self, at: int) -> Floats:
        """A number attribute's values, banded or not; NaN where blank."""
        return look_up(self.levels[at], self.ranks[at], np.nan)

    def codes(self, at: int) -> Ints:
        """A discrete attribute's indexes into its `values`, or BLANK."""
        bands = self.attributes[at].bands
        return look_up(bands.codes(self.levels[at]), self.ranks[at], BLANK) if bands else self.ranks[at]

    def rank_count(self, at: int) -> int:
        return len(self.levels[at]) if self.attributes[at].is_number else len(self.attributes[at].categories)

    def text(self, at: int, row: int) -> str:
        """One cell in the sheet's own words; empty where blank."""
        attribute, rank = self.attributes[at], self.ranks[at, row]
        if rank == BLANK:
            return ""
        return attribute.show(float(self.levels[at][rank])) if attribute.is_number else attribute.categories[rank]

    def class_counts(self) -> Floats:
        return np.bincount(self.outcome, minlength=len(self.classes)).astype(np.float64)

    def take(self, rows: Ints | Flags) -> "Examples":
        picked = np.flatnonzero(rows) if rows.dtype == bool else np.asarray(rows, dtype=np.intp)
        groups = None if self.groups is None else self.groups[picked]
        marks = None if self.marks is None else self.marks[picked]
        ranks = self.ranks.take(picked, axis=1)
        return replace(self, ranks=ranks, outcome=self.outcome[picked], groups=groups, marks=marks)

    def only(self, kept: Sequence[int]) -> "Examples":
        """Just these attributes."""
        attributes, levels = tuple(self.attributes[at] for at in kept), tuple(self.levels[at] for at in kept)
        return replace(self, attributes=attributes, ranks=self.ranks[list(kept)], levels=levels)
