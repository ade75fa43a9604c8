"""One outcome's exported predictions, judged row by row against the real results."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, look_up
from bayesgui.basics.notice import Notice
from bayesgui.basics.wording import listed
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.outcomes.scale import GradeScale
from bayesgui.prepare.outcomes.subjects import says_nothing
from bayesgui.prepare.vocabulary import is_no_grade
from bayesgui.stats.scores import TIE
from bayesgui.tables.cells.blanks import says_no_mark
from bayesgui.tables.column import Column
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.issued import IssuedList
from bayesgui.workflow.reviewing.results import RealResults, ReviewNotice

UNLIKELY = 0.2
"""A result that had less chance than this is a surprise."""
_TIMES_THE_MEAN_ERROR = 2


@dataclass(frozen=True, eq=False)
class OutcomeReview:
    """Arrays go by the rows of the export."""

    model: Model
    issued: IssuedList
    results: RealResults

    @property
    def outcome(self) -> Outcome:
        return self.model.outcome

    @cached_property
    def actual(self) -> Ints:
        """Each row's real class, or BLANK."""
        return np.where(self.results.match.rows == BLANK, BLANK, self.outcome.codes(self.results.table))

    @cached_property
    def real_places(self) -> Floats:
        """On the outcome's scale. A grade that no training row had has a place, but an X for absence has none."""
        scale = self.outcome.scale
        column = self._result_column
        if scale is None:
            return np.full(len(self.actual), np.nan)
        if not isinstance(scale, GradeScale):
            return self.outcome.parts[0].typed(column).numbers
        of_class = look_up(np.where(scale.is_grade, scale.places, np.nan), self.actual, np.nan)
        if not scale.is_numbered or self.outcome.usual_marks:
            return of_class
        written = np.array([scale.level_of(text) for text in column.cell_texts])[column.cells]
        return np.where(self.actual == BLANK, written, of_class)

    @cached_property
    def has_result(self) -> Flags:
        if self.goes_by_places:
            return ~np.isnan(self.real_places)
        return np.not_equal(self.actual, BLANK)

    @cached_property
    def has_prediction(self) -> Flags:
        if self.issued.chances is None:
            return ~np.isnan(self.expected_places)
        return ~np.isnan(self.focus_chances)

    @cached_property
    def is_judged(self) -> Flags:
        return self.has_result & self.has_prediction

    @cached_property
    def lacks_result(self) -> Flags:
        """One who never took the subject is not waiting for a result in it."""
        if self.outcome.own_columns:
            return self.has_prediction & ~self.has_result
        return ~self.has_result

    @property
    def goes_by_places(self) -> bool:
        """Otherwise by the chance of the result to catch."""
        return self.outcome.is_finely_graded or (self.outcome.scale is not None and not self.outcome.catch)

    @cached_property
    def expected_places(self) -> Floats:
        """An expected grade is exported rounded, but its chances give it exactly."""
        if self.issued.chances is not None:
            return self.issued.chances @ self.outcome.places
        assert self.issued.expected is not None
        return self.issued.expected

    @cached_property
    def shown_places(self) -> Floats:
        """What staff were told to expect."""
        if self.issued.expected is not None:
            return self.issued.expected
        assert self.outcome.scale
        return np.where(self.has_prediction, self.outcome.scale.nearest(self.expected_places), np.nan)

    @cached_property
    def errors(self) -> Floats:
        """From the expected result as it was shown to the real one."""
        return self.real_places - self.shown_places

    @cached_property
    def predicted(self) -> Ints:
        """Not for a mark."""
        assert self.issued.chances is not None
        return np.where(self.has_prediction, self.outcome.predicted(np.nan_to_num(self.issued.chances)), BLANK)

    @cached_property
    def is_right(self) -> Flags:
        result: Flags = self.is_judged & (self.predicted == self.actual)
        return result

    @cached_property
    def focus_chances(self) -> Floats:
        assert self.issued.chances is not None
        return self.issued.chances @ self.outcome.in_focus

    @cached_property
    def has_focus_result(self) -> Flags:
        return np.isin(self.actual, self.outcome.focus)

    @cached_property
    def in_range(self) -> Flags | None:
        if self.issued.likely is None:
            return None
        low, high = self.issued.likely
        return (low - TIE <= self.real_places) & (self.real_places <= high + TIE)

    @property
    def goes_by_targets(self) -> bool:
        """The support list was drawn up by the chance of missing a target."""
        return self.issued.target_gaps is not None and self.outcome.scale is not None

    @cached_property
    def needed_help(self) -> Flags | None:
        """The rows that really missed their target, or else had the result to catch. None with neither to go by."""
        if self.goes_by_targets:
            return self.real_gaps < -TIE
        if self.outcome.catch:
            return self.has_result & np.isin(self.actual, self.outcome.catch)
        return None

    @property
    def judges_a_list(self) -> bool:
        """Among many grades the lowest is one like any other, unless a list was drawn up to catch it."""
        if self.needed_help is None:
            return False
        return self.goes_by_targets or self.issued.listed is not None or not self.goes_by_places

    @cached_property
    def flagged(self) -> Flags:
        """The support list. Without one, the rows that were predicted to need help."""
        if self.issued.listed is not None:
            return self.issued.listed
        if self.goes_by_targets:
            assert self.issued.target_gaps is not None
            return self.issued.target_gaps < -TIE
        if self.outcome.catch:
            return np.isin(self.predicted, self.outcome.catch)
        return np.zeros(len(self.actual), dtype=bool)

    @cached_property
    def caught(self) -> Flags:
        return self._needing_help & self.flagged

    @cached_property
    def missed(self) -> Flags:
        return self._needing_help & ~self.flagged

    @cached_property
    def false_alarms(self) -> Flags:
        can_tell = ~np.isnan(self.real_gaps) if self.goes_by_targets else self.has_result
        return self.flagged & can_tell & ~self._needing_help

    @cached_property
    def surprise(self) -> Floats:
        """How far each row did better than expected, or below zero worse: in places, or in chance."""
        if not self.goes_by_places:
            return np.where(self.is_judged, self.focus_chances - self.has_focus_result, np.nan)
        if self.outcome.high_is_worse:
            return -self.errors
        return self.errors

    @cached_property
    def surprises(self) -> Ints:
        """The rows that did much worse than expected, the worst first, and then those that did much better."""
        size = np.abs(self.surprise)
        if self.goes_by_places:
            is_far = size > _TIMES_THE_MEAN_ERROR * np.nanmean(size)
            if self.in_range is not None:
                is_far &= ~self.in_range
        else:
            is_far = size > 1 - UNLIKELY
        rows = np.flatnonzero(is_far)
        return rows[np.lexsort((-size[rows], self.surprise[rows] > 0))]

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (*self.results.notices, *self._unknown_results(), *self._listed_without_result())

    @property
    def _result_column(self) -> Column:
        return self.results.table[self.outcome.parts[0].name]

    @cached_property
    def _needing_help(self) -> Flags:
        if self.needed_help is None:
            return np.zeros(len(self.actual), dtype=bool)
        return self.needed_help

    @cached_property
    def real_gaps(self) -> Floats:
        """From the target to the real result. Against a target, 4- and 4+ are both 4."""
        scale = self.outcome.scale
        assert self.issued.target_gaps is not None
        rise = self.errors
        if isinstance(scale, GradeScale):
            real_levels = np.where(self.actual == BLANK, self.real_places, scale.levels[self.actual])
            rise = real_levels - scale.levels[scale.codes(self.shown_places)]
        if self.outcome.high_is_worse:
            rise = -rise
        return np.where(self.has_result, self.issued.target_gaps + rise, np.nan)

    def _unknown_results(self) -> Iterator[Notice]:
        column = self._result_column
        is_no_result = np.array([says_no_mark(text) or is_no_grade(text) for text in column.cell_texts])[column.cells]
        is_unknown = ~self.has_result & ~is_no_result & ~says_nothing(column)
        if is_unknown.any():
            texts = listed((f"'{text}'" for text in dict.fromkeys(column.texts[is_unknown])), "or", most=4)
            text = f"Rows whose {column.name} is {texts} are left out, because the model knows no such result."
            rows = tuple(self.issued.table.row_numbers[is_unknown].tolist())
            yield Notice(text, urgent=True, kind=ReviewNotice.UNKNOWN_RESULTS, columns=(column.name,), rows=rows)

    def _listed_without_result(self) -> Iterator[Notice]:
        """Pupils who leave are seldom a fair sample, so the scores may be kinder than the truth."""
        rows = tuple(self.issued.table.row_numbers[self.lacks_result & self.flagged].tolist())
        if rows and self.judges_a_list:
            shown = listed(map(str, rows), most=5)
            text = f"These rows of {self.issued.table.name} were flagged for help, but have no result: {shown}."
            yield Notice(text, kind=ReviewNotice.NO_RESULT, rows=rows)
