"""Some rows' real results against what was expected of them: a group's, or those of the pupils who were helped."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Flags, Ints
from bayesgui.basics.languages import words
from bayesgui.basics.problem import Problem
from bayesgui.prepare.outcomes.subjects import says_nothing
from bayesgui.stats.intervals import Z_95, wilson
from bayesgui.tables.cells.synonyms import truth_of
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.workflow.reviewing.outcome_review import OutcomeReview

_MOST_KINDS_OF_HELP = 12


@dataclass(frozen=True)
class AgainstExpected:
    """Averages on the outcome's scale, or else counts of the result to catch."""

    rows: int
    expected: float
    real: float
    low: float
    high: float
    """The 95% range of the real figure less the expected one."""

    @property
    def difference(self) -> float:
        return self.real - self.expected

    @property
    def may_be_luck(self) -> bool:
        return not (self.low > 0 or self.high < 0)


def against_expected(review: OutcomeReview, rows: Ints) -> AgainstExpected:
    """Of those that have both a prediction and a result."""
    rows = rows[review.is_judged[rows]]
    if not len(rows):
        return AgainstExpected(0, math.nan, math.nan, math.nan, math.nan)
    if review.goes_by_places:
        return _averages(review, rows)
    return _counts(review, rows)


def _averages(review: OutcomeReview, rows: Ints) -> AgainstExpected:
    """A few rows' own spread may be small by luck, so that of all the rows is the least that is assumed."""
    errors = review.real_places - review.expected_places
    deviation = max(float(errors[review.is_judged].std()), float(errors[rows].std()))
    reach = Z_95 * deviation / math.sqrt(len(rows))
    if np.count_nonzero(review.is_judged) < 2:
        reach = math.nan
    expected = float(review.expected_places[rows].mean())
    real = float(review.real_places[rows].mean())
    return AgainstExpected(len(rows), expected, real, real - expected - reach, real - expected + reach)


def _counts(review: OutcomeReview, rows: Ints) -> AgainstExpected:
    """Wilson's interval. Chances near certainty claim that luck plays no part, so their own variance is not trusted."""
    expected = float(review.focus_chances[rows].sum())
    real = int(review.has_focus_result[rows].sum())
    low, high = wilson(real / len(rows), len(rows))
    return AgainstExpected(len(rows), expected, real, low * len(rows) - expected, high * len(rows) - expected)


def was_helped(column: Column) -> Flags:
    """Any entry but a no or a zero: a tick, the kind of help, or a number of sessions."""
    if column.kind == "number":
        is_helped: Flags = column.numbers > 0
    else:
        is_no = np.array([_says_no(text) for text in column.cell_texts])[column.cells]
        is_helped = ~is_no & ~says_nothing(column)
    if is_helped.all() or not is_helped.any():
        raise Problem(
            f"{column.name} does not tell those who were helped from the others.",
            "It needs a yes, or the kind of help, for those who had it, and a no or a blank for the rest.",
        )
    return is_helped


def _says_no(text: str) -> bool:
    return truth_of(text) is False or text.strip() == "0" or words("no help").matches(text)


def may_say_who_was_helped(table: Table) -> list[Column]:
    """Those headed as help come first."""
    columns = []
    for column in table.columns:
        if not column.identifies and (column.kind == "number" or column.distinct <= _MOST_KINDS_OF_HELP):
            with suppress(Problem):
                was_helped(column)
                columns.append(column)
    return sorted(columns, key=lambda column: not says_who_was_helped(column.name))


def says_who_was_helped(heading: str) -> bool:
    return words("help").found_in(heading)
