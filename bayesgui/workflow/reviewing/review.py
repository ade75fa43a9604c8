"""Each outcome's predictions, as they were exported, beside the real results. Nothing is predicted again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import BLANK, Flags
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table
from bayesgui.workflow.model import Model
from bayesgui.workflow.outcome_notices import across_outcomes
from bayesgui.workflow.predicting.issued import read_issued
from bayesgui.workflow.predicting.match_choices import Answer
from bayesgui.workflow.reviewing.outcome_review import OutcomeReview
from bayesgui.workflow.reviewing.results import ResultsNotFound, ReviewNotice, real_results
from bayesgui.workflow.studying.table_cache import table_at


@dataclass(frozen=True)
class ReviewRequest:
    export: Source
    results: Source
    answers: Mapping[str, Answer] = field(default_factory=dict)
    """By the model's name for a result: which column holds it, and whether odd values are right."""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """The user's names for the export's added columns."""


@dataclass(frozen=True, eq=False)
class Review:
    request: ReviewRequest
    outcomes: tuple[OutcomeReview, ...]
    not_found: tuple[ResultsNotFound, ...] = ()
    """Among several subjects, those that the results do not plainly have."""

    @property
    def export(self) -> Table:
        return self.outcomes[0].issued.table

    @cached_property
    def needed_help_in_most(self) -> Flags:
        """The rows that needed help in more than half of their subjects that can be judged."""
        judged = [one for one in self.outcomes if one.needed_help is not None]
        needing = np.zeros(len(self.export))
        taking = np.zeros(len(self.export))
        for one in judged:
            needing[one.caught | one.missed] += 1
            taking[one.has_result] += 1
        return needing > taking / 2

    @cached_property
    def table(self) -> Table:
        """The export's own columns, and beside them those that only the results have, such as who was helped."""
        first = self.outcomes[0]
        added = {name for one in self.outcomes for name in one.issued.added_names}
        read = {heading for one in self.outcomes for heading in one.results.headings.values()}
        own = [column for column in self.export.columns if column.name not in added]
        filled = {column.name for column in own if not column.blank.all()}
        later = [column for column in first.results.file.columns if column.name not in read | filled | added]
        table = Table(name=self.export.name, columns=tuple(own), row_numbers=self.export.row_numbers)
        return table.with_columns(column.take(first.results.match.rows) for column in later)

    @property
    def notices(self) -> tuple[Notice, ...]:
        of_outcomes = across_outcomes({one.outcome.name: one.notices for one in self.outcomes})
        return (*self._left_out(), *of_outcomes, *self.notices_of_rows)

    @property
    def notices_of_rows(self) -> tuple[Notice, ...]:
        """Those that hold whatever the subject."""
        return tuple(self._not_on_the_export())

    def _left_out(self) -> Iterator[Notice]:
        if self.not_found:
            names = tuple(problem.name for problem in self.not_found)
            text = f"No column of {self.outcomes[0].results.file.name} plainly holds {listed(names, 'or')}."
            yield Notice(text, urgent=True, kind=ReviewNotice.NO_SUCH_SUBJECT, columns=names)

    def _not_on_the_export(self) -> Iterator[Notice]:
        results = self.outcomes[0].results
        rows = tuple(np.delete(results.file.row_numbers, results.match.rows[results.match.rows != BLANK]).tolist())
        if rows:
            shown = listed(map(str, rows), most=5)
            text = f"These rows of {results.file.name} match none in {self.export.name}: {shown}."
            yield Notice(text, kind=ReviewNotice.NOT_ON_THE_EXPORT, rows=rows)


def review_of(models: Sequence[Model], request: ReviewRequest) -> Review:
    results = table_at(request.results)
    outcomes = []
    not_found = []
    for model in progress.each(list(models)):
        issued = read_issued(request.export, model.outcome, request.renamed)
        try:
            real = real_results(model.preparation, issued.table, results, request.answers)
        except ResultsNotFound as problem:
            not_found.append(problem)
            continue
        outcomes.append(OutcomeReview(model, issued, real))
    _require_a_column_each(outcomes, results, request)
    judged = tuple(one for one in outcomes if one.is_judged.any())
    if not outcomes:
        raise not_found[0]
    if not judged:
        raise Problem(
            f"{results.name} gives no result for any row that was predicted.",
            f"Choose the file that has the real {listed((model.outcome.name for model in models), 'or')}.",
        )
    not_found += [ResultsNotFound(one.outcome.name, results) for one in outcomes if one not in judged]
    return Review(request, judged, tuple(not_found))


def _require_a_column_each(outcomes: Sequence[OutcomeReview], results: Table, request: ReviewRequest) -> None:
    """One column of grades that names no subject would otherwise be taken for every subject's."""
    taken: dict[str, str] = {}
    for one in outcomes:
        for name, heading in one.results.headings.items():
            if taken.setdefault(heading, name) != name and name not in request.answers:
                raise ResultsNotFound(name, results)
