"""Which results are the ones to worry about. Known words and orders decide it; how rare a result is never does."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints, look_up, ratio
from bayesgui.prepare.examples import Attribute
from bayesgui.prepare.outcomes.pass_marks import pass_marks
from bayesgui.prepare.vocabulary import failing_initial, is_failing, is_no_grade, is_rank, low_is_best, more_is_worse
from bayesgui.tables.cells.grades import grade_numbers, whole_grades
from bayesgui.tables.cells.known_scales import known_scale
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

_MOST_ROWS = 2000
_MOST_COLUMNS = 200
_TOP_OF_SHORT_SCALES = 6
"""Up to here a number may run either way: 1 is the best grade in Germany and the worst in Russia."""
_CLEAR_CORRELATION = 0.2
_STANDARD_ERRORS = 2.5
_CLEAR_MAJORITY = 0.5
_STANDARD_PASS, _TOP_GRADE = 4, 9
"""Of the grades 9 to 1, which a U among numbers makes plain."""


@dataclass(frozen=True)
class CatchGuess:
    classes: tuple[int, ...] = ()
    """The likeliest answer; empty where nothing points to one."""
    is_sure: bool = False
    high_is_worse: bool = False


def catch_by_words(heading: str, values: list[str]) -> tuple[int, ...]:
    """`values` has an entry for each class."""
    failing = tuple(code for code, value in enumerate(values) if is_failing(heading, value))
    if 0 < len(failing) < len(values):
        return failing
    initial = failing_initial(values)
    return tuple(code for code, value in enumerate(values) if value == initial)


def guess_catch(table: Table, names: list[str], first: Attribute, values: list[str], classes: Ints) -> CatchGuess:
    """For the outcome in the columns `names`: `values` are its classes' values of `first`, and `classes` its rows'."""
    failing = catch_by_words(first.name, values)
    if failing:
        failing = tuple(sorted({*failing, *_below_pass_line(first.name, values)}))
        return CatchGuess(failing, True, high_is_worse=failing[0] > 0 and failing[-1] == len(values) - 1)
    rows = np.flatnonzero(classes != BLANK)
    rows = rows[:: len(rows) // _MOST_ROWS + 1]
    marks = list(_marks(table, names, rows))
    if first.ordered or first.is_number:
        return _by_order(table[first.name], values, _direction(marks, classes[rows]))
    return _by_lowest_marks(marks, classes[rows], len(values))


def _by_order(column: Column, values: list[str], direction: int) -> CatchGuess:
    """The worse end of the order, which is in doubt if the marks say otherwise."""
    numbers = column.levels if column.is_measured else grade_numbers(column.values)
    is_plainly_worse = _high_is_worse(column.name)
    is_headed_as_worse = is_plainly_worse or low_is_best(column.name, numbers.tolist())
    if direction == 0:
        high_is_worse = is_headed_as_worse
        is_sure = is_plainly_worse or not _is_short_scale(numbers)
    else:
        high_is_worse = direction < 0
        is_sure = high_is_worse == is_headed_as_worse
    graded = [code for code, value in enumerate(values) if column.is_measured or not is_no_grade(value)]
    graded = graded or list(range(len(values)))
    if high_is_worse:
        return CatchGuess((graded[-1],), is_sure, high_is_worse)
    below_pass = _below_pass_line(column.name, values)
    if below_pass:
        return CatchGuess(below_pass, is_sure)
    below_usual_pass = _below_usual_pass_mark(column, values)
    if len(below_usual_pass) > 1:
        return CatchGuess(below_usual_pass)
    return CatchGuess((graded[0],), is_sure)


def _below_pass_line(heading: str, values: list[str]) -> tuple[int, ...]:
    """The classes that fail on a scale whose pass line is known. Empty if all do."""
    scale = known_scale(heading, set(values))
    if scale:
        fails = np.array([scale.fails(value) for value in values])
    elif _are_nine_to_one(values):
        fails = whole_grades(values) < _STANDARD_PASS
    else:
        return ()
    is_graded = np.array([not is_no_grade(value) for value in values])
    if fails[is_graded].all():
        return ()
    return tuple(np.flatnonzero(fails).tolist())


def _are_nine_to_one(values: list[str]) -> bool:
    grades = whole_grades([value for value in values if not is_no_grade(value)])
    return "U" in map(str.upper, values) and bool((grades <= _TOP_GRADE).all())


def _below_usual_pass_mark(column: Column, values: list[str]) -> tuple[int, ...]:
    """Bare numbers do not say which scale they are on, so this is only a likely answer."""
    if column.kind != "number" or column.levels[-1] <= _TOP_OF_SHORT_SCALES:
        return ()
    usual = pass_marks(column)
    grades = whole_grades(values)
    if not usual or np.isnan(grades).any():
        return ()
    return tuple(np.flatnonzero(grades < usual[0]).tolist())


def _by_lowest_marks(marks: list[Floats], classes: Ints, class_count: int) -> CatchGuess:
    """Without known words or an order, the marks can only suggest an answer."""
    if not marks:
        return CatchGuess()
    standing = np.sum([np.nan_to_num((mark - np.nanmean(mark)) / np.nanstd(mark)) for mark in marks], axis=0)
    sizes = np.bincount(classes, minlength=class_count)
    means = ratio(np.bincount(classes, standing, class_count), sizes, np.inf)
    return CatchGuess((int(means.argmin()),))


def _high_is_worse(heading: str) -> bool:
    return more_is_worse(heading) or is_rank(heading)


def _is_short_scale(numbers: Floats) -> bool:
    is_either_way = numbers.min() > 0 or len(numbers) == 2
    return bool(numbers.max() <= _TOP_OF_SHORT_SCALES and is_either_way)


def _marks(table: Table, outcomes: list[str], rows: Ints) -> Iterator[Floats]:
    """The columns that plainly say how well a row is doing, turned so that higher is better."""
    columns = [one for one in table.columns if one.kind == "number" and one.name not in outcomes and not one.identifies]
    for column in columns[-_MOST_COLUMNS:]:
        numbers = look_up(column.levels, column.codes[rows], np.nan)
        known = numbers[~np.isnan(numbers)]
        if len(known) < 2 or known.min() == known.max():
            continue
        if _high_is_worse(column.name):
            yield -numbers
        elif column.unit == "%" or _spreads_like_marks(known):
            yield numbers


def _spreads_like_marks(numbers: Floats) -> bool:
    """In any language: counts of trouble crowd near zero, and ages near their top."""
    top = numbers.max()
    is_spread_out = 0 <= numbers.min() <= 0.65 * top
    return bool(top > _TOP_OF_SHORT_SCALES and is_spread_out and np.median(numbers) >= 0.35 * top)


def _direction(marks: list[Floats], classes: Ints) -> int:
    """1 where the marks rise with the classes, -1 where they fall, and 0 where they do not clearly do either."""
    correlations = np.array([_clear_correlation(mark, classes) for mark in marks])
    majority = float(ratio(correlations @ np.abs(correlations), correlations @ correlations))
    return int(np.sign(majority)) if abs(majority) > _CLEAR_MAJORITY else 0


def _clear_correlation(mark: Floats, classes: Ints) -> float:
    known = ~np.isnan(mark)
    if np.ptp(classes[known]) == 0:
        return 0.0
    correlation = float(np.corrcoef(mark[known], classes[known])[0, 1])
    by_luck = _STANDARD_ERRORS / np.sqrt(np.count_nonzero(known))
    return correlation if abs(correlation) >= max(_CLEAR_CORRELATION, by_luck) else 0.0
