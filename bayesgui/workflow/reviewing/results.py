"""Finding a model's outcome in a file of real results, which is seldom headed as the training table was."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import auto

import numpy as np

from bayesgui.basics.arrays import BLANK, Ints
from bayesgui.basics.languages import word_key, words
from bayesgui.basics.notice import Notice, NoticeKind
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.outcomes.subjects import says_nothing
from bayesgui.prepare.steps import Formula, LookUp, Scorecard, Step, inputs_needed, replay_steps
from bayesgui.prepare.vocabulary import is_forecast, is_target
from bayesgui.tables.build import table_of
from bayesgui.tables.cells.topics import subject_of, time_of, without_subject
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.workflow.model import Preparation
from bayesgui.workflow.predicting.column_match import Status, checked
from bayesgui.workflow.predicting.issued import RowMatch, match_rows
from bayesgui.workflow.predicting.match_choices import Answer
from bayesgui.workflow.reviewing.reshaping import no_other_table, reshaped

_NO_COLUMNS = table_of("", ())
_ON_ANOTHER_SCALE = (Status.OTHER_SCALE, Status.UNKNOWN_VALUES)


class ReviewNotice(NoticeKind):
    OTHER_HEADING = auto()
    UNKNOWN_RESULTS = auto()
    NO_RESULT = auto()
    NOT_ON_THE_EXPORT = auto()
    NO_SUCH_SUBJECT = auto()


class ResultsNotFound(Problem):
    """The user has to say which column holds them."""

    def __init__(self, name: str, results: Table) -> None:
        self.name = name
        self.candidates = columns_to_choose_from(results)
        super().__init__(
            f"It is not clear which column of {results.name} holds {name}.",
            f"Its columns are {listed(self.candidates, most=12)}.",
        )


class ResultsInDoubt(Problem):
    """They may be on another scale than the model's, or the year may only have been unusual."""

    def __init__(self, name: str, remark: str) -> None:
        self.name = name
        super().__init__(remark, "Results on another scale cannot be set against the predictions.")


@dataclass(frozen=True, eq=False)
class RealResults:
    table: Table
    """The outcome's columns under the model's names, with a row for each row of the export."""
    file: Table
    """The results as they were read, or as the model's steps reshaped them."""
    match: RowMatch
    headings: Mapping[str, str]
    """For each column that was read from the `file`: the model's name for it, and its own."""
    notices: tuple[Notice, ...]


def real_results(preparation: Preparation, export: Table, results: Table, answers: Mapping[str, Answer]) -> RealResults:
    parts = preparation.outcome.parts
    part_names = [part.name for part in parts]
    formulas = _formulas(preparation.steps)
    results = reshaped(results, preparation.steps, inputs_needed(results, formulas, part_names), export)
    match = match_rows(export, results)
    given = [name for name in part_names if answers.get(name, Answer()).column or results.find(name) is not None]
    to_calculate = [name for name in part_names if name not in given]
    needed = [*given, *inputs_needed(_NO_COLUMNS, formulas, to_calculate)]
    headings = _headings(preparation, needed, export, results, answers)
    columns = [_column_for(name, headings, export, results, match.rows) for name in needed]
    table = replay_steps(replace(export, columns=tuple(columns)), formulas, part_names, no_other_table).table
    for part in parts:
        _require_its_scale(part, table[part.name], answers.get(part.name, Answer()))
    notices = (*match.notices, *_other_headings(headings, results, answers))
    return RealResults(table, results, match, headings, notices)


def columns_to_choose_from(results: Table) -> tuple[str, ...]:
    return tuple(column.name for column in results.columns if not column.is_id)


def calculated_from(preparation: Preparation) -> tuple[str, ...]:
    """The columns that the outcome is, or that formulas make it from."""
    names = [part.name for part in preparation.outcome.parts]
    return inputs_needed(_NO_COLUMNS, _formulas(preparation.steps), names)


def _formulas(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if isinstance(step, Formula | Scorecard)]


