"""Examples recoded so that many attributes can be counted in one call."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby

import numpy as np

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.prepare.examples import Attribute, Examples


class QuestionKind(IntEnum):
    EACH_VALUE = 0
    GROUPS = 1
    CUT = 2

    @staticmethod
    def of(attribute: Attribute, two_way: bool) -> "QuestionKind":
        if not attribute.is_discrete:
            return QuestionKind.CUT
        if not two_way:
            return QuestionKind.EACH_VALUE
        if attribute.ordered or attribute.bands or len(attribute.values) == 2:
            return QuestionKind.CUT
        return QuestionKind.GROUPS


@dataclass(frozen=True)
class ColumnBlock:
    """Neighbouring columns that get one kind of question."""

    kind: QuestionKind
    start: int
    stop: int

    def __len__(self) -> int:
        return self.stop - self.start


class BinnedExamples:
    """Every value of every attribute has a histogram bin of its own. An attribute's first bin is for its blanks.

    The columns are the attributes sorted by kind of question and number of values, so that neighbours count alike.
    """

    def __init__(self, examples: Examples, two_way: bool = False) -> None:
        self.attributes = attributes = examples.attributes
        levels = [_levels(examples, at) for at in range(len(attributes))]
        self.outcome = examples.outcome.astype(np.intp)
        self.class_count = len(examples.classes)
        self.kinds: Ints = np.array([QuestionKind.of(attribute, two_way) for attribute in attributes], dtype=np.intp)
        self.value_counts: Ints = np.array([len(level) for level in levels], dtype=np.intp)

        self._attribute_of_column: Ints = np.lexsort((self.value_counts, self.kinds))
        self.column_of_attribute: Ints = np.argsort(self._attribute_of_column)
        bin_counts = self.value_counts[self._attribute_of_column] + 1
        self.blank_bins: Ints = np.append(0, bin_counts.cumsum())
        """Each column's first bin, and last of all the number of bins."""
        self.values: Floats = np.full(self.blank_bins[-1], np.nan)
        """Each bin's number, or its category's code."""
        self.bins: Ints = np.empty(examples.ranks.shape, dtype=np.int32)
        """Column by row."""

        for column, at in enumerate(self._attribute_of_column.tolist()):
            first_value_bin = int(self.blank_bins[column]) + 1
            self.values[first_value_bin : self.blank_bins[column + 1]] = levels[at]
            np.add(_codes(examples, at), first_value_bin, out=self.bins[column], dtype=np.int32)

    def __len__(self) -> int:
        return len(self.outcome)

    def read(self, attributes: Ints, rows: Ints) -> Floats:
        """One value for each pair of attribute and row; NaN where blank."""
        columns = self.column_of_attribute.take(attributes)
        bins = self.bins.take(columns * len(self) + rows)
        return self.values.take(bins)

    def occurring(self, at: int) -> Floats:
        """The values that an attribute really has in these rows, rising."""
        column = int(self.column_of_attribute[at])
        blank_bin = int(self.blank_bins[column])
        rows_by_value = np.bincount(self.bins[column] - blank_bin)[1:]
        return self.values[blank_bin + 1 + np.flatnonzero(rows_by_value)]

    def blocks(self, most_columns: int) -> Iterator[ColumnBlock]:
        first = 0
        for kind, alike in groupby(self.kinds[self._attribute_of_column].tolist()):
            stop = first + len(list(alike))
            for start in range(first, stop, most_columns):
                yield ColumnBlock(QuestionKind(kind), start, min(start + most_columns, stop))
            first = stop


def _levels(examples: Examples, at: int) -> Floats:
    attribute = examples.attributes[at]
    if attribute.is_discrete:
        return np.arange(len(attribute.values), dtype=np.float64)
    return examples.levels[at]


def _codes(examples: Examples, at: int) -> Ints:
    if examples.attributes[at].is_discrete:
        return examples.codes(at)
    ranks: Ints = examples.ranks[at]
    return ranks
