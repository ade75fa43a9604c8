"""A points model as it is read: which way its points count, and how they are written."""

import math
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.learners.points import PointsFit
from bayesgui.present.blocks import Cell, colours_of
from bayesgui.workflow.model import Model

_STEPS_SHOWN = 200
"""Points are written finely enough for the widest attribute to span about so many steps."""


@dataclass(frozen=True, eq=False)
class PointsCard:
    model: Model
    fit: PointsFit
    learned: tuple[int, ...]
    """The classes that had training rows."""

    @staticmethod
    def of(model: Model) -> "PointsCard":
        assert isinstance(model.fitted, PointsFit)
        return PointsCard(model, model.fitted, tuple(np.flatnonzero(model.fitted.is_learned).tolist()))

    @property
    def has_total_each(self) -> bool:
        return self.fit.cuts is None

    @property
    def is_two_way(self) -> bool:
        """One total gives the chance of one of two classes."""
        return not self.has_total_each and not self.fit.in_marks and len(self.learned) == 2

    @property
    def toward(self) -> int:
        """The class that more points make likelier. Of two, it is the result to catch."""
        if self.is_two_way and self.model.outcome.in_focus[self.learned[0]]:
            return self.learned[0]
        return self.learned[-1]

    @property
    def sign(self) -> int:
        """Turns the model's own points into those that are shown."""
        return 1 if self.toward == self.learned[-1] else -1

    @property
    def headings(self) -> tuple[str, ...]:
        """One for each total."""
        if self.has_total_each:
            return tuple(self.model.outcome.classes[code] for code in self.learned)
        return ("Points",)

    @property
    def strongest_first(self) -> list[int]:
        """The attributes that earn points."""
        order = np.argsort(-self.fit.spreads, kind="stable").tolist()
        return [at for at in order if self.fit.tables[at]]

    @property
    def largest(self) -> float:
        """The most points that any value gains or loses."""
        return max((float(np.abs(table.points).max()) for table in self.fit.tables if table), default=1.0)

    @property
    def decimals(self) -> int:
        if not self.fit.in_marks:
            return 1
        return max(0, round(math.log10(_STEPS_SHOWN / (2 * self.largest))))

    def cells(self, points: Floats, *, is_total: bool = False) -> list[Cell]:
        """Of one line of the model's own points. Each is shaded in the colour of the result that it favours."""
        largest = self.largest
        decimals = self.decimals
        cells = []
        for total, own in enumerate(points.tolist()):
            shown = round(self.sign * own, decimals) or 0.0  # Never -0.
            if is_total:
                cells.append(Cell(f"{shown:.{decimals}f}", shown, strong=True))
            else:
                text = f"{shown:+.{decimals}f}" if shown else "0"
                cells.append(Cell(text, shown, self._shade(own / largest), self.colour(total, own)))
        return cells

    def colour(self, total: int, points: float) -> str:
        colours = colours_of(self.model.outcome)
        if self.has_total_each:
            return colours[self.learned[total]]
        return colours[self.learned[-1] if points > 0 else self.learned[0]]

    def _shade(self, share: float) -> float:
        if self.has_total_each:
            return max(share, 0)
        return abs(share)
