"""The points that one attribute's values earn."""

import numpy as np
from msgspec import Struct

from bayesgui.basics.arrays import Floats, look_up
from bayesgui.learners.points.stand_ins import StandIn, filled_numbers
from bayesgui.prepare.examples import Attribute, Examples


class PointsTable(Struct, frozen=True, eq=False, omit_defaults=True):
    """Points are counted from those of the average row, so a blank earns none."""

    points: Floats
    """A line for each category, band or knot, and a column for each total."""
    knots: Floats | None = None
    """For a number. Its points run straight from one knot to the next, and stay level beyond the ends."""
    stand_in: StandIn | None = None

    def earned(self, examples: Examples, at: int) -> Floats:
        """Total by row."""
        if self.knots is None:
            return look_up(self.points, examples.codes(at), 0.0).T
        numbers = filled_numbers(examples, at, self.stand_in)
        return np.nan_to_num([np.interp(numbers, self.knots, points) for points in self.points.T])

    def suits(self, attribute: Attribute) -> bool:
        if self.knots is None:
            return attribute.is_discrete and len(self.points) == len(attribute.values)
        return attribute.is_number and len(self.points) == len(self.knots)
