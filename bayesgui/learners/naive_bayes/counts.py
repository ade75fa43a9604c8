"""The table of a category, or of a number in bands: how often each value occurs in each class."""

from functools import cached_property

import numpy as np
from msgspec import Struct

from bayesgui.basics.arrays import BLANK, Floats, Ints, look_up, ratio
from bayesgui.learners.generative import draw_codes
from bayesgui.learners.naive_bayes.bayes_rule import log
from bayesgui.learners.naive_bayes.left_out import LeftOut
from bayesgui.learners.naive_bayes.scale import CurveRange
from bayesgui.prepare.bands import Bands
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.stats.entropy import corrected_information, crosstab


class Counts(Struct, frozen=True, eq=False, dict=True, omit_defaults=True, tag="counts", tag_field="kind"):
    counts: Floats
    """Class by value."""
    smoothing: Floats
    """What each class adds to each of its counts."""
    bands: Bands | None = None
    """The learner's own bands, for a number that the user left whole."""
    scale: CurveRange | None = None
    """Of that number."""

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
        if self.bands is None:
            return attribute.is_discrete and self.counts.shape[1] == len(attribute.values)
        return attribute.is_number and self.counts.shape[1] == len(self.bands.names)

    def codes(self, examples: Examples, at: int) -> Ints:
        return _codes(examples, at, self.bands)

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
        codes = draw_codes(self.likelihoods, outcome, rng)
        if self.bands is None or self.scale is None:
            return codes
        unit = 10.0**-self.scale.decimals
        edges = np.array([self.scale.low, *self.bands.cuts, self.scale.high + unit])
        starts = np.ceil(edges / unit - 1e-6)
        return self.scale.rounded(unit * np.floor(rng.uniform(starts[codes], starts[codes + 1])))


def count(
    examples: Examples, at: int, smoothing: Floats, bands: Bands | None = None, scale: CurveRange | None = None
) -> Counts:
    values = len(bands.names if bands else examples.attributes[at].values)
    table = crosstab(_codes(examples, at, bands), values, examples.outcome, len(examples.classes))
    return Counts(np.ascontiguousarray(table.T), smoothing, bands, scale)


def _codes(examples: Examples, at: int, bands: Bands | None) -> Ints:
    return look_up(bands.codes(examples.levels[at]), examples.ranks[at], BLANK) if bands else examples.codes(at)


def _by_code(table: Floats, codes: Ints) -> Floats:
    """The table's column for each code, and zeros for a blank."""
    return np.concatenate([table, np.zeros((len(table), 1))], axis=1).take(codes, axis=1)
