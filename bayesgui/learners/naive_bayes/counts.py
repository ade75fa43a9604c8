"""The table of a category, or of a number in bands: how often each value occurs in each class."""

from functools import cached_property

import numpy as np
from msgspec import Struct

from bayesgui.basics.arrays import BLANK, Floats, Ints, ratio
from bayesgui.learners.generative import draw_codes
from bayesgui.learners.naive_bayes.bayes_rule import log
from bayesgui.learners.naive_bayes.left_out import LeftOut
from bayesgui.learners.naive_bayes.scale import CurveRange
from bayesgui.prepare.bands import Bands
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.stats.entropy import corrected_information, crosstab

HAS_A_MARK = "has a mark"


class Counts(Struct, frozen=True, eq=False, dict=True, omit_defaults=True, tag="counts", tag_field="kind"):
    counts: Floats
    """Class by value."""
    smoothing: Floats
    """What each class adds to each of its counts."""
    bands: Bands | None = None
    """The learner's own bands, for a number that the user left whole."""
    scale: CurveRange | None = None
    """Of that number."""
    of_presence: bool = False
    """Its values are only "has a mark" and then the absences. It goes with curves, which describe the marks."""

    def __post_init__(self) -> None:
        if self.counts.ndim != 2 or self.smoothing.shape != self.counts.shape[:1]:
            raise ValueError("a table of counts has the wrong shape")
        if not ((self.counts >= 0).all() and (self.smoothing >= 0).all()):
            raise ValueError("a count is negative or missing")

    @property
    def known(self) -> Floats:
        """Each class's rows that are not blank."""
        result: Floats = self.counts.sum(axis=1)
        return result

    @property
    def is_readable(self) -> bool:
        return bool(self.counts.any())

    @cached_property
    def likelihoods(self) -> Floats:
        """Class by value; 0 for a value that never occurred."""
        seen = self.counts.any(axis=0)
        return np.where(seen, self._likelihoods(self.counts, self.known[:, None], int(seen.sum())), 0.0)

    def _likelihoods(self, counts: Floats, known: Floats, values: int) -> Floats:
        added = self.smoothing[:, None]
        bottom = known + added * values
        if bottom.all():
            return (counts + added) / bottom
        # A class that is blank throughout is taken to be like all the rows.
        return np.where(bottom > 0, ratio(counts + added, bottom), ratio(counts.sum(axis=0), known.sum(axis=0)))

    def suits(self, attribute: Attribute) -> bool:
        is_right_kind = attribute.is_number if self.bands or self.of_presence else attribute.is_discrete
        return is_right_kind and self.counts.shape[1] == len(self.values(attribute))

    def values(self, attribute: Attribute) -> tuple[str, ...]:
        if self.of_presence:
            return (HAS_A_MARK, *attribute.absence_names)
        if self.bands:
            return (*self.bands.names, *attribute.absence_names)
        return attribute.values

    def codes(self, examples: Examples, at: int) -> Ints:
        return _presence(examples, at) if self.of_presence else _codes(examples, at, self.bands)

    def terms(self, examples: Examples, at: int) -> Floats:
        """Log-likelihoods, class by row. Blank and unseen values give 0."""
        logs = np.where(self.counts.any(axis=0), log(self.likelihoods), 0.0)
        return _by_code(logs, self.codes(examples, at))

    def left_out_terms(self, left_out: LeftOut, at: int) -> Floats:
        """The terms that each row would get from a table made without it."""
        codes = self.codes(left_out.examples, at)
        counts = _by_code(self.counts, codes) - left_out.own_counts(codes)
        known = self.known[:, None] - left_out.own_sums(codes != BLANK)
        likelihoods = self._likelihoods(counts, known, int(self.counts.any(axis=0).sum()))
        result: Floats = np.log(np.maximum(likelihoods, 1e-9)) * counts.any(axis=0)
        return result

    def information(self) -> float:
        """What the attribute says about the class, in bits."""
        return corrected_information(self.counts)

    def draw(self, outcome: Ints, rng: np.random.Generator) -> Floats | Ints:
        """A number is NaN where an absence was drawn."""
        codes = draw_codes(self.likelihoods, outcome, rng)
        if self.bands is None or self.scale is None:
            return codes
        unit = 10.0**-self.scale.decimals
        edges = np.array([self.scale.low, *self.bands.cuts, self.scale.high + unit])
        starts = np.ceil(edges / unit - 1e-6)
        is_mark = codes < len(self.bands.names)
        bands = np.where(is_mark, codes, 0)
        marks = self.scale.rounded(unit * np.floor(rng.uniform(starts[bands], starts[bands + 1])))
        return np.where(is_mark, marks, np.nan)


def count(
    examples: Examples, at: int, smoothing: Floats, bands: Bands | None = None, scale: CurveRange | None = None
) -> Counts:
    attribute = examples.attributes[at]
    values = len(bands.names) + len(attribute.absences) if bands else len(attribute.values)
    table = crosstab(_codes(examples, at, bands), values, examples.outcome, len(examples.classes))
    return Counts(np.ascontiguousarray(table.T), smoothing, bands, scale)


def count_presence(examples: Examples, at: int, smoothing: Floats) -> Counts:
    values = 1 + len(examples.attributes[at].absences)
    table = crosstab(_presence(examples, at), values, examples.outcome, len(examples.classes))
    return Counts(np.ascontiguousarray(table.T), smoothing, of_presence=True)


def _presence(examples: Examples, at: int) -> Ints:
    return np.where(examples.ranks[at] == BLANK, BLANK, examples.absences(at) + 1)


def _codes(examples: Examples, at: int, bands: Bands | None) -> Ints:
    if bands is None:
        return examples.codes(at)
    return examples.band_codes(at, bands)


def _by_code(table: Floats, codes: Ints) -> Floats:
    """The table's column for each code, and zeros for a blank."""
    return np.concatenate([table, np.zeros((len(table), 1))], axis=1).take(codes, axis=1)
