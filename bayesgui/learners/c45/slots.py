"""Examples recoded so that many attributes can be counted in one call."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby

import numpy as np

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.prepare.examples import Attribute, Examples


class Kind(IntEnum):
    """The kind of question that an attribute gets."""

    EACH_VALUE = 0
    GROUPS = 1
    CUT = 2

    @staticmethod
    def of(attribute: Attribute, two_way: bool) -> "Kind":
        if not attribute.is_discrete:
            return Kind.CUT
        if not two_way:
            return Kind.EACH_VALUE
        return Kind.CUT if attribute.ordered or attribute.bands or len(attribute.values) == 2 else Kind.GROUPS


class Slots:
    """Every value of every attribute has a slot of its own. An attribute's first slot is for its blanks.

    Attributes are held as lanes, sorted by kind and then by their number of values, so that neighbours count alike.
    """

    def __init__(self, examples: Examples, two_way: bool = False) -> None:
        attributes = examples.attributes
        levels = [
            np.arange(len(attribute.values)) if attribute.is_discrete else examples.levels[at]
            for at, attribute in enumerate(attributes)
        ]
        self.outcome, self.class_count = examples.outcome.astype(np.intp), len(examples.classes)
        self.kinds: Ints = np.array([Kind.of(attribute, two_way) for attribute in attributes], dtype=np.intp)
        self.sizes: Ints = np.array([len(level) for level in levels], dtype=np.intp)
        self.attribute_of_lane: Ints = np.lexsort((self.sizes, self.kinds))
        self.lane_of_attribute: Ints = np.argsort(self.attribute_of_lane)
        self.starts: Ints = np.append(0, np.cumsum(self.sizes[self.attribute_of_lane] + 1))
        self.values: Floats = np.full(self.starts[-1], np.nan)
        """Each slot's number, or its category's code."""
        self.cells: Ints = np.empty(examples.ranks.shape, dtype=np.int32)
        """Lane by row: the slot."""
        for lane, at in enumerate(self.attribute_of_lane.tolist()):
            first = int(self.starts[lane]) + 1
            self.values[first : self.starts[lane + 1]] = levels[at]
            codes = examples.codes(at) if attributes[at].is_discrete else examples.ranks[at]
            np.add(codes, first, out=self.cells[lane], dtype=np.int32)

    def read(self, attributes: Ints, rows: Ints) -> Floats:
        """One value for each pair of attribute and row; NaN where blank."""
        places = self.lane_of_attribute.take(attributes) * self.cells.shape[1] + rows
        found: Floats = self.values.take(self.cells.take(places))
        return found

    def occurring(self, at: int) -> Floats:
        """The values that an attribute really has in these rows, rising."""
        lane = int(self.lane_of_attribute[at])
        blank = int(self.starts[lane])
        return self.values[blank + 1 + np.flatnonzero(np.bincount(self.cells[lane] - blank)[1:])]

    def blocks(self, most_lanes: int) -> Iterator["Block"]:
        first = 0
        for kind, run in groupby(self.kinds[self.attribute_of_lane].tolist()):
            stop = first + len(list(run))
            for start in range(first, stop, most_lanes):
                yield Block(Kind(kind), start, min(start + most_lanes, stop))
            first = stop


@dataclass(frozen=True)
class Block:
    """Neighbouring lanes of one kind."""

    kind: Kind
    start: int
    stop: int
