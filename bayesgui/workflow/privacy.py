"""What may leave the window in a report or a hand-out: which columns, which steps and which counts.

Rare words need no rule here. They are gone from a study's table before anything is made from it.
"""

from collections.abc import Sequence

import numpy as np

from bayesgui.basics.arrays import Flags, Floats
from bayesgui.basics.wording import spelling_key
from bayesgui.prepare import steps
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.pupil_labels import ENOUGH_PUPILS
from bayesgui.prepare.roles import Roles
from bayesgui.prepare.steps.definitions import Filter, Formula, GroupingStep
from bayesgui.prepare.vocabulary import is_protected_trait
from bayesgui.stats.intervals import Share
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.workflow.model import Model
from bayesgui.workflow.studying.rare_words import RareWords
from bayesgui.workflow.studying.study import Study

FEWEST_TO_PUBLISH = ENOUGH_PUPILS


def is_label(column: Column, roles: Roles | None = None) -> bool:
    """Its values may name pupils. The user's own word for it is in the `roles`, where a study is at hand."""
    if column.identifies or column.kind == "text":
        return True
    return roles is not None and roles.role_of.get(column.name) == "label"


def is_protected(column: Column) -> bool:
    """It holds a trait such as sex, special needs or free meals."""
    return is_protected_trait(column)


def may_list_values(column: Column, roles: Roles) -> bool:
    """Only of a column that the models read or predict."""
    return roles.role_of[column.name] != "ignored" and not is_label(column, roles)


def without_rare_words(table: Table, column: Column, choices: ColumnChoices) -> Column:
    """A column fit to name groups by, from a table that no study has prepared, such as a later file."""
    if column.pool:
        return column
    return RareWords.of(table, choices).pooled(column)


def labels_read_by(model: Model, study: Study) -> list[str]:
    """A model that reads a label may have learned pupils by name, so its workings stay in the window."""
    names = (attribute.name for attribute in model.attributes)
    return [name for name in names if is_label(study.table[name], study.roles)]


def may_quote_step(study: Study, place: int) -> bool:
    """A filter or a formula that reads a label may spell out a name. So may one whose columns are gone by the end."""
    step = study.inputs.steps[place]
    if not isinstance(step, Filter | Formula):
        return True
    if any(isinstance(later, GroupingStep) for later in study.inputs.steps[place + 1 :]):
        return False
    columns = (*study.sheet.columns, *study.table.columns)
    private = [column.name for column in columns if is_label(column, study.roles) or column.pool]
    detail = spelling_key(steps.detail(step))
    return not any(spelling_key(name) in detail for name in private)


def is_small(counts: Floats | float) -> Flags:
    """So few pupils could be told apart. A count of none points to nobody."""
    return np.logical_and(np.greater(counts, 0), np.less(counts, FEWEST_TO_PUBLISH))


def shows_its_arithmetic(model: Model) -> bool:
    """A textbook model is chosen in order to check its counts by hand, so none of them is hidden."""
    return bool(getattr(model.learner, "textbook", False))


def lines_to_hide(counts: Floats, *, even_none: bool = False) -> Flags:
    """Of a table whose column totals are known: the lines with a small count, and any that would give them away.

    `even_none` also hides counts of none, which tell of a whole group that all of it had one result.
    """

    def discloses(some: Floats) -> Flags:
        return np.less(some, FEWEST_TO_PUBLISH) if even_none else is_small(some)

    hidden = np.array(discloses(counts).any(axis=1))
    if not hidden.any():
        return hidden
    for line in np.argsort(counts.sum(axis=1), kind="stable").tolist():
        left_over = counts[hidden].sum(axis=0)
        if not discloses(left_over).any():
            break
        if counts[line, discloses(left_over)].any():
            hidden[line] = True
    return hidden


def shares_to_publish(shares: Sequence[Share | None]) -> list[Share | None]:
    """None in place of each group's share that would tell of a few pupils."""
    known = [(place, share) for place, share in enumerate(shares) if share]
    counts = np.array([[share.hits, share.misses] for _, share in known], dtype=np.float64).reshape(-1, 2)
    shown = list(shares)
    for (place, _), is_hidden in zip(known, lines_to_hide(counts, even_none=True), strict=True):
        if is_hidden:
            shown[place] = None
    return shown
