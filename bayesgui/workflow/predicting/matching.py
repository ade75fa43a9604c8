"""Fit a new table to a model's columns. Testing on a file, predicting a file and the one-case form all come here."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import BLANK, Flags, Ints, Texts
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed, spelling_key
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.examples import Examples
from bayesgui.prepare.missing import ready_to_predict
from bayesgui.prepare.outcome import Outcome
from bayesgui.prepare.steps import Replay, inputs_needed, replay_steps, sources_needed
from bayesgui.prepare.steps.lineage import new_names
from bayesgui.prepare.subjects import has_any
from bayesgui.tables.build import category_column
from bayesgui.tables.column import Column
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table
from bayesgui.workflow.model import Preparation
from bayesgui.workflow.predicting.column_match import ColumnMatch, MatchNotice, Status, checked
from bayesgui.workflow.predicting.match_choices import Answer, MatchChoices, own_sources, source_label, table_in
from bayesgui.workflow.predicting.unmarked import not_marked_yet


@dataclass(frozen=True, eq=False)
class Takers:
    """The rows of a table that take a subject."""

    whole_table: Table
    rows: Ints


@dataclass(frozen=True, eq=False)
class Matched:
    table: Table
    """The user's columns as they were read, then those that steps made. If steps summarise it, the summary."""
    examples: Examples
    """One for each row of the table. The outcome is BLANK where the table does not give it."""
    columns: tuple[ColumnMatch, ...]
    """What the steps read, then the attributes that are needed."""
    sources: dict[str, Table | None]
    """The other tables that the steps need, by `source_label`. None for one that has not been read."""
    step_problem: Problem | None = None
    gaps: Texts | None = None
    """For each row, why a step left it blank."""
    other_notices: tuple[Notice, ...] = ()
    takers: Takers | None = None
    """Where rows that do not take the subject are left out of all the above."""
    spares: tuple[ColumnMatch, ...] = ()
    """Columns that are read only to stand in for needed ones."""

    @property
    def whole_table(self) -> Table:
        return self.takers.whole_table if self.takers else self.table

    @property
    def rows(self) -> Ints:
        """Where each row is in the `whole_table`."""
        return self.takers.rows if self.takers else np.arange(len(self.table))

    @property
    def stops(self) -> list[ColumnMatch]:
        return [column for column in self.columns if column.status.stops]

    @property
    def is_ready(self) -> bool:
        return not self.stops and self.step_problem is None

    @property
    def notices(self) -> tuple[Notice, ...]:
        notices = []
        for column in self.columns:
            if column.remark and not column.status.stops:
                is_urgent = column.status is Status.DOUBTFUL
                notices.append(
                    Notice(column.remark, urgent=is_urgent, kind=MatchNotice.ABOUT_A_COLUMN, columns=(column.name,))
                )
        return (*notices, *self.other_notices)

    @property
    def why_stopped(self) -> str:
        missing = [f"'{stop.name}'" for stop in self.stops if stop.status is Status.MISSING]
        odd = [stop for stop in self.stops if stop.status is not Status.MISSING]
        tables = [self.table.name, *(table.name for table in self.sources.values() if table is not None)]
        names = listed(missing, "or", most=12)
        sentences = []
        if missing and len(tables) > 1:
            sentences.append(f"{listed(tables)} give no column called {names}.")
        elif missing:
            sentences.append(f"{self.table.name} has no column called {names}.")
        sentences += [stop.remark for stop in odd[:3]]
        if odd[3:]:
            sentences.append(f"Also look at {listed((stop.name for stop in odd[3:]), most=12)}.")
        return " ".join(sentences)

    def require_ready(self) -> None:
        """Raise the Problem that stops the run, if there is one."""
        if self.stops:
            raise Problem(self.why_stopped, "Correct the file, or do without the column.")
        if self.step_problem:
            raise self.step_problem


def match(
    preparation: Preparation, table: Table, choices: MatchChoices | None = None, needed: Sequence[str] | None = None
) -> Matched:
    """Without `choices`, steps read the files that they read in training. By default every attribute is needed."""
    choices = choices or MatchChoices(sources=own_sources(preparation.steps))
    names = [coding.name for coding in preparation.codings] if needed is None else list(needed)
    matcher = _Matcher(preparation, table, choices)
    wanted = [name for name in names if not choices.of(name).without]
    inputs = inputs_needed(matcher.renamed, preparation.steps, wanted)
    read_by_steps = [matcher.step_input(name) for name in inputs if name not in names]
    try:
        replay, problem = matcher.replayed(wanted), None
    except Problem as failure:
        replay, problem = None, failure
    fuller = replay and matcher.with_outcome(replay, wanted)
    if replay and fuller and len(fuller.table) != len(replay.table):
        replay = fuller  # The outcome belongs to a summary of the rows, and so then does the prediction.
    labels = map(source_label, sources_needed(matcher.renamed, preparation.steps, wanted))
    sources = {label: matcher.tables_read.get(label) for label in labels}
    shown, takers = matcher.shown(replay), None
    if replay and fuller:
        takes = _takes_the_subject(preparation.outcome, fuller.table, choices)
        if takes.any() and not takes.all():
            takers = Takers(shown, np.flatnonzero(takes))
            shown, replay, fuller = shown.take(takes), _only(replay, takes), _only(fuller, takes)
    codings = {coding.name: coding for coding in preparation.codings}
    columns = [matcher.attribute(codings[name], replay, name not in inputs) for name in progress.each(names)]
    spare = [matcher.spare(codings[name], replay) for name in _surrogates_of(names, codings)]
    spares = tuple(filter(None, spare))
    with_outcome = fuller.table if fuller else matcher.renamed
    classes, about_outcome = _classes(preparation.outcome, with_outcome)
    examples = _examples(preparation, [*columns, *spares], classes)
    return Matched(
        table=shown,
        examples=replace(examples, marks=preparation.outcome.marks(with_outcome, classes)),
        columns=(*read_by_steps, *columns),
        sources=sources,
        step_problem=problem,
        gaps=replay.reasons if replay else None,
        other_notices=(
            *_about_sources(sources),
            *(replay.notices if replay else ()),
            *about_outcome,
        ),
        takers=takers,
        spares=spares,
    )


