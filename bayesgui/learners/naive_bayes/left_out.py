"""Leave-one-out without refitting: what each row, with the other rows of its group, put into a table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints
from bayesgui.prepare.examples import Examples
from bayesgui.stats.folds import stratified_split


@dataclass(frozen=True, eq=False)
class LeftOut:
    examples: Examples
    """Training rows, in whole groups."""

    @classmethod
    def sample(cls, examples: Examples, most: int) -> "LeftOut":
        if len(examples) <= most:
            return cls(examples)
        chosen = stratified_split(examples.outcome, most / len(examples), 0, examples.groups)
        return cls(examples.take(chosen) if chosen.any() else examples)

    @cached_property
    def is_class(self) -> Floats:
        """Class by row: 1 at each row's own class."""
        return np.equal.outer(np.arange(len(self.examples.classes)), self.examples.outcome).astype(np.float64)

    @cached_property
    def _groups(self) -> Ints | None:
        return None if self.examples.groups is None else _numbered(self.examples.groups)

    @property
    def rows_per_group(self) -> float:
        return 1.0 if self._groups is None else len(self._groups) / float(self._groups.max() + 1)

    def own_sums(self, values: Floats | Flags) -> Floats:
        """Class by row: the sum of the values over the rows of that class in the row's group."""
        return self._sums(values, self._groups)

    def own_counts(self, codes: Ints) -> Floats:
        """Class by row: how many rows of that class in the row's group have the row's value."""
        pairs = None if self._groups is None else _numbered(codes * np.int64(len(codes)) + self._groups)
        return self._sums(codes != BLANK, pairs)

    def _sums(self, values: Floats | Flags, sets: Ints | None) -> Floats:
        if sets is None:
            return self.is_class * values
        classes, rows = self.is_class.shape
        sums = np.bincount(self.examples.outcome.astype(np.intp) * rows + sets, values, classes * rows)
        return sums.astype(np.float64).reshape(classes, rows).take(sets, axis=1)


def _numbered(keys: Ints) -> Ints:
    return np.unique(keys, return_inverse=True)[1]
