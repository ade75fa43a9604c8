"""A trained points model."""

from collections.abc import Iterator, Sequence

import numpy as np

from bayesgui.basics.arrays import Flags, Floats
from bayesgui.basics.progress import tick
from bayesgui.basics.wording import counted
from bayesgui.learners.contract import Fitted
from bayesgui.learners.points.table import PointsTable
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.stats.links import between_cuts, logit, softmax

_SUREST = 1e-9


class PointsFit(Fitted, frozen=True, kw_only=True, tag="points"):
    """A row has one total where the classes are two or in order, and otherwise a total for each class."""

    tables: tuple[PointsTable | None, ...]
    """None for an attribute that earns no points."""
    start: Floats
    """What each total starts from."""
    cuts: Floats | None
    """With one total: where each learned class gives way to the next."""
    log_odds_per_point: float
    is_learned: Flags
    """For each class. One without training rows gets no chance."""
    spreads: Floats
    """The standard deviation of each attribute's points in training."""
    in_marks: bool = False
    """The total is the expected mark."""

    def __post_init__(self) -> None:
        totals = len(self.start)
        if self.cuts is None:
            learned = totals
        else:
            learned = len(self.cuts) + 1
        fits = all(table.points.shape[1:] == (totals,) for table in self.tables if table)
        if not fits or learned != self.is_learned.sum() or len(self.spreads) != len(self.tables):
            raise ValueError("the tables do not fit together")
        if self.cuts is not None and not (np.isfinite(self.cuts).all() and (np.diff(self.cuts) > 0).all()):
            raise ValueError("the cuts do not rise")
        if not (np.isfinite(self.start).all() and (self.spreads >= 0).all() and self.log_odds_per_point > 0):
            raise ValueError("the start or the scale is missing")

    def earned(self, examples: Examples) -> Iterator[tuple[int, Floats]]:
        """Each attribute that earns points, with those points as total by row."""
        for at, table in enumerate(self.tables):
            tick()
            if table:
                yield at, table.earned(examples, at)

    def totals(self, examples: Examples) -> Floats:
        """Total by row."""
        totals = np.repeat(self.start[:, None], len(examples), axis=1)
        for _, points in self.earned(examples):
            totals += points
        return totals

    def chances_from(self, totals: Floats) -> Floats:
        """Row by class."""
        log_odds = self.log_odds_per_point * totals
        chances = np.zeros((totals.shape[1], len(self.is_learned)))
        if self.cuts is None:
            chances[:, self.is_learned] = softmax(log_odds).T
        else:
            chances[:, self.is_learned] = between_cuts(log_odds[0], self.log_odds_per_point * self.cuts).T
        return chances

    def chances(self, examples: Examples) -> Floats:
        return self.chances_from(self.totals(examples))

    def expected(self, examples: Examples) -> Floats:
        if self.in_marks:
            marks: Floats = self.totals(examples)[0]
            return marks
        return super().expected(examples)

    def contributions(self, examples: Examples, toward: Flags) -> Floats:
        """The change in the log odds that the value's points bring."""
        totals = self.totals(examples)
        with_all = self._log_odds(totals, toward)
        contributions = np.zeros((len(examples), len(self.tables)))
        for at, points in self.earned(examples):
            contributions[:, at] = with_all - self._log_odds(totals - points, toward)
        return contributions

    def effects(self, examples: Examples) -> Floats | None:
        if not self.in_marks:
            return None
        effects = np.zeros((len(examples), len(self.tables)))
        for at, points in self.earned(examples):
            effects[:, at] = points[0]
        return effects

    def importance(self) -> Floats:
        return self.spreads

    def summary(self, attributes: Sequence[Attribute]) -> str:
        if not self.spreads.any():
            return "No attribute earns points; it gives every row the same answer"
        strongest = attributes[int(self.spreads.argmax())].name
        return f"{counted(int(np.count_nonzero(self.spreads)), 'attribute')}; {strongest} counts most"

    def suits(self, attributes: Sequence[Attribute]) -> bool:
        return all(table.suits(one) for table, one in zip(self.tables, attributes, strict=True) if table)

    def _log_odds(self, totals: Floats, toward: Flags) -> Floats:
        chance = np.clip((self.chances_from(totals) * toward).sum(axis=1), _SUREST, 1 - _SUREST)
        return logit(chance)