def _headings(
    preparation: Preparation, needed: Sequence[str], export: Table, results: Table, answers: Mapping[str, Answer]
) -> dict[str, str]:
    """A calculated outcome may also rest on something known beforehand, such as a target. The export has that."""
    headings = {}
    for name in needed:
        chosen = answers.get(name, Answer()).column
        found = results[chosen] if chosen else _by_name(preparation.steps, name, results)
        is_in_export = len(needed) > 1 and export.find(name) is not None and not export[name].blank.all()
        if found is None and not is_in_export:
            found = _likeliest(preparation, name, export, results)
        if found is not None:
            headings[name] = found.name
    if not headings:
        raise ResultsNotFound(needed[0], results)
    return headings


def _by_name(steps: Sequence[Step], name: str, results: Table) -> Column | None:
    """Its own, or the one that it had in the file that it was looked up in."""
    look_ups = [step for step in steps if isinstance(step, LookUp)]
    names = [name, *(there for step in look_ups for there, here in step.columns if here == name)]
    return next((results[one] for one in names if results.find(one) is not None), None)


def _likeliest(preparation: Preparation, name: str, export: Table, results: Table) -> Column:
    """The one new column that names the same subject, or else the only one there is. Any doubt is the user's."""
    new = [column for column in results.columns if export.find(column.name) is None or export[column.name].blank.all()]
    candidates = [column for column in new if _may_hold(column, name)]
    same_subject = [column for column in candidates if _names_the_same_subject(column.name, name)]
    if same_subject:
        candidates = same_subject
    elif any(subject_of(column.name) for column in candidates):
        candidates = []  # In a file of subjects, any other heading may be one that no list knows.
    for part in preparation.outcome.parts:
        if part.name == name and len(same_subject) != 1:
            candidates = [column for column in candidates if _is_on_its_scale(part, column)]
    if len(candidates) != 1:
        raise ResultsNotFound(name, results)
    return candidates[0]


def _may_hold(column: Column, name: str) -> bool:
    if column.identifies or column.kind not in ("number", "category") or says_nothing(column).all():
        return False
    time = time_of(words("final").without(column.name))
    if time and time != time_of(name):
        return False
    return not (is_target(column.name) or is_forecast(column.name) or words("help").found_in(column.name))


def _names_the_same_subject(heading: str, name: str) -> bool:
    """`English Language` is not `English Literature`. And no list holds every subject: `Textiles GCSE`."""
    heading_words = set(word_key(heading).split())
    name_words = set(word_key(name).split())
    if heading_words <= name_words or name_words <= heading_words:
        return subject_of(heading) == subject_of(name)
    if not subject_of(name) or subject_of(heading) != subject_of(name):
        return False
    return all(words("result", "result qualifier", "mark", "final").covers(rest) for rest in _rests(heading, name))


def _rests(*headings: str) -> list[str]:
    return [rest for rest in map(without_subject, headings) if rest]


def _is_on_its_scale(part: Coding, column: Column) -> bool:
    return checked(part, column, Answer()).status not in _ON_ANOTHER_SCALE


def _column_for(name: str, headings: Mapping[str, str], export: Table, results: Table, rows: Ints) -> Column:
    if name in headings:
        return replace(results[headings[name]].take(rows), name=name)
    has_result = rows != BLANK
    return replace(export[name].take(np.where(has_result, np.arange(len(rows)), BLANK)), name=name)


def _require_its_scale(part: Coding, column: Column, answer: Answer) -> None:
    match = checked(part, column, Answer())
    if match.status in _ON_ANOTHER_SCALE and not answer.accepted:
        raise ResultsInDoubt(part.name, match.remark)


def _other_headings(headings: Mapping[str, str], results: Table, answers: Mapping[str, Answer]) -> Iterator[Notice]:
    for name, heading in headings.items():
        if results.find(name) is None and not answers.get(name, Answer()).column:
            text = f"{name} was read from the column '{heading}' of {results.name}."
            is_a_guess = not _names_the_same_subject(heading, name)
            yield Notice(text, urgent=is_a_guess, kind=ReviewNotice.OTHER_HEADING, columns=(heading,))
