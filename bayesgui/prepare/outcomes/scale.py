"""The scale of an ordered outcome: a mark in its own numbers, or grades in their order."""

import math
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.basics.wording import spelling_key
from bayesgui.prepare.bands import parse_cut
from bayesgui.prepare.vocabulary import is_no_grade
from bayesgui.stats.scores import TIE
from bayesgui.tables.cells.grades import grade_numbers, whole_grade, whole_grades
from bayesgui.tables.cells.order import in_order

_USUAL_TOPS = (1, 10, 20, 100)
_USUAL_STEPS = (1.0, 0.5, 0.1, 0.01)
_SHOWN_STEPS_IN_RANGE = 30


@dataclass(frozen=True)
class MarkScale:
    lowest: float
    highest: float
    """No mark is expected outside these two."""
    step: float
    """The gap between neighbouring marks."""
    decimals: int
    """Of an expected mark."""
    unit: str

    @staticmethod
    def of(low: float, high: float, step: float, unit: str) -> "MarkScale":
        """From the extremes of the training rows, which a later row may pass."""
        decimals = max(0, math.ceil(math.log10(_SHOWN_STEPS_IN_RANGE / (high - low))))
        step = max(step, 10.0**-decimals)
        if low < 0:
            return MarkScale(-math.inf, math.inf, step, decimals, unit)
        highest = next((top for top in _USUAL_TOPS if top / 2 < high <= top), math.inf)
        return MarkScale(0.0, highest, step, decimals, unit)

    def possible(self, marks: Floats) -> Floats:
        return np.clip(marks, self.lowest, self.highest)

    def nearest(self, marks: Floats) -> Floats:
        """As an expected mark is shown."""
        return self.possible(marks).round(self.decimals)

    def span(self, low: Floats, expected: Floats, high: Floats) -> tuple[Floats, Floats]:
        """The first and last whole steps of a range, widened where they would not hold the expected mark."""
        shown = self.nearest(expected) / self.step
        first = np.minimum(np.ceil(low / self.step - TIE), np.floor(shown + TIE))
        last = np.maximum(np.floor(high / self.step + TIE), np.ceil(shown - TIE))
        return self.nearest(first * self.step), self.nearest(last * self.step)

    def level_of(self, text: str) -> float:
        """A target as the user or a sheet writes it; NaN where it is no mark."""
        mark = parse_cut(text)
        return whole_grade(text) if mark is None else mark


@dataclass(frozen=True, eq=False)
class GradeScale:
    classes: tuple[str, ...]
    places: Floats
    """Each class's own number where grades are numbered, and otherwise its step."""
    levels: Floats
    """What each class counts as against a target: 4- and 4+ are both 4, and C- is C."""
    is_grade: Flags
    """False of a class such as X, which says that no grade was given. It is placed with the lowest grade."""
    is_numbered: bool

    @staticmethod
    def of(classes: tuple[str, ...]) -> "GradeScale":
        is_grade = np.array([not is_no_grade(name) for name in classes])
        if np.count_nonzero(is_grade) < 2:
            is_grade[:] = True
        grades = np.array(classes, dtype=object)[is_grade].tolist()
        places = grade_numbers(grades)
        is_numbered = bool(np.all(np.diff(places) >= 0) and places[-1] > places[0])
        if is_numbered:
            levels = whole_grades(grades)
        else:
            places = np.arange(len(grades), dtype=np.float64)
            letters = [_whole_letter(grade) for grade in grades]
            levels = np.array([letters.index(letter) for letter in letters], dtype=np.float64)
        grade_of_class = np.maximum(np.cumsum(is_grade) - 1, 0)
        return GradeScale(classes, places[grade_of_class], levels[grade_of_class], is_grade, is_numbered)

    def possible(self, places: Floats) -> Floats:
        return np.clip(places, self.places[0], self.places[-1])

    def codes(self, places: Floats) -> Ints:
        """The class of the nearest grade."""
        grades = np.flatnonzero(self.is_grade)
        midpoints = (self.places[grades][:-1] + self.places[grades][1:]) / 2
        return grades[np.searchsorted(midpoints, places)]

    def nearest(self, places: Floats) -> Floats:
        return self.places[self.codes(places)]

    def span(self, low: Floats, expected: Floats, high: Floats) -> tuple[Floats, Floats]:
        """The first and last grades inside a range, widened where they would not hold the expected grade."""
        first = np.minimum(np.searchsorted(self.places, low - TIE), len(self.places) - 1)
        last = np.maximum(np.searchsorted(self.places, high + TIE) - 1, 0)
        shown = self.nearest(expected)
        return np.minimum(self.places[first], shown), np.maximum(self.places[last], shown)

    def level_of(self, text: str) -> float:
        """A target as the user or a sheet writes it; NaN where it is not on this scale."""
        if self.is_numbered:
            return whole_grade(text)
        letters = [_whole_letter(name) for name in self.classes]
        if _whole_letter(text) in letters:
            return float(self.levels[letters.index(_whole_letter(text))])
        return self._level_of_unseen(text)

    def _level_of_unseen(self, text: str) -> float:
        """A grade that no training row had lies half a step above the one before it."""
        ordered, is_ordered = in_order("grade", [*self.classes, text])
        if not is_ordered or [name for name in ordered if name != text] != list(self.classes):
            return math.nan
        below = ordered.index(text)
        if below == 0:
            return float(self.levels[0]) - 0.5
        return float(self.levels[below - 1]) + 0.5


def step_between(marks: Floats) -> float:
    """The coarsest usual step that all the marks lie on; 0 where there is none."""
    for step in _USUAL_STEPS:
        steps = marks / step
        if np.allclose(steps, steps.round(), rtol=0, atol=1e-6):
            return step
    return 0.0


def _whole_letter(grade: str) -> str:
    return spelling_key(grade).rstrip("+-")
