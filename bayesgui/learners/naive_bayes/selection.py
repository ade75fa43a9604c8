"""Choosing attributes one at a time by the errors on the training rows, as Borgelt's bci does."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
from msgspec import Struct

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.basics.progress import each, tick
from bayesgui.learners.naive_bayes.bayes_rule import finite, log
from bayesgui.stats.scores import TIE

_CELLS_AT_ONCE = 200_000
_SAFE_TO_SUBTRACT = 1e3


class Step(Struct, frozen=True):
    attribute: int
    errors: int


class Selection(Struct, frozen=True):
    method: Literal["add", "remove"]
    errors_at_start: int
    steps: tuple[Step, ...]
    refused: Step | None
    """The best further step, which was not good enough."""

    def keeps(self, at: int) -> bool:
        return any(step.attribute == at for step in self.steps) == (self.method == "add")


def select(method: Literal["add", "remove"], prior: Floats, terms: Mapping[int, Floats], outcome: Ints) -> Selection:
    """Add while errors strictly fall, or remove while they do not rise. Ties go to the first attribute."""
    adding = method == "add"
    attributes = list(terms)
    leads = _Leads(prior, list(terms.values()), outcome, adding=adding)
    errors = at_start = leads.errors()
    steps: list[Step] = []
    while errors and len(steps) < len(attributes):
        trials = np.where(leads.in_use == adding, len(outcome) + 1, leads.errors_after_each())
        place = int(trials.argmin())
        best = Step(attributes[place], int(trials[place]))
        if best.errors > errors or (adding and best.errors == errors):
            return Selection(method, at_start, tuple(steps), best)
        steps.append(best)
        errors = best.errors
        leads.switch(place)
    return Selection(method, at_start, tuple(steps), None)


class _Leads:
    """How far each other class is ahead of each row's own, in logarithms. A row with any lead is an error."""

    def __init__(self, prior: Floats, terms: list[Floats], outcome: Ints, *, adding: bool) -> None:
        rows = np.arange(len(outcome))
        classes = np.arange(len(prior))
        self._sign = 1.0 if adding else -1.0
        self.in_use = np.full(len(terms), not adding)
        self._parts = np.empty((len(outcome), len(prior), len(terms)))
        """Row by class by attribute. A training row never rules its own class out."""
        for place, term in enumerate(each(terms)):
            self._parts[:, :, place] = finite(term - term[outcome, rows]).T
        self._reach = np.maximum(self._parts.max(axis=(1, 2), initial=0), -self._parts.min(axis=(1, 2), initial=0))
        # Ties go to the first class.
        self._base = log(prior) - log(prior)[outcome, None] + np.where(classes < outcome[:, None], TIE, -TIE)
        self._base[rows, outcome] = -np.inf
        self._leads = self._base + self._parts @ self.in_use.astype(float)

    def errors(self) -> int:
        return int(np.count_nonzero(self._leads.max(axis=1) > 0))

    def errors_after_each(self) -> Ints:
        """Were each attribute switched in turn. Only rows that one attribute could tip are tried."""
        top = self._leads.max(axis=1)
        errors = np.full(len(self.in_use), np.count_nonzero(top > self._reach))
        close = np.flatnonzero(np.abs(top) <= self._reach)
        step = _CELLS_AT_ONCE // self._parts[0].size + 1
        for start in range(0, len(close), step):
            tick()
            rows = close[start : start + step]
            errors += (self._sign * self._parts[rows] > -self._leads[rows, :, None]).any(axis=1).sum(axis=0)
        return errors

    def switch(self, place: int) -> None:
        self.in_use[place] ^= True
        self._leads += self._sign * self._parts[:, :, place]
        # Taking a huge part away leaves rounding errors that could break a tie.
        rows = np.flatnonzero(np.abs(self._parts[:, :, place]).max(axis=1) > _SAFE_TO_SUBTRACT)
        self._leads[rows] = self._base[rows] + self._parts[rows] @ self.in_use.astype(float)
