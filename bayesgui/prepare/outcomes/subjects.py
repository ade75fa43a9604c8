"""A sheet of several subjects: which columns are an outcome's siblings, its targets, and its subject's own."""

from collections.abc import Collection, Sequence

import numpy as np

from bayesgui.basics.arrays import Flags
from bayesgui.basics.languages import word_key, words
from bayesgui.prepare.missing.gaps import EMPTY, gap_key
from bayesgui.prepare.roles import can_be_outcome
from bayesgui.prepare.vocabulary import is_forecast, is_target
from bayesgui.tables.cells.blanks import NoMark, why_no_mark
from bayesgui.tables.cells.topics import differ_in_subject, subject_of, time_of, without_subject
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import value_key
from bayesgui.tables.table import Table

_MOST_WORDS_IN_A_SUBJECT = 3
_SHARED_VALUES = 0.6
"""The share of a column's cells that lie on another's scale, for the two to be marked alike."""
_FEWEST_NOT_TAKING = 3
_LEAST_SHARE_NOT_TAKING = 0.1


def all_subjects(table: Table, outcomes: Sequence[str]) -> list[str]:
    """The outcomes and their siblings, in the table's order: all that could be predicted at once."""
    siblings = {name for outcome in outcomes[:1] for name in siblings_of(table, table[outcome])}
    usable = [column.name for column in table.columns if column.name in siblings and can_be_outcome(column)]
    return [name for name in table.names if name in outcomes or name in usable]


def siblings_of(table: Table, outcome: Column) -> list[str]:
    """The same result in other subjects, which arrives on the same day. An earlier result is never one."""
    others = [column for column in table.columns if column is not outcome and not column.identifies]
    return [column.name for column in others if _are_siblings(outcome, column)]


def _are_siblings(outcome: Column, other: Column) -> bool:
    if differ_in_subject(outcome.name, other.name):
        return True
    if subject_of(outcome.name) and not subject_of(other.name):
        return _names_another_subject(other.name, outcome.name) and are_marked_alike(outcome, other)
    if subject_of(other.name) and not subject_of(outcome.name):
        return _names_another_subject(outcome.name, other.name) and are_marked_alike(outcome, other)
    return False


def _names_another_subject(heading: str, known_heading: str) -> bool:
    """As `Textiles GCSE` does beside `Maths GCSE`: no list holds every subject."""
    measure = without_subject(known_heading).split()
    own_words = word_key(heading).split()
    rest = " ".join(word for word in own_words if word not in measure)
    if not measure or not set(measure) <= set(own_words) or not 0 < len(rest.split()) <= _MOST_WORDS_IN_A_SUBJECT:
        return False
    return not (time_of(rest) or is_forecast(rest) or words("no subject", "earlier").found_in(rest))


def are_marked_alike(column: Column, other: Column) -> bool:
    """Whether most of the other's cells could stand in the first."""
    if other.blank.all() or column.blank.all():
        return False
    if column.kind == other.kind == "number":
        margin = (column.levels[-1] - column.levels[0]) / 4
        fits = (other.levels >= column.levels[0] - margin) & (other.levels <= column.levels[-1] + margin)
        return bool(fits[other.codes[~other.blank]].mean() >= _SHARED_VALUES)
    known = set(map(value_key, column.cell_texts))
    fits = np.array([value_key(text) in known for text in other.cell_texts])
    return bool(fits[other.cells[~other.blank]].mean() >= _SHARED_VALUES)


def target_columns(table: Table, outcome: Column) -> list[str]:
    """The targets that are written on this outcome's scale, in any subject."""
    headed = [column for column in table.columns if column is not outcome and is_target(column.name)]
    return [column.name for column in headed if are_marked_alike(outcome, column)]


def named_for_subject(outcome: str, outcomes: Collection[str], headings: Sequence[str]) -> list[str]:
    """The headings that name an outcome's subject: by its known names, or by the words that set it apart."""
    subject = subject_of(outcome)
    other_outcomes = [other for other in outcomes if other != outcome]
    if subject and subject not in map(subject_of, other_outcomes):
        return [heading for heading in headings if subject_of(heading) == subject]
    own_words = _telling_words(outcome, outcomes)
    if not own_words:
        return []
    # `Art` also stands in `Art History`, whose columns are not its own.
    longer = [found for other in other_outcomes if (found := _telling_words(other, outcomes)) > own_words]
    named = []
    for heading in headings:
        heading_words = set(word_key(heading).split())
        if own_words <= heading_words and not any(rival <= heading_words for rival in longer):
            named.append(heading)
    return named


def _telling_words(outcome: str, outcomes: Collection[str]) -> set[str]:
    """Those that not all the outcomes share."""
    shared = set.intersection(*(set(word_key(name).split()) for name in (outcome, *outcomes)))
    return set(word_key(outcome).split()) - shared


def own_columns(table: Table, outcome: str, outcomes: Collection[str]) -> tuple[str, ...]:
    """The columns that are all empty for a pupil who does not take the subject. None where everyone takes it.

    A pupil who left also has no result and few marks, so only those with a result in another subject are evidence.
    """
    rivals = {*outcomes, *siblings_of(table, table[outcome])} - {outcome}
    if not rivals:
        return ()
    has_result = ~says_nothing(table[outcome])
    takes_others = ~has_result & has_any([table[name] for name in rivals])
    if np.count_nonzero(takes_others) < _FEWEST_NOT_TAKING:
        return ()
    candidates = [name for name in table.names if name != outcome and name not in rivals]
    named = named_for_subject(outcome, outcomes, candidates)
    own = tuple(name for name in named or candidates if _follows(table[name], has_result, takes_others))
    # Those who only missed the exam have most of the subject's other marks, and are few.
    if named:
        is_a_choice = 2 * len(own) >= len(named)
    else:
        is_a_choice = bool(takes_others.mean() >= _LEAST_SHARE_NOT_TAKING)
    return own if is_a_choice else ()


def _follows(column: Column, has_result: Flags, takes_others: Flags) -> bool:
    """Whether it is filled for those with a result, and not for those who take other subjects."""
    is_empty = says_nothing(column)
    return bool(is_empty[takes_others].mean() > 0.5 > is_empty[has_result].mean())


def has_any(columns: Sequence[Column]) -> Flags:
    """For each row, whether any of the columns says something. An absence does: a mark was due."""
    result: Flags = ~np.all([says_nothing(column) for column in columns], axis=0)
    return result


def says_nothing(column: Column) -> Flags:
    """For each row, whether its cell is empty or says that the subject is not taken."""
    if column.is_measured and not column.blank_codes:
        return column.blank
    is_silent = [gap_key(text) == EMPTY or why_no_mark(text) is NoMark.NOT_TAKEN for text in column.cell_texts]
    result: Flags = np.array(is_silent, dtype=bool)[column.cells]
    return result
