"""What the user has said about how a new file fits a model."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PureWindowsPath

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import spelling_key
from bayesgui.prepare.steps import Step, sources_of, steps_for
from bayesgui.tables.source import Reading, Source
from bayesgui.tables.table import Table
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.rescaling import Totals
from bayesgui.workflow.predicting.this_years_files import this_years_files
from bayesgui.workflow.studying.table_cache import table_at


@dataclass(frozen=True)
class Answer:
    """About one of the model's columns. The defaults leave it to be found by its name."""

    column: str | None = None
    without: bool = False
    factor: float | None = None
    """Its numbers are multiplied by this."""
    totals: Totals | None = None
    """Its marks are converted from one total to the other."""
    accepted: bool = False
    """Its values are right, however odd they look."""
    not_yet: bool = False
    """Its empty cells are not marked yet, and so tell nothing."""

    @property
    def converts(self) -> bool:
        return self.factor is not None or self.totals is not None


@dataclass(frozen=True)
class MatchChoices:
    answers: Mapping[str, Answer] = field(default_factory=dict)
    sources: Mapping[str, Source] = field(default_factory=dict)
    """Where to read each of the other tables that the model's steps use, by its `source_label`."""
    takes_likeliest_file: bool = True
    """Where several files are named like this year's copy of a table. The window shows which; a command must ask."""

    def of(self, name: str) -> Answer:
        return self.answers.get(name, Answer())

    def answering(self, name: str, answer: Answer) -> "MatchChoices":
        return replace(self, answers={**self.answers, name: answer})

    def going_without(self, names: Iterable[str]) -> "MatchChoices":
        return replace(self, answers={**self.answers, **dict.fromkeys(names, Answer(without=True))})

    def for_changed_values(self) -> "MatchChoices":
        """What was said of the old values (multiply them, accept them) may be false of the new."""
        return replace(self, answers={name: Answer(one.column, one.without) for name, one in self.answers.items()})

    def reading(self, sources: Mapping[str, Source]) -> "MatchChoices":
        return replace(self, sources={**self.sources, **sources})


def source_label(source: Source) -> str:
    """`Staff in schools.xlsx`: all that a saved model knows of a source."""
    file = PureWindowsPath(source.path).name
    return f"{source.reading.sheet} in {file}" if source.reading.sheet else file


def own_sources(steps: Iterable[Step]) -> dict[str, Source]:
    """The very files that a project's steps read."""
    return {source_label(source): source for source in sources_of(tuple(steps))}


def with_usual_sources(
    choices: MatchChoices, model: Model, source: Source, project_steps: Iterable[Step]
) -> MatchChoices:
    return with_sources_for(choices, model.preparation.steps, model.needed, source, project_steps)


def with_sources_for(
    choices: MatchChoices, steps: Sequence[Step], needed: Collection[str], source: Source, project_steps: Iterable[Step]
) -> MatchChoices:
    """What the user chose comes first, then a sheet of the new file itself, then a file named for its year."""
    usual = _usual_sources(steps, needed, source, project_steps)
    in_this_file = {label: one for label, one in usual.items() if one.path == source.path}
    for learned, files in this_years_files(steps_for(steps, needed), source.path).items():
        if len(files) == 1 or choices.takes_likeliest_file:
            usual[source_label(learned)] = files[0]
    usual |= in_this_file
    return choices.reading(usual | _with_neighbours(steps, choices.sources))


def _usual_sources(
    steps: Sequence[Step], needed: Collection[str], source: Source, project_steps: Iterable[Step]
) -> dict[str, Source]:
    """A sheet of the same name in the new file's own workbook; failing that, what the open project reads.

    The project lends no source that gives only the outcome: last year's results would pass for this year's.
    """
    table = table_at(source)
    of_project = own_sources(project_steps)
    for_attributes = own_sources(steps_for(steps, needed))
    lent = {label: one for label, one in of_project.items() if label in for_attributes}
    in_this_file = {label: one for label, one in of_project.items() if one.path == source.path}
    other_sheets = set(table.sheets) - {table.sheet}
    return lent | _as_sheets_of(own_sources(steps), source.path, other_sheets) | in_this_file


def _with_neighbours(steps: Sequence[Step], chosen: Mapping[str, Source]) -> dict[str, Source]:
    """A workbook that was chosen for one source also gives the others that were sheets of the same workbook."""
    learned = own_sources(steps)
    sources: dict[str, Source] = {}
    for label in filter(learned.__contains__, chosen):
        neighbours = {other: source for other, source in learned.items() if source.path == learned[label].path}
        with suppress(Problem):  # The match report says why it cannot be read.
            sources |= _as_sheets_of(neighbours, chosen[label].path, table_at(Source(chosen[label].path)).sheets)
    return sources | dict(chosen)


def _as_sheets_of(learned: Mapping[str, Source], path: str, sheets: Collection[str]) -> dict[str, Source]:
    found = {label: _same_sheet(source, sheets) for label, source in learned.items()}
    return {label: Source(path, Reading(sheet=sheet)) for label, sheet in found.items() if sheet}


def table_in(given: Source, learned: Source) -> Table:
    """Where the user named only a file, the sheet that is called as it was in training, if there is one."""
    table = table_at(given)
    sheet = None if given.reading.sheet else _same_sheet(learned, table.sheets)
    return table_at(Source(given.path, Reading(sheet=sheet))) if sheet and sheet != table.sheet else table


def _same_sheet(source: Source, sheets: Iterable[str]) -> str | None:
    return next((sheet for sheet in sheets if spelling_key(sheet) == spelling_key(source.reading.sheet or "")), None)
