"""The points that one attribute's values earn."""

import numpy as np
from msgspec import Struct

from bayesgui.basics.arrays import BLANK, Floats, look_up
from bayesgui.prepare.examples import Attribute, Examples


class PointsTable(Struct, frozen=True, eq=False, omit_defaults=True):
    """Points are counted from those of the average row, so an unknown value earns none."""

    points: Floats
    """A line for each category, band or knot and then for each absence, and a column for each total."""
    knots: Floats | None = None
    """For a number. Its points run straight from one knot to the next, and stay level beyond the ends."""

    def __post_init__(self) -> None:
        if not np.isfinite(self.points).all():
            raise ValueError("some points are missing")
        if self.knots is not None and not (np.isfinite(self.knots).all() and (np.diff(self.knots) > 0).all()):
            raise ValueError("the knots do not rise")

    def earned(self, examples: Examples, at: int) -> Floats:
        """Total by row."""
        if self.knots is None:
            return look_up(self.points, examples.codes(at), 0.0).T
        at_knots, at_absences = np.split(self.points, [len(self.knots)])
        levels = examples.levels[at]
        by_level = np.column_stack([np.interp(levels, self.knots, points) for points in at_knots.T])
        absences = examples.attributes[at].absences_among(levels)
        by_level[absences != BLANK] = at_absences[absences[absences != BLANK]]
        return look_up(by_level, examples.ranks[at], 0.0).T

    def suits(self, attribute: Attribute) -> bool:
        if self.knots is None:
            return attribute.is_discrete and len(self.points) == len(attribute.values)
        return attribute.is_number and len(self.points) == len(self.knots) + len(attribute.absences)
