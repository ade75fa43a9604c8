"""What learners see: attributes as codes, and each row's class."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from msgspec import Struct

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, look_up
from bayesgui.basics.wording import number
from bayesgui.prepare.bands import Bands
from bayesgui.prepare.missing.gaps import EMPTY, Gaps, gap_key, means_missed


class Absence(Struct, frozen=True, omit_defaults=True):
    """A way of having no mark that told something in training, and so is one of the attribute's values."""

    name: str
    """`no mark`, or the sheet's own code, such as `abs`."""
    texts: tuple[str, ...]
    """What the training cells said, as `gap_key` spells it."""
    counts_as: float
    """Its place among the numbers, or among the categories' codes: where marked rows did most like these rows."""
    empty_share: float
    """The share of the training rows that were this absence by being left empty."""
    like: float = 0.0
    """The round number just above `counts_as`. No mark lies between the two."""
    is_below_all: bool = False
    """It lies below zero, where the column has no marks."""


class Surrogate(Struct, frozen=True, omit_defaults=True):
    """Another attribute that says much the same, and stands in where this one is unknown."""

    name: str
    intercept: float = 0.0
    slope: float = 0.0
    """From a number, the estimate is `intercept + slope * number`."""
    by_category: tuple[float, ...] = ()
    """From a category, the estimate for each one."""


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
    absences: tuple[Absence, ...] = ()
    """Only in Automatic models. They follow the categories or bands in `values`; a number takes `counts_as`."""
    surrogates: tuple[Surrogate, ...] = ()
    """Only in Automatic models. The best comes first."""
    codes_removed: int = 0
    """Only in Automatic models: so many codes, such as `Abs`, were taken from the start of the grades."""

    @property
    def is_discrete(self) -> bool:
        return not self.is_number or self.bands is not None

    @property
    def values(self) -> tuple[str, ...]:
        """The names of its categories or bands, and then of its absences."""
        return (*self.marked_values, *self.absence_names)

    @property
    def marked_values(self) -> tuple[str, ...]:
        return self.bands.names if self.bands else self.categories

    @property
    def absence_names(self) -> tuple[str, ...]:
        return tuple(absence.name for absence in self.absences)

    @property
    def places(self) -> Floats:
        """Where each of a category's `values` lies in its order."""
        return np.append(np.arange(len(self.categories), dtype=float), [one.counts_as for one in self.absences])

    def absence_for(self, text: str) -> int:
        """Which absence a cell without a mark is, or BLANK if it is unknown.

        A code for missed work that training never met joins the commonest kind of missed work.
        """
        key = gap_key(text)
        for place, absence in enumerate(self.absences):
            if key in absence.texts:
                return place
        if key != EMPTY and means_missed(key):
            return self.missed_absence
        return BLANK

    def absences_in(self, gaps: Gaps) -> Ints:
        """For each row, which absence it is, or BLANK."""
        return look_up([self.absence_for(text) for text in gaps.texts], gaps.of_row, BLANK)

    @property
    def missed_absence(self) -> int:
        """The commonest absence that means missed work, or BLANK."""
        missed = (place for place, absence in enumerate(self.absences) if means_missed(absence.texts[0]))
        return next(missed, BLANK)

    def absences_among(self, numbers: Floats) -> Ints:
        """For each number, the absence that it stands for, or BLANK."""
        found = np.full(np.shape(numbers), BLANK)
        for place, absence in enumerate(self.absences):
            found[numbers == absence.counts_as] = place
        return found

    def band_codes(self, bands: Bands, numbers: Floats) -> Ints:
        """Each number's band. The absences follow the last band."""
        absences = self.absences_among(numbers)
        return np.where(absences == BLANK, bands.codes(numbers), len(bands.names) + absences)

    def show(self, value: float, digits: int = 6) -> str:
        """One of its numbers in the sheet's own units."""
        for absence in self.absences:
            if value == absence.counts_as:
                return absence.name
        if self.is_date and np.isfinite(value):
            return str(np.datetime64(round(value), "D"))
        return number(value, self.unit, digits)


