"""Repeating learned steps on a new file, as far as it needs them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.arrays import Flags, Texts
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.basics.wording import counted, spelling_key
from bayesgui.prepare.steps.conditions import in_words, passing
from bayesgui.prepare.steps.definitions import Filter, GroupingStep, LookUp, Spread, Stack, Step, Summarise, Years
from bayesgui.prepare.steps.lineage import columns_read, new_names
from bayesgui.prepare.steps.periods import FewerPeriods
from bayesgui.prepare.steps.result import StepNotice
from bayesgui.prepare.steps.run import StepProblem, run_step
from bayesgui.prepare.steps.sources import Read, sources_of
from bayesgui.prepare.steps.wording import title
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table


@dataclass(frozen=True, eq=False)
class Replay:
    table: Table
    """Every row of the new file; or, when the file itself is summarised, a row for every key in it."""
    notices: tuple[Notice, ...]
    reasons: Texts
    """For each row, why a step left it blank; empty for most."""
    counting: Flags
    """The rows that passed any replayed filter since the last summary."""


def steps_for(learned: Sequence[Step], wanted: Collection[str]) -> tuple[Step, ...]:
    """Only what it takes to make the `wanted` columns: all that a saved model should hold."""
    return _plan(learned, wanted, ())[0]


def sources_needed(table: Table, learned: Sequence[Step], wanted: Collection[str]) -> tuple[Source, ...]:
    return sources_of(_plan(learned, wanted, table.names)[0])


def inputs_needed(table: Table, learned: Sequence[Step], wanted: Collection[str]) -> tuple[str, ...]:
    """The columns that the new file itself must have, whether or not it does."""
    return _plan(learned, wanted, table.names)[1]


def replay_steps(table: Table, learned: Sequence[Step], wanted: Collection[str], read: Read) -> Replay:
    replay = _start(table, ())
    for step in each(_plan(learned, wanted, table.names)[0]):
        try:
            replay = _replayed(replay, step, read)
        except Problem as problem:
            raise _naming_the_step(problem, step) from None
    return replay


def _naming_the_step(problem: Problem, step: Step) -> Problem:
    """Fewer periods is about the file as a whole, and is passed on as it is so that a face can offer the remedy."""
    cause = problem
    while isinstance(cause, StepProblem):
        cause = cause.cause
    if isinstance(cause, FewerPeriods):
        return cause
    return Problem(f"The step '{title(step)}' cannot run. {problem.headline}", problem.advice)


def _plan(
    learned: Sequence[Step], wanted: Collection[str], present: Collection[str], *, in_look_up: bool = False
) -> tuple[tuple[Step, ...], tuple[str, ...]]:
    """Working back from the last step: the steps to run, and the columns that they start from."""
    have = set(map(spelling_key, present))
    needs = {spelling_key(name): name for name in wanted}
    planned: list[Step] = []
    for at, step in reversed(list(enumerate(learned))):
        lacking = {spelling_key(name) for name in new_names(step)} & needs.keys() - have
        if isinstance(step, Years) or _adds_only_other_cohorts(step):
            continue
        if isinstance(step, Filter | Stack):
            if not (step.replayed and _feeds_figures(planned, learned[at:], in_look_up)):
                continue
        elif not lacking:
            continue
        elif isinstance(step, GroupingStep):
            # Summarising leaves the file's own columns behind, so any that were ready-made must be made again.
            lost = have & {spelling_key(name) for one in learned for name in new_names(one)}
            if lost and not _is_already_spread(step, have):
                return _plan(learned, wanted, have - lost, in_look_up=in_look_up)
            if lost:
                continue
        planned.append(_trimmed(step, lacking))
        needs = {key: name for key, name in needs.items() if key not in lacking}
        needs = {spelling_key(name): name for name in columns_read(planned[-1])} | needs
    return tuple(reversed(planned)), tuple(needs.values())


def _feeds_figures(planned: Sequence[Step], remaining: Sequence[Step], in_look_up: bool) -> bool:
    """Whether the summary or the look-up that a filter or stack leads to is going to run."""
    summarised = any(isinstance(step, GroupingStep) for step in remaining)
    return any(isinstance(step, GroupingStep) for step in planned) if summarised else in_look_up


def _adds_only_other_cohorts(step: Step) -> bool:
    return isinstance(step, Stack) and len(step.other_cohorts) == len(step.sources)


def _is_already_spread(step: Step, have: set[str]) -> bool:
    """A wide file that lacks a term's columns is no log: those columns are simply missing."""
    return isinstance(step, Spread) and not have.issuperset(map(spelling_key, step.across))


def _trimmed(step: Step, lacking: set[str]) -> Step:
    if isinstance(step, Summarise):
        return replace(step, summaries=tuple(each for each in step.summaries if spelling_key(each.name) in lacking))
    if isinstance(step, Spread):
        return replace(step, columns=tuple(name for name in step.columns if spelling_key(name) in lacking))
    if isinstance(step, Stack):
        sources = tuple(source for at, source in enumerate(step.sources) if at not in step.other_cohorts)
        return replace(step, sources=sources, other_cohorts=())
    if isinstance(step, LookUp):
        step = replace(step, columns=tuple(pair for pair in step.columns if spelling_key(pair[1]) in lacking))
        return replace(step, steps=_inner_plan(step, ()))
    return step


def _inner_plan(step: LookUp, present: Collection[str]) -> tuple[Step, ...]:
    wanted = [*(name for _, name in step.keys), *(name for name, _ in step.columns)]
    return _plan(step.steps, wanted, present, in_look_up=True)[0]


def _start(table: Table, notices: tuple[Notice, ...]) -> Replay:
    return Replay(table, notices, np.full(len(table), "", dtype=object), np.ones(len(table), dtype=bool))


def _replayed(before: Replay, step: Step, read: Read) -> Replay:
    table = before.table
    if isinstance(step, Filter):
        kept = passing(table, step)
        text = f"Only the {counted(kept.sum(), 'row')} where {in_words(step.conditions, step.match_any)} counted."
        notice = StepNotice.FILTERED.notice(text, columns=columns_read(step))
        return Replay(table, (*before.notices, notice), before.reasons, before.counting & kept)
    if isinstance(step, LookUp):
        step = replace(step, steps=_inner_plan(step, read(step.source).names))
    result = run_step(table, step, read, before.counting)
    after = _start(result.table, (*before.notices, *result.notices))
    if not isinstance(step, GroupingStep):
        after.reasons[: len(table)], after.counting[: len(table)] = before.reasons, before.counting
    for gap in result.gaps:
        after.reasons[gap.rows] += np.where(after.reasons[gap.rows] == "", "", "; ").astype(object) + gap.reason
    if isinstance(step, GroupingStep | Stack):
        return after
    added = [column for column in result.table.columns if table.find(column.name) is None]
    return Replay(table.with_columns(added), after.notices, after.reasons, after.counting)