def _takes_the_subject(outcome: Outcome, table: Table, choices: MatchChoices) -> Flags:
    """Everyone, unless the table has some of the subject's own columns to tell by. A result settles it too."""
    found = [table.find(name) for name in outcome.own_columns if not choices.of(name).without]
    own = [column for column in found if column is not None]
    if not own:
        return np.ones(len(table), dtype=bool)
    result = table.find(outcome.name)
    return has_any(own if result is None else [*own, result])


def _only(replay: Replay, rows: Flags) -> Replay:
    """Rows are left out after the steps, so that a rank or a class average still takes in everyone."""
    return replace(replay, table=replay.table.take(rows), reasons=replay.reasons[rows], counting=replay.counting[rows])


class _Matcher:
    def __init__(self, preparation: Preparation, table: Table, choices: MatchChoices) -> None:
        self._steps, self._outcome = preparation.steps, preparation.outcome
        self._table, self._choices = table, choices
        self._unspaced = {_unspaced(column.name): column for column in reversed(table.columns)}
        names = [coding.name for coding in (*preparation.codings, *self._outcome.parts)]
        self._names = dict.fromkeys([*names, *inputs_needed(table, self._steps, names), *choices.answers])
        self._made = {name for step in self._steps for name in new_names(step)}
        self.tables_read: dict[str, Table] = {}
        self._step_inputs = self._checked_step_inputs(preparation.step_inputs)
        self.renamed = self._under_the_models_names()

    def located(self, name: str) -> ColumnMatch:
        if self._choices.of(name).without:
            return ColumnMatch(name, Status.WITHOUT, f"{name} is left out, as you chose.")
        if (column := self._find(name)) is None:
            return ColumnMatch(name, Status.MISSING, f"{self._table.name} has no column called '{name}'.")
        if (twin := self._twin_of(name, column)) is not None:
            remark = f"{self._table.name} has two columns called {name}; the second is shown as '{twin.name}'."
            return ColumnMatch(name, Status.TWICE, f"{remark} Say which the model should read.")
        return ColumnMatch(name, Status.FINE, found=column.name)

    def step_input(self, name: str) -> ColumnMatch:
        """Only its scale is judged. What its blanks and words mean is up to the step."""
        located, match = self.located(name), self._step_inputs.get(spelling_key(name))
        if match is None or located.status is not Status.FINE:
            return located
        if match.status is Status.OTHER_SCALE:
            return replace(match, found=located.found, column=None, coded=None)
        answer = self._choices.of(name)
        is_worth_saying = match.status is Status.FINE or answer.converts or answer.accepted
        return replace(located, remark=match.remark) if is_worth_saying else located

    def attribute(self, coding: Coding, replay: Replay | None, is_made: bool) -> ColumnMatch:
        located, answer = self.located(coding.name), self._choices.of(coding.name)
        can_be_made = coding.name in self._made
        if answer.without or (located.status.stops and not is_made):
            return replace(located, can_be_made=can_be_made)
        column = (replay.table if replay else self.renamed).find(coding.name)
        if column is None and replay is not None:
            # A spread gives no column for a term that has not come yet.
            remark = f"This year's files have no rows for {coding.name}."
            return ColumnMatch(coding.name, Status.MISSING, remark, can_be_made=True)
        if column is None or (is_made and replay is None):
            return ColumnMatch(coding.name, Status.WAITING, can_be_made=True)
        if not is_made and spelling_key(coding.name) in self._step_inputs:
            column = self._find(coding.name) or column  # As it was typed, or it would be converted twice.
        match = checked(coding, column, answer, located.found or "")
        return replace(match, found=None if is_made else located.found, can_be_made=can_be_made)

    def spare(self, coding: Coding, replay: Replay | None) -> ColumnMatch | None:
        """A column that may stand in for a needed one. It is read if it is there and sound, and never asked for."""
        match = self.attribute(coding, replay, coding.name in self._made)
        return match if match.coded and not match.status.stops else None

    def replayed(self, wanted: Sequence[str]) -> Replay | None:
        """Nothing runs while a column is missing."""
        return replay_steps(self.renamed, self._steps, wanted, self._read) if self._has_inputs(wanted) else None

    def with_outcome(self, replay: Replay, wanted: Sequence[str]) -> Replay:
        """Steps that make only the outcome run apart: their gaps and failures are no reason to doubt a prediction."""
        parts = [part.name for part in self._outcome.parts]
        with suppress(Problem):
            if any(replay.table.find(name) is None for name in parts):
                return self.replayed([*wanted, *parts]) or replay
        return replay

    def shown(self, replay: Replay | None) -> Table:
        if replay is None:
            return self._table
        if replay.table.row_numbers is not self._table.row_numbers:  # A step has made other rows of them.
            return replay.table
        return self._table.with_columns(one for one in replay.table.columns if self.renamed.find(one.name) is None)

    def _checked_step_inputs(self, codings: Sequence[Coding]) -> dict[str, ColumnMatch]:
        """Steps are given these as the model reads them, on the scale of training."""
        matches = {}
        for coding in codings:
            column = self._find(coding.name)
            if column is not None and column.kind == "number":
                matches[spelling_key(coding.name)] = checked(coding, column, self._choices.of(coding.name), column.name)
        return matches

    def _twin_of(self, name: str, column: Column) -> Column | None:
        """The reader calls the second of two alike headings `Mark (2)`. One that is empty or a copy leaves no doubt."""
        answer, twin = self._choices.of(name), self._table.find(f"{column.name} (2)")
        if twin is None or answer.column or answer.accepted or self._is_known(twin.name):
            return None
        return None if twin.blank.all() or np.array_equal(twin.texts, column.texts) else twin

    def _is_known(self, name: str) -> bool:
        return _unspaced(name) in map(_unspaced, self._names)

    def _has_inputs(self, names: Sequence[str]) -> bool:
        return all(self.renamed.find(name) is not None for name in inputs_needed(self.renamed, self._steps, names))

    def _read(self, source: Source) -> Table:
        if (label := source_label(source)) not in self._choices.sources:
            raise Problem(f"It needs the table '{label}'.", "Say which file holds that table now.")
        self.tables_read[label] = table_in(self._choices.sources[label], source)
        return self.tables_read[label]

    def _find(self, name: str) -> Column | None:
        wanted = self._choices.of(name).column or name
        found = self._table.find(wanted)
        return self._unspaced.get(_unspaced(wanted)) if found is None else found

    def _under_the_models_names(self) -> Table:
        """A column that the user goes without is there, but blank, so that steps can still run."""
        found = {name: self._as_answered(name) for name in self._names}
        named = [_called(column, name) for name, column in found.items() if column is not None]
        taken = set(map(spelling_key, found))
        others = [column for column in self._table.columns if spelling_key(column.name) not in taken]
        return replace(self._table, columns=(*others, *named))

    def _as_answered(self, name: str) -> Column | None:
        answer = self._choices.of(name)
        if answer.without:
            blank = category_column(name, np.full(len(self._table), BLANK), ())
            return replace(blank, unknown_rows=blank.blank)
        step_input = self._step_inputs.get(spelling_key(name))
        column = step_input.column if step_input else self._find(name)
        if column is not None and answer.not_yet:
            return not_marked_yet(column)
        return column


