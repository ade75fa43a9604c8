"""Any two columns set against each other, such as results and the grades that teachers predicted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import auto
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import BLANK, Ints, look_up
from bayesgui.basics.notice import Notice, NoticeKind
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted, number
from bayesgui.networks.variables import Variable, count_together, variable_from
from bayesgui.prepare.bands import BandRule
from bayesgui.prepare.choices import ColumnChoice
from bayesgui.prepare.vocabulary import is_forecast
from bayesgui.tables.build import category_column, number_column
from bayesgui.tables.cells.topics import subject_of
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import typed_column
from bayesgui.workflow.studying.study import Study

_MOST_UNBANDED = 21
"""Marks out of 20 are shown as they are."""


class CrosstabNotice(NoticeKind):
    BLANKS_LEFT_OUT = auto()


@dataclass(frozen=True, eq=False)
class Crosstab:
    actual: Variable
    predicted: Variable
    comparable: bool
    """The columns share one list of values, so a row can be right or wrong."""
    banded: bool
    notices: tuple[Notice, ...] = ()

    @cached_property
    def counts(self) -> Ints:
        """Actual down, predicted across."""
        return count_together([self.actual, self.predicted]).astype(np.int64)

    def rows_in(self, down: int, across: int) -> Ints:
        return np.flatnonzero((self.actual.codes == down) & (self.predicted.codes == across))


def crosstab_of(study: Study, actual: str, predicted: str) -> Crosstab:
    """Bands or merged values that the user chose for either column apply to both, if the two can be compared."""
    table = study.prepared_table()
    columns = table[actual], table[predicted]
    choices = [study.inputs.choices.of(column.name) for column in columns]
    both = _stacked(*columns)
    if both is None:
        down, across = map(_variable, columns, choices)
    else:
        shared = _variable(both, next((choice for choice in choices if choice.bands or choice.grouping), choices[0]))
        down = replace(shared, name=columns[0].name, codes=shared.codes[: len(table)])
        across = replace(shared, name=columns[1].name, codes=shared.codes[len(table) :])
    banded = both is not None and both.is_measured and len(down.values) < both.distinct
    return replace(paired(down, across), comparable=both is not None, banded=banded)


def paired(down: Variable, across: Variable) -> Crosstab:
    """Each with values of its own."""
    has_blank = (down.codes == BLANK) | (across.codes == BLANK)
    if has_blank.all():
        raise Problem(f"No row has a value for both {down.name} and {across.name}.", "Choose two other columns.")
    notices = []
    if has_blank.any():
        text = f"This leaves out {counted(int(has_blank.sum()), 'row')} with a blank in either column."
        notices.append(Notice(text, kind=CrosstabNotice.BLANKS_LEFT_OUT, columns=(down.name, across.name)))
    return Crosstab(down, across, comparable=False, banded=False, notices=tuple(notices))


def column_variable(study: Study, name: str) -> Variable:
    return _variable(study.table[name], study.inputs.choices.of(name))


def likely_pair(study: Study, names: Sequence[str]) -> tuple[str | None, str | None]:
    """The outcome, and any column whose heading says that it forecasts it."""
    actual = next((name for name in (*study.roles.names("outcome"), *names[::-1]) if name in names), None)
    if actual is None:
        return None, None
    forecasts = (name for name in reversed(names) if name != actual and is_forecast(name))
    return actual, next((name for name in forecasts if subject_of(name) in ("", subject_of(actual))), None)


def _variable(column: Column, choice: ColumnChoice) -> Variable:
    if column.kind == "number" and not choice.bands:
        if 0 < column.distinct <= _MOST_UNBANDED:
            return Variable(column.name, _brief_texts(column), column.codes, ordered=True)
        choice = ColumnChoice(column.name, bands=BandRule("count", 5))
    return variable_from(column, choice)


def _stacked(first: Column, second: Column) -> Column | None:
    """One column's rows and then the other's, typed together; None if they have no value in common."""
    name = f"{first.name} with {second.name}"
    if len({first.unit, second.unit} - {""}) > 1:
        return None
    if first.is_measured and first.kind == second.kind:
        return replace(number_column(name, np.r_[first.numbers, second.numbers], first.unit), kind=first.kind)
    texts = _texts(first) + _texts(second)
    values = typed_column(name, texts, "category")
    if set(values.codes[: first.distinct]).isdisjoint(values.codes[first.distinct :]):
        return None
    codes = np.r_[
        look_up(values.codes[: first.distinct], first.codes, BLANK),
        look_up(values.codes[first.distinct :], second.codes, BLANK),
    ]
    return category_column(name, codes, values.values, ordered=values.ordered)


def _brief_texts(column: Column) -> tuple[str, ...]:
    """Averages such as 3.44444444444 are rounded, unless two would then read alike."""
    rounded = column.values or tuple(number(level, column.unit) for level in column.levels.tolist())
    return rounded if len(set(rounded)) == len(rounded) else _texts(column)


def _texts(column: Column) -> tuple[str, ...]:
    return column.values or tuple(number(level, column.unit, digits=12) for level in column.levels.tolist())
