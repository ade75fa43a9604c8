"""Running the steps on the training table, and learning what a model needs to repeat them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec
import numpy as np

from bayesgui.basics.arrays import BLANK, Flags
from bayesgui.basics.notice import Notice, about_source, by_cause
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.basics.wording import spelling_key
from bayesgui.prepare.steps.cohorts import with_other_cohorts
from bayesgui.prepare.steps.conditions import filter_rows, passing
from bayesgui.prepare.steps.definitions import (
    Filter,
    Formula,
    GroupingStep,
    LookUp,
    Rfm,
    Scorecard,
    Spread,
    Stack,
    Step,
    Summarise,
    Years,
)
from bayesgui.prepare.steps.formula.calculate import calculate
from bayesgui.prepare.steps.keys import keys_of
from bayesgui.prepare.steps.lineage import Lineage, columns_read, new_names, origin_columns
from bayesgui.prepare.steps.result import StepResult
from bayesgui.prepare.steps.scorecard import score
from bayesgui.prepare.steps.sources import Read, source_name, with_sources
from bayesgui.prepare.steps.wording import title
from bayesgui.tables.cells.topics import subject_of, without_subject
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table


@dataclass(frozen=True)
class StepReport:
    rows_before: int
    rows_after: int
    notices: tuple[Notice, ...]


class StepProblem(Problem):
    def __init__(self, step: Step, cause: Problem, reports: Sequence[StepReport]) -> None:
        super().__init__(f"Step {len(reports) + 1} ({title(step)}) cannot run. {cause.headline}", cause.advice)
        self.cause = cause
        self.reports = tuple(reports)
        """Of the steps before it."""


@dataclass(frozen=True, eq=False)
class StepsRun:
    table: Table
    learned: tuple[Step, ...]
    reports: tuple[StepReport, ...]

    @property
    def notices(self) -> tuple[Notice, ...]:
        return tuple(by_cause(notice for report in self.reports for notice in report.notices))

    @cached_property
    def made_from(self) -> Mapping[str, frozenset[str]]:
        """Each calculated column, and all the columns of the table that went into it."""
        found = {name: self._named(self._lineage.made_from(name)) for name in self.table.names}
        return {name: inputs for name, inputs in found.items() if inputs}

    def gives_away(self, outcome: str) -> frozenset[str]:
        """The columns that must not be attributes for this outcome."""
        return self._named(self._lineage.gives_away(outcome))

    def known_with(self, outcome: str) -> frozenset[str]:
        """The other subjects in a file of results that the outcome comes from. They will not be known any sooner."""
        origins = {spelling_key(outcome), *self._lineage.made_from(outcome)}
        found: set[str] = set()
        for step in self.learned:
            names = [name for name in new_names(step) if name not in self.training_only]
            is_its_file = isinstance(step, LookUp) and not origins.isdisjoint(map(spelling_key, names))
            if is_its_file and _are_mostly_subjects(names):
                found.update(map(spelling_key, names))
        return self._named(found - {spelling_key(outcome)})

    @cached_property
    def training_only(self) -> frozenset[str]:
        """The columns that say which file or year a row came from, or are made from those. No new file has them."""
        origins = set(map(spelling_key, origin_columns(self.learned)))
        derived = {name for name, inputs in self.made_from.items() if origins & set(map(spelling_key, inputs))}
        return self._named(origins) | derived

    @cached_property
    def _lineage(self) -> Lineage:
        return Lineage(self.learned)

    def _named(self, keys: set[str]) -> frozenset[str]:
        return frozenset(name for name in self.table.names if spelling_key(name) in keys)


def _are_mostly_subjects(names: Sequence[str]) -> bool:
    """One measure at one time, in several subjects. A few may be subjects that no list of words has."""
    named = [name for name in names if subject_of(name)]
    if len(named) < 2 or len(named) <= len(names) / 2:
        return False
    return len({frozenset(without_subject(name).split()) for name in named}) == 1


def run_steps(sheet: Table, steps: Sequence[Step], read: Read, *, in_look_up: bool = False) -> StepsRun:
    table = sheet
    learned: list[Step] = []
    reports: list[StepReport] = []
    taken: set[str] = set()
    for at, step in enumerate(each(steps)):
        taken.update(map(spelling_key, table.names))
        try:
            _check_names(step, taken)
            result = _add_years(table, step, learned, read) if isinstance(step, Years) else run_step(table, step, read)
            _check_names(result.learned, taken)  # A spread's names are known only now.
        except Problem as problem:
            raise StepProblem(step, problem, reports) from None
        step = result.learned
        if isinstance(step, Filter | Stack):
            replayed = in_look_up or _shapes_figures(table, result, steps[at + 1 :])
            step = msgspec.structs.replace(step, replayed=replayed)
        if isinstance(step, LookUp) and any(isinstance(before, Stack) and not before.replayed for before in learned):
            step = with_other_cohorts(step, sheet, read)
        learned.append(step)
        reports.append(StepReport(len(table), len(result.table), result.notices))
        table = result.table
    return StepsRun(table, tuple(learned), tuple(reports))


def run_step(table: Table, step: Step, read: Read, counting: Flags | None = None) -> StepResult:
    """The steps that need pandas are imported on first use, since most tables have no steps."""
    match step:
        case LookUp():
            return _look_up(table, step, read)
        case Stack():
            return _stack(table, step, read)
        case Spread():
            from bayesgui.prepare.steps.spread import spread

            return spread(table, step, counting)
        case Summarise():
            from bayesgui.prepare.steps.summarise import summarise

            return summarise(table, step, counting)
        case Rfm():
            from bayesgui.prepare.steps.rfm import rank_payers

            return rank_payers(table, step, counting)
        case Filter():
            return filter_rows(table, step)
        case Formula():
            return calculate(table, step)
        case Scorecard():
            return score(table, step)
        case Years():
            raise Problem("Other years can be added only to a project's own table.", "Remove this step.")


def _look_up(table: Table, step: LookUp, read: Read) -> StepResult:
    from bayesgui.prepare.steps.look_up import look_up_columns

    if not step.keys or not step.columns:
        raise Problem("It needs a column to match on and a column to bring in.", "Choose at least one of each.")
    other = read(step.source)
    inner = run_steps(other, step.steps, read, in_look_up=True)
    # A learned spread gives no column for a term that has not come yet, and then neither does the look-up.
    spread_names = {spelling_key(name) for one in step.steps if isinstance(one, Spread) for name in one.columns}
    not_yet = spread_names - set(map(spelling_key, inner.table.names))
    columns = tuple(pair for pair in step.columns if spelling_key(pair[0]) not in not_yet)
    learned = msgspec.structs.replace(step, steps=inner.learned, columns=columns)
    # A model may have been given another file than the one that its step names.
    as_read = Source(other.name, step.source.reading)
    result = look_up_columns(table, msgspec.structs.replace(learned, source=as_read), inner.table)
    used = [name for _, name in step.keys] + [name for name, _ in step.columns]
    used += [name for inner_step in step.steps for name in columns_read(inner_step)]
    inner_notices = about_source(source_name(as_read), inner.notices)
    notices = (*result.notices, *inner_notices, *_reader_notices(as_read, other, used))
    return replace(result, learned=learned, notices=notices)


def _stack(table: Table, step: Stack, read: Read) -> StepResult:
    from bayesgui.prepare.steps.stack import stack

    others = [read(source) for source in step.sources]
    result = stack(table, step, others)
    notices = list(result.notices)
    for source, other in zip(step.sources, others, strict=True):
        notices += _reader_notices(source, other, other.names)
    return replace(result, notices=tuple(notices))


def _add_years(table: Table, step: Years, learned: Sequence[Step], read: Read) -> StepResult:
    """Each year goes through the steps as they were learned on the first, so that a column means one thing."""
    from bayesgui.prepare.steps.stack import stack_tables

    names = [step.first, *(year.name for year in step.others)]
    if len(set(map(spelling_key, names)) - {""}) < len(names) or not step.column:
        raise Problem("Each year needs a name of its own, and so does their column.", "For example, 2025 and 2026.")
    if any(isinstance(earlier, Years) for earlier in learned):
        raise Problem("An earlier step already adds years.", "Add this year to that step.")
    parts = [table]
    notices: list[Notice] = []
    for year in each(step.others):
        try:
            sheet = read(year.source)
            run = run_steps(sheet, with_sources(learned, year.in_place_of), read)
        except Problem as problem:
            raise Problem(f"The files of {year.name} cannot be used. {problem.headline}", problem.advice) from None
        parts.append(run.table)
        notices += _reader_notices(year.source, sheet, sheet.names)
        notices += about_source(source_name(year.source), run.notices)
    stacked, about_stacking = stack_tables(parts, names, step.column)
    return StepResult(stacked, step, (*about_stacking, *notices))


def _reader_notices(source: Source, table: Table, used: Iterable[str]) -> list[Notice]:
    """What the reader decided about another table, except where that only concerns labels or unused columns."""
    found = (table.find(name) for name in used)
    that_matter = {column.name for column in found if column is not None and not column.identifies}
    kept = [notice for notice in table.notices if not notice.columns or that_matter.intersection(notice.columns)]
    return about_source(source_name(source), kept)


def _check_names(step: Step, taken: set[str]) -> None:
    """A name is never used twice, even once summarised away: a new file's raw column would pass for the new one."""
    new: set[str] = set()
    for name in new_names(step):
        key = spelling_key(name)
        if not key:
            raise Problem("A new column has no name.", "Give it one.")
        if key in taken or key in new:
            raise Problem(f"There is already a column called '{name}'.", "Give the new column another name.")
        new.add(key)


def _shapes_figures(before: Table, result: StepResult, later: Sequence[Step]) -> bool:
    """Choosing whole keys only picks who is trained on. Choosing among a key's rows changes what its figures mean."""
    keys = next((step.keys for step in later if isinstance(step, GroupingStep)), ())
    if not keys:
        return False
    if isinstance(result.learned, Filter):
        return _parts_a_key(before, keys, passing(before, result.learned))
    return _parts_a_key(result.table, keys, np.arange(len(result.table)) >= len(before))


def _parts_a_key(table: Table, names: Sequence[str], rows: Flags) -> bool:
    if any(table.find(name) is None for name in names):
        return True
    keys = keys_of([table[name] for name in names]).of_row
    return bool(np.isin(keys[rows & (keys != BLANK)], keys[~rows]).any())