def _surrogates_of(needed: Sequence[str], codings: Mapping[str, Coding]) -> list[str]:
    """Those that are not needed themselves."""
    names = (surrogate.name for name in needed for surrogate in codings[name].attribute.surrogates)
    return [name for name in dict.fromkeys(names) if name not in needed]


def _unspaced(name: str) -> str:
    return spelling_key(name).replace(" ", "")


def _called(column: Column, name: str) -> Column:
    return column if column.name == name else replace(column, name=name)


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
        if (column := table.find(part.name)) is None:
            return np.full(len(table), BLANK), []
        match = checked(part, column, Answer())
        if match.status in (Status.OTHER_SCALE, Status.UNKNOWN_VALUES):
            text = f"{match.remark} The model is not scored against it."
            return np.full(len(table), BLANK), [Notice(text, kind=MatchNotice.NOT_SCORED, columns=(part.name,))]
    return outcome.codes(table), []


def _examples(preparation: Preparation, columns: Sequence[ColumnMatch], classes: Ints) -> Examples:
    """Blank in each attribute that is not needed or not there."""
    blank = preparation.blank_examples(len(classes))
    coded, levels = {column.name: column.coded for column in columns}, list(blank.levels)
    gaps = {column.name: column.gaps for column in columns if column.gaps}
    for at, attribute in enumerate(blank.attributes):
        if found := coded.get(attribute.name):
            blank.ranks[at], levels[at] = found.ranks, found.levels
    examples = replace(blank, levels=tuple(levels), outcome=classes, gaps=gaps)
    return ready_to_predict(examples, preparation.attributes)
