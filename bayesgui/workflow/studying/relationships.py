"""How a study's columns go together, whatever the outcome: their network and their correlations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import auto
from functools import lru_cache
from graphlib import CycleError

import msgspec
import numpy as np

from bayesgui.basics.notice import Notice, NoticeKind
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.basics.wording import counted, listed
from bayesgui.learners.network import NetworkClassifier
from bayesgui.networks.information import Information, conditional_information
from bayesgui.networks.learn import learn_network, links_by_position
from bayesgui.networks.network import Network, parents_first
from bayesgui.networks.settings import NetworkSettings
from bayesgui.networks.variables import MOST_VALUES, Variable, node_from
from bayesgui.prepare.choices import ColumnChoice
from bayesgui.prepare.roles import Roles, Unused, assign_roles
from bayesgui.stats.correlation import Moments, moments
from bayesgui.tables.build import number_column
from bayesgui.tables.cells.grades import grade_number
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import Study

MOST_COLUMNS = 100
_MOST_UNASKED = 40
_ROWS_PER_COMBINATION = 5


class RelationshipNotice(NoticeKind):
    NOT_NUMBERS = auto()
    PROTECTED = auto()
    ONLY_RARE_VALUES = auto()
    COLUMNS_GONE = auto()
    UNFIT_FOR_A_NODE = auto()
    MANY_COLUMNS = auto()
    ONE_VALUE = auto()
    ROWS_WITH_BLANKS = auto()
    FEW_ROWS = auto()


@dataclass(frozen=True, eq=False)
class LearnedNetwork:
    """As far as the work got, so that the window can show the settings that would mend a problem."""

    settings: NetworkSettings
    """With the columns filled in."""
    columns: tuple[Variable, ...] = ()
    information: Information | None = None
    """Under the information method."""
    network: Network | None = None
    problem: Problem | None = None
    notices: tuple[Notice, ...] = ()

    def ready(self) -> Network:
        if self.problem:
            raise self.problem
        assert self.network
        return self.network


@dataclass(frozen=True, eq=False)
class Correlations:
    columns: tuple[Column, ...]
    moments: Moments
    notices: tuple[Notice, ...]
    outcome: int | None = None
    """The column to speak of first, if any."""


def can_be_node(column: Column) -> bool:
    return column.distinct > 1 and (
        column.is_measured or (column.kind == "category" and column.distinct <= MOST_VALUES)
    )


def network_of(study: Study, settings: NetworkSettings) -> LearnedNetwork:
    *_, learned = learning(study, settings)
    return learned


def learning(study: Study, settings: NetworkSettings) -> Iterator[LearnedNetwork]:
    """First just the columns, so that they can be changed while the links are sought; last a network or a problem."""
    learned = LearnedNetwork(settings)
    try:
        learned = _with_order(learned, study)
        learned = _with_columns(learned, study)
        yield learned
        learned = _with_information(learned, study)
        yield replace(learned, network=learn_network(learned.columns, learned.settings, learned.information))
    except Problem as problem:
        yield replace(learned, problem=problem)


def with_network_in_compare(recipe: Recipe, study: Study, design: NetworkSettings) -> Recipe:
    """A number outcome takes the network's bands, unless it has its own."""
    others = tuple(learner for learner in recipe.learners if not isinstance(learner, NetworkClassifier))
    choices = recipe.columns
    for name in study.roles.names("outcome"):
        if study.table[name].is_measured and not choices.of(name).bands:
            choices = choices.changed([name], bands=design.rule_for(name))
    learners = (*others, NetworkClassifier(design=design))
    return msgspec.structs.replace(recipe, columns=choices, learners=learners, network=design)


def correlations_of(study: Study, order: Sequence[str] = (), *, with_grades: bool = False) -> Correlations:
    """Of the columns named, or of every number column in use."""
    table = study.prepared_table()
    roles = _roles(study)
    used = [table[name] for name in order] or _in_use(table, roles)
    if with_grades:
        used = list(map(_grades_as_numbers, used))
    columns = tuple(dict.fromkeys(column for column in used if column.kind == "number"))
    if not columns:
        raise Problem("There is no column of numbers to correlate.", "Use at least one column of numbers.")
    notices = [] if order else _protected(roles, [column for column in table.columns if column.kind == "number"])
    words = [column.name for column in used if column.kind != "number"]
    if words:
        text = f"Only numbers can be correlated, which leaves out {listed(words)}."
        notices.append(Notice(text, kind=RelationshipNotice.NOT_NUMBERS, columns=tuple(words)))
    return Correlations(columns, moments([column.numbers for column in columns]), tuple(notices))


def correlations_around_outcome(study: Study) -> Correlations:
    """Grades count as numbers, since they are most of a school's sheet."""
    found = correlations_of(study, with_grades=True)
    outcomes = study.roles.names("outcome")
    return replace(found, outcome=next((at for at, one in enumerate(found.columns) if one.name in outcomes), None))


def _grades_as_numbers(column: Column) -> Column:
    """U is 0, and a code such as Abs is blank. Any other column is left as it is."""
    if column.kind != "category" or not column.ordered:
        return column
    numbers = np.array([grade_number(value) for value in column.values])
    if np.isfinite(numbers).sum() <= max(len(numbers) / 2, 1):
        return column
    return number_column(column.name, np.append(numbers, np.nan)[column.codes])


def _roles(study: Study) -> Roles:
    """With no outcome guessed, and so no column set aside for giving it away."""
    outcomes = tuple(column.name for name in study.inputs.choices.outcomes if (column := study.table.find(name)))
    return assign_roles(study.table, study.inputs.choices, outcomes, {})