@dataclass(frozen=True, eq=False)
class Examples:
    """Numbers are rank-coded once, so no fold has to sort them again."""

    attributes: tuple[Attribute, ...]
    ranks: Ints
    """Attribute by row: an index into the attribute's `levels` or a category's `values`, or BLANK."""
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
    gaps: Mapping[str, Gaps] = field(default_factory=dict)
    """By attribute: what the cells without a mark say. Learners never read it; see `absences.with_absences`."""
    estimated_from: Mapping[str, Ints] = field(default_factory=dict)
    """By attribute: for each row, the attribute that stood in for it, or BLANK; see `surrogates.with_estimates`."""

    def __len__(self) -> int:
        return len(self.outcome)

    def numbers(self, at: int) -> Floats:
        """A number attribute's values, banded or not; NaN where blank. An absence has the number that it counts as."""
        return look_up(self.levels[at], self.ranks[at], np.nan)

    def absences(self, at: int) -> Ints:
        """Each row's index into the attribute's `absences`, or BLANK where it has a mark or is unknown."""
        attribute = self.attributes[at]
        if attribute.is_number:
            return look_up(attribute.absences_among(self.levels[at]), self.ranks[at], BLANK)
        result: Ints = np.maximum(self.ranks[at] - len(attribute.categories), BLANK)
        return result

    def marks_of(self, at: int) -> Floats:
        """An attribute's numbers or category codes; NaN where it is blank or an absence."""
        ranks = self.ranks[at]
        marks = self.numbers(at) if self.attributes[at].is_number else np.where(ranks == BLANK, np.nan, ranks)
        if self.attributes[at].absences:
            marks[self.absences(at) != BLANK] = np.nan
        return marks

    def codes(self, at: int) -> Ints:
        """A discrete attribute's indexes into its `values`, or BLANK."""
        attribute = self.attributes[at]
        if attribute.bands is None:
            result: Ints = self.ranks[at]
            return result
        return self.band_codes(at, attribute.bands)

    def band_codes(self, at: int, bands: Bands) -> Ints:
        """Each row's place among these bands of a number attribute and then its absences, or BLANK."""
        band_of_level = self.attributes[at].band_codes(bands, self.levels[at])
        return look_up(band_of_level, self.ranks[at], BLANK)

    def rank_count(self, at: int) -> int:
        return len(self.levels[at]) if self.attributes[at].is_number else len(self.attributes[at].values)

    def text(self, at: int, row: int) -> str:
        """One cell in the sheet's own words; empty where blank."""
        attribute = self.attributes[at]
        rank = self.ranks[at, row]
        if rank == BLANK:
            return ""
        return attribute.show(float(self.levels[at][rank])) if attribute.is_number else attribute.values[rank]

    def source_of_estimate(self, at: int, row: int) -> Attribute | None:
        """The attribute that stood in, where this cell was unknown and is an estimate."""
        sources = self.estimated_from.get(self.attributes[at].name)
        if sources is None or sources[row] == BLANK:
            return None
        return self.attributes[int(sources[row])]

    def class_counts(self) -> Floats:
        return np.bincount(self.outcome, minlength=len(self.classes)).astype(np.float64)

    def standard_class_values(self) -> Floats | None:
        """Where a mark is wanted: its bands' values, scaled so that squared errors are the size of Brier scores."""
        if not self.predicts_mark or self.class_values is None:
            return None
        values = self.class_values[self.outcome]
        return (self.class_values - float(values.mean())) / (float(values.std()) * 2**0.5 or 1.0)

    def take(self, rows: Ints | Flags) -> "Examples":
        picked = np.flatnonzero(rows) if rows.dtype == bool else np.asarray(rows, dtype=np.intp)
        groups = None if self.groups is None else self.groups[picked]
        marks = None if self.marks is None else self.marks[picked]
        ranks = self.ranks.take(picked, axis=1)
        gaps = {name: one.take(picked) for name, one in self.gaps.items()}
        estimated_from = {name: sources[picked] for name, sources in self.estimated_from.items()}
        taken = replace(self, ranks=ranks, outcome=self.outcome[picked], groups=groups, marks=marks)
        return replace(taken, gaps=gaps, estimated_from=estimated_from)

    def filled(self, numbers: Mapping[int, Floats]) -> "Examples":
        """With these numbers or category codes, by attribute, put in. NaN leaves a cell as it is."""
        if not numbers:
            return self
        ranks = self.ranks.copy()
        levels = list(self.levels)
        for at, given in numbers.items():
            rows = np.flatnonzero(~np.isnan(given))
            if self.attributes[at].is_number:
                levels[at] = np.union1d(self.levels[at], given[rows])
                ranks[at] = look_up(np.searchsorted(levels[at], self.levels[at]), ranks[at], BLANK)
                ranks[at, rows] = np.searchsorted(levels[at], given[rows])
            else:
                ranks[at, rows] = given[rows]
        return replace(self, ranks=ranks, levels=tuple(levels))

    def only(self, kept: Sequence[int]) -> "Examples":
        """Just these attributes."""
        attributes = tuple(self.attributes[at] for at in kept)
        levels = tuple(self.levels[at] for at in kept)
        return replace(self, attributes=attributes, ranks=self.ranks[list(kept)], levels=levels)
