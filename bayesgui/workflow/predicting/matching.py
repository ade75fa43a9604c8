"""Fit a new table to a model's columns. Testing on a file, predicting a file and the one-case form all come here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import BLANK, Flags, Ints, Texts
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.examples import Examples
from bayesgui.prepare.missing.learning import ready_to_predict
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.outcomes.subjects import has_any
from bayesgui.prepare.steps import Replay, inputs_needed, sources_needed
from bayesgui.tables.table import Table
from bayesgui.workflow.model import Preparation
from bayesgui.workflow.predicting.column_match import ColumnMatch, MatchNotice, Status, checked
from bayesgui.workflow.predicting.match_choices import Answer, MatchChoices, own_sources, source_label
from bayesgui.workflow.predicting.matched import Matched, Takers
from bayesgui.workflow.predicting.matcher import Matcher
from bayesgui.workflow.predicting.old_durations import refuse_durations_read_otherwise


def match(
    preparation: Preparation, table: Table, choices: MatchChoices | None = None, needed: Sequence[str] | None = None
) -> Matched:
    """Without `choices`, steps read the files that they read in training. By default every attribute is needed."""
    choices = choices or MatchChoices(sources=own_sources(preparation.steps))
    codings = {coding.name: coding for coding in preparation.codings}
    if needed is None:
        needed = list(codings)
    wanted = [name for name in needed if not choices.of(name).without]

    matcher = Matcher(preparation, table, choices)
    inputs = inputs_needed(matcher.renamed, preparation.steps, wanted)
    read_by_steps = [matcher.step_input(name) for name in inputs if name not in needed]
    prepared = _of_takers(_after_steps(matcher, wanted), preparation.outcome, choices)
    source_labels = map(source_label, sources_needed(matcher.renamed, preparation.steps, wanted))
    sources = {label: matcher.tables_read.get(label) for label in source_labels}

    if preparation.release_1_durations:
        refuse_durations_read_otherwise(map(matcher.renamed.find, inputs))
        for looked_up in filter(None, sources.values()):
            refuse_durations_read_otherwise(looked_up.columns)

    replay = prepared.replay
    columns = [matcher.attribute(codings[name], replay, name not in inputs) for name in progress.each(needed)]
    stand_ins = [matcher.spare(codings[name], replay) for name in _surrogates_of(needed, codings)]
    spares = tuple(filter(None, stand_ins))

    classes, about_outcome = _classes(preparation.outcome, prepared.with_outcome)
    marks = preparation.outcome.marks(prepared.with_outcome, classes)
    examples = _examples(preparation, [*columns, *spares], classes)
    return Matched(
        table=prepared.shown,
        examples=replace(examples, marks=marks),
        columns=(*read_by_steps, *columns),
        sources=sources,
        step_problem=prepared.problem,
        gaps=prepared.gaps,
        other_notices=(*_about_sources(sources), *prepared.notices, *about_outcome),
        takers=prepared.takers,
        spares=spares,
    )


@dataclass(frozen=True, eq=False)
class _AfterSteps:
    """The rows to predict, as far as the model's steps could prepare them."""

    shown: Table
    with_outcome: Table
    """Under the model's names, with the outcome if the file can give it."""
    replay: Replay | None = None
    problem: Problem | None = None
    takers: Takers | None = None

    @property
    def gaps(self) -> Texts | None:
        return self.replay.reasons if self.replay else None

    @property
    def notices(self) -> Sequence[Notice]:
        return self.replay.notices if self.replay else ()


def _after_steps(matcher: Matcher, wanted: Sequence[str]) -> _AfterSteps:
    try:
        replay = matcher.replayed(wanted)
    except Problem as problem:
        return _AfterSteps(matcher.table, matcher.renamed, problem=problem)
    if replay is None:
        return _AfterSteps(matcher.table, matcher.renamed)
    with_outcome = matcher.with_outcome(replay, wanted)
    if len(with_outcome.table) != len(replay.table):
        replay = with_outcome  # The outcome belongs to a summary of the rows, and so then does the prediction.
    return _AfterSteps(matcher.shown(replay), with_outcome.table, replay)


def _of_takers(everyone: _AfterSteps, outcome: Outcome, choices: MatchChoices) -> _AfterSteps:
    if everyone.replay is None:
        return everyone
    takes = _takes_the_subject(outcome, everyone.with_outcome, choices)
    if takes.all() or not takes.any():
        return everyone
    return _AfterSteps(
        shown=everyone.shown.take(takes),
        with_outcome=everyone.with_outcome.take(takes),
        replay=_only(everyone.replay, takes),
        takers=Takers(everyone.shown, np.flatnonzero(takes)),
    )


def _takes_the_subject(outcome: Outcome, table: Table, choices: MatchChoices) -> Flags:
    """Everyone, unless the table has some of the subject's own columns to tell by. A result settles it too."""
    found = [table.find(name) for name in outcome.own_columns if not choices.of(name).without]
    own = [column for column in found if column is not None]
    if not own:
        return np.ones(len(table), dtype=bool)
    result = table.find(outcome.name)
    if result is not None:
        own.append(result)
    return has_any(own)


def _only(replay: Replay, rows: Flags) -> Replay:
    """Rows are left out after the steps, so that a rank or a class average still takes in everyone."""
    return replace(replay, table=replay.table.take(rows), reasons=replay.reasons[rows], counting=replay.counting[rows])


def _surrogates_of(needed: Sequence[str], codings: Mapping[str, Coding]) -> list[str]:
    """Those that are not needed themselves."""
    names = (surrogate.name for name in needed for surrogate in codings[name].attribute.surrogates)
    return [name for name in dict.fromkeys(names) if name not in needed]


def _about_sources(sources: dict[str, Table | None]) -> Iterator[Notice]:
    for label, table in sources.items():
        if table is not None:
            where = f"{table.sheet} in {table.name}" if len(table.sheets) > 1 else table.name
            if label.endswith(where):
                text = f"The model's steps read {where}."
            else:
                text = f"The model's steps read {where} in place of {label}."
            yield Notice(text, kind=MatchNotice.SOURCE_READ)


def _classes(outcome: Outcome, table: Table) -> tuple[Ints, list[Notice]]:
    """Results on another scale would fall into the wrong bands, and give a false score."""
    for part in outcome.parts:
        column = table.find(part.name)
        if column is None:
            return np.full(len(table), BLANK), []
        match = checked(part, column, Answer())
        if match.status in (Status.OTHER_SCALE, Status.UNKNOWN_VALUES):
            text = f"{match.remark} The model is not scored against it."
            return np.full(len(table), BLANK), [Notice(text, kind=MatchNotice.NOT_SCORED, columns=(part.name,))]
    return outcome.codes(table), []


def _examples(preparation: Preparation, columns: Sequence[ColumnMatch], classes: Ints) -> Examples:
    """Blank in each attribute that is not needed or not there."""
    blank = preparation.blank_examples(len(classes))
    levels = list(blank.levels)
    coded = {column.name: column.coded for column in columns}
    gaps = {column.name: column.gaps for column in columns if column.gaps}
    for at, attribute in enumerate(blank.attributes):
        found = coded.get(attribute.name)
        if found:
            blank.ranks[at] = found.ranks
            levels[at] = found.levels
    examples = replace(blank, levels=tuple(levels), outcome=classes, gaps=gaps)
    return ready_to_predict(examples, preparation.attributes)