def _in_use(table: Table, roles: Roles) -> list[Column]:
    return [column for column in table.columns if roles.role_of[column.name] in ("attribute", "outcome")]


def _protected(roles: Roles, among: Sequence[Column]) -> list[Notice]:
    names = [column.name for column in among if roles.unused.get(column.name) is Unused.PROTECTED]
    if not names:
        return []
    text = f"Protected traits are left out unless you choose them: {listed(names)}."
    return [Notice(text, kind=RelationshipNotice.PROTECTED, columns=tuple(names))]


def _with_order(learned: LearnedNetwork, study: Study) -> LearnedNetwork:
    study.prepared_table()  # Raises if a step failed.
    table = study.table
    settings = learned.settings
    if settings.columns is None:
        return _with_usual_order(learned, table, _roles(study), study.roles.names("outcome"))
    names = tuple(dict.fromkeys(column.name for name in settings.columns if (column := table.find(name))))
    gone = [name for name in settings.columns if not table.find(name)]
    if gone:
        text = f"The network goes without {listed(gone)}, which {table.name} no longer has."
        notice = Notice(text, urgent=True, kind=RelationshipNotice.COLUMNS_GONE, columns=tuple(gone))
        return LearnedNetwork(settings.among(names), notices=(notice,))
    return LearnedNetwork(msgspec.structs.replace(settings, columns=names))


def _with_usual_order(learned: LearnedNetwork, table: Table, roles: Roles, outcomes: Sequence[str]) -> LearnedNetwork:
    """The columns in use and those that a rule names, in the file's order as far as required links allow."""
    settings = learned.settings
    used = _in_use(table, roles)
    notices = _protected(roles, table.columns)
    sparse = [name for name, reason in roles.unused.items() if reason is Unused.SPARSE]
    if sparse:
        text = f"Columns with only rare values are left out unless you choose them: {listed(sparse)}."
        notices.append(Notice(text, kind=RelationshipNotice.ONLY_RARE_VALUES, columns=tuple(sparse)))
    fit = [column for column in used if can_be_node(column)]
    outcomes_first = sorted(fit, key=lambda column: column.name not in outcomes)
    chosen = {
        *outcomes_first[:_MOST_UNASKED],
        *(table[name] for link in settings.required + settings.forbidden for name in link),
    }
    unfit = [column.name for column in used if column not in fit and column not in chosen]
    if unfit:
        text = f"A column needs 2 to {MOST_VALUES} values, which leaves out {listed(unfit)}."
        notices.append(Notice(text, kind=RelationshipNotice.UNFIT_FOR_A_NODE, columns=tuple(unfit)))
    if len(fit) > _MOST_UNASKED:
        text = f"Only {_MOST_UNASKED} of {len(fit)} columns are used until you choose."
        notices.append(Notice(text, kind=RelationshipNotice.MANY_COLUMNS))
    names = [column.name for column in table.columns if column in chosen]
    try:
        order = parents_first(len(names), links_by_position(settings.required, names))
    except CycleError as error:
        circle = " > ".join(names[at] for at in error.args[1])
        raise Problem(f"The required links go round in a circle: {circle}.", "Leave one of them out.") from None
    columns = tuple(names[at] for at in order)
    return LearnedNetwork(msgspec.structs.replace(settings, columns=columns), notices=tuple(notices))


def _with_columns(learned: LearnedNetwork, study: Study) -> LearnedNetwork:
    settings = learned.settings
    names = learned.settings.columns or ()
    if not 2 <= len(names) <= MOST_COLUMNS:
        raise Problem(
            f"A network needs 2 to {MOST_COLUMNS} columns, and this one has {len(names)}.",
            "Choose the columns that belong in it.",
        )
    columns = _variables(study.table, tuple(_choice(study, settings, name) for name in names))
    notices = list(learned.notices)
    single = [column.name for column in columns if np.ptp(column.codes[column.codes >= 0]) == 0]
    if single:
        text = f"Every row has the same value or band for {listed(single)}."
        notices.append(Notice(text, urgent=True, kind=RelationshipNotice.ONE_VALUE, columns=tuple(single)))
    return replace(learned, columns=columns, notices=tuple(notices))


def _choice(study: Study, settings: NetworkSettings, name: str) -> ColumnChoice:
    """The network's own bands come before those of the Columns tab."""
    choice = study.inputs.choices.of(name)
    rule = study.table[name].is_measured and settings.rule_for(name)
    return ColumnChoice(name, bands=rule or choice.bands, grouping=choice.grouping)


def _with_information(learned: LearnedNetwork, study: Study) -> LearnedNetwork:
    if learned.settings.method != "information":
        return learned
    information = _information(learned.columns)
    rows = information.rows
    combinations = information.distinct_rows
    notices = list(learned.notices)
    if rows < len(study.table):
        text = f"Information is measured on the {counted(rows, 'row')} without a blank."
        notices.append(Notice(text, kind=RelationshipNotice.ROWS_WITH_BLANKS))
    if rows < _ROWS_PER_COMBINATION * combinations:
        text = (
            f"{counted(rows, 'row')} fall into {counted(combinations, 'combination')} of values: "
            "too few for the information method to be reliable. Use fewer columns, or the score method."
        )
        notices.append(Notice(text, urgent=True, kind=RelationshipNotice.FEW_ROWS))
    return replace(learned, information=information, notices=tuple(notices))


# Kept, so that moving the threshold or changing a link does not measure everything again.
@lru_cache(maxsize=1)
def _variables(table: Table, choices: tuple[ColumnChoice, ...]) -> tuple[Variable, ...]:
    return tuple(node_from(table[choice.name], choice) for choice in each(choices))


_information = lru_cache(maxsize=1)(conditional_information)
