"""Running the steps on the training table, and learning what a model needs to repeat them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import msgspec
import numpy as np

from bayesgui.basics.arrays import Flags
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.basics.wording import spelling_key
from bayesgui.prepare.steps.conditions import filter_rows, passing
from bayesgui.prepare.steps.definitions import Filter, Formula, Grouping, LookUp, Rfm, Scorecard, Stack, Step, Summarise
from bayesgui.prepare.steps.formula.calculate import calculate
from bayesgui.prepare.steps.keys import keys_of
from bayesgui.prepare.steps.lineage import Lineage, columns_read, new_names
from bayesgui.prepare.steps.look_up import look_up_columns
from bayesgui.prepare.steps.result import StepResult
from bayesgui.prepare.steps.rfm import rank_payers
from bayesgui.prepare.steps.scorecard import score
from bayesgui.prepare.steps.sources import source_name
from bayesgui.prepare.steps.stack import stack
from bayesgui.prepare.steps.summarise import summarise
from bayesgui.prepare.steps.wording import title
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table

Read: TypeAlias = Callable[[Source], Table]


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
        pairs = zip(self.learned, self.reports, strict=True)
        return tuple(notice for step, report in pairs for notice in prefixed(title(step), report.notices))

    @cached_property
    def made_from(self) -> Mapping[str, frozenset[str]]:
        """Each calculated column, and all the columns of the table that went into it."""
        found = {name: self._named(self._lineage.made_from(name)) for name in self.table.names}
        return {name: inputs for name, inputs in found.items() if inputs}

    def gives_away(self, outcome: str) -> frozenset[str]:
        """The columns that must not be attributes for this outcome."""
        return self._named(self._lineage.gives_away(outcome))

    @property
    def training_only(self) -> frozenset[str]:
        """The columns that say which file a row came from. No new file can have them."""
        return self._named({spelling_key(step.origin) for step in self.learned if isinstance(step, Stack)})

    @cached_property
    def _lineage(self) -> Lineage:
        return Lineage(self.learned)

    def _named(self, keys: set[str]) -> frozenset[str]:
        return frozenset(name for name in self.table.names if spelling_key(name) in keys) if keys else frozenset()


def run_steps(table: Table, steps: Sequence[Step], read: Read, *, in_look_up: bool = False) -> StepsRun:
    learned: list[Step] = []
    reports: list[StepReport] = []
    taken: set[str] = set()
    for at, step in enumerate(each(steps)):
        taken.update(map(spelling_key, table.names))
        try:
            _check_names(step, taken)
            result = run_step(table, step, read)
        except Problem as problem:
            raise StepProblem(step, problem, reports) from None
        if isinstance(step, Filter | Stack):
            keys = next((later.keys for later in steps[at + 1 :] if isinstance(later, Grouping)), ())
            replayed = in_look_up or (bool(keys) and _shapes_figures(table, result, keys))
            result = replace(result, learned=msgspec.structs.replace(step, replayed=replayed))
        learned.append(result.learned)
        reports.append(StepReport(len(table), len(result.table), result.notices))
        table = result.table
    return StepsRun(table, tuple(learned), tuple(reports))


def run_step(table: Table, step: Step, read: Read, counting: Flags | None = None) -> StepResult:
    match step:
        case LookUp():
            return _look_up(table, step, read)
        case Stack():
            return _stack(table, step, read)
        case Summarise():
            return summarise(table, step, counting)
        case Filter():
            return filter_rows(table, step)
        case Formula():
            return calculate(table, step)
        case Scorecard():
            return score(table, step)
        case Rfm():
            return rank_payers(table, step, counting)


def prefixed(prefix: str, notices: Sequence[Notice]) -> list[Notice]:
    """Without their overrules, which would change how the main table is read."""
    return [Notice(f"{prefix}: {notice.text}", urgent=notice.urgent) for notice in notices]


def _look_up(table: Table, step: LookUp, read: Read) -> StepResult:
    other = read(step.source)
    inner = run_steps(other, step.steps, read, in_look_up=True)
    result = look_up_columns(table, msgspec.structs.replace(step, steps=inner.learned), inner.table)
    used = [*(name for _, name in step.keys), *(name for name, _ in step.columns)]
    used += [name for inner_step in step.steps for name in columns_read(inner_step)]
    return replace(result, notices=(*result.notices, *inner.notices, *_reader_notices(step.source, other, used)))


def _stack(table: Table, step: Stack, read: Read) -> StepResult:
    others = [read(source) for source in step.sources]
    result, pairs = stack(table, step, others), zip(step.sources, others, strict=True)
    decided = [notice for source, other in pairs for notice in _reader_notices(source, other, other.names)]
    return replace(result, notices=(*result.notices, *decided))


def _reader_notices(source: Source, table: Table, used: Iterable[str]) -> list[Notice]:
    """What the reader decided about another table, except where that only concerns labels or unused columns."""
    found = (table.find(name) for name in used)
    names = [column.name for column in found if column is not None and not column.identifies]
    kept = [
        notice
        for notice in table.notices
        if not notice.text.startswith(table.names) or any(name in notice.text for name in names)
    ]
    return prefixed(source_name(source), kept)


def _check_names(step: Step, taken: set[str]) -> None:
    """A name is never used twice, even once summarised away: a new file's raw column would pass for the made one."""
    for name in new_names(step):
        if not spelling_key(name):
            raise Problem("A new column has no name.", "Give it one.")
        if spelling_key(name) in taken:
            raise Problem(f"There is already a column called '{name}'.", "Give the new column another name.")
        taken.add(spelling_key(name))


def _shapes_figures(before: Table, result: StepResult, later_keys: Sequence[str]) -> bool:
    """Choosing whole keys only picks who is trained on. Choosing among a key's rows changes what its figures mean."""
    if isinstance(result.learned, Filter):
        return _parts_a_key(before, later_keys, passing(before, result.learned))
    return _parts_a_key(result.table, later_keys, np.arange(len(result.table)) >= len(before))


def _parts_a_key(table: Table, names: Sequence[str], rows: Flags) -> bool:
    if any(table.find(name) is None for name in names):
        return True
    keys = keys_of([table[name] for name in names])
    return bool(np.any((keys.among(rows).sizes > 0) & (keys.among(~rows).sizes > 0)))
