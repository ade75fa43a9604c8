"""The kinds of hand-out, and each one's readers with the rows and columns that are theirs."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from bayesgui.basics.arrays import Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import spelling_key
from bayesgui.workflow import privacy
from bayesgui.workflow.files.splitting import MOST_FILES
from bayesgui.workflow.handing_out.cohort import Cohort
from bayesgui.workflow.predicting.forecast import GroupRows, groups_of

MOST_ROWS_FOR_TUTORS = 20_000
_FEWEST_FOR_GOVERNORS = 2 * privacy.FEWEST_TO_PUBLISH
_USUAL_FOR_TUTORS = 3
_USUAL_FOR_TUTORS_OF_SUBJECTS = 2
_USUAL_FOR_A_PUPIL = 8
_USUAL_BESIDE_SUBJECTS = 4


class Audience(Enum):
    TUTORS = "tutors"
    PUPILS = "pupils"
    GOVERNORS = "governors"


@dataclass(frozen=True, eq=False)
class HandOutChoices:
    audience: Audience
    group_by: str = ""
    columns: tuple[str, ...] = ()
    """Of the user's own, to show. A protected one is here only because it was asked for."""
    rows: Ints | None = None
    """For tutors and pupils: only these."""


def usual_columns(cohort: Cohort, audience: Audience) -> tuple[str, ...]:
    """In the file's order. A tutor's sheet has room for a few, and a pupil's page for all of a subject's marks."""
    if audience is Audience.GOVERNORS:
        return ()
    is_several = cohort.roster.is_several
    of_subjects = {name for outcome in cohort.outcome_names for name in cohort.columns_of_subject(outcome)}
    strongest = cohort.strongest_columns()
    if is_several:
        strongest = [name for name in strongest if name not in of_subjects]
    if audience is Audience.TUTORS:
        chosen = set(strongest[: _USUAL_FOR_TUTORS_OF_SUBJECTS if is_several else _USUAL_FOR_TUTORS])
    else:
        chosen = {*of_subjects, *strongest[: _USUAL_BESIDE_SUBJECTS if is_several else _USUAL_FOR_A_PUPIL]}
    return tuple(name for name in cohort.table.names if name in chosen)


def readers_of(cohort: Cohort, choices: HandOutChoices) -> list[GroupRows]:
    """Each with a name, and the rows that they may see."""
    rows = np.arange(len(cohort.table)) if choices.rows is None else choices.rows
    if not len(rows):
        raise Problem("There is nobody to make a hand-out for.", "Choose some pupils, or put some on the support list.")
    if choices.audience is Audience.GOVERNORS:
        _check_for_governors(cohort, choices.group_by)
        return [GroupRows("Governors", np.arange(len(cohort.table)))]
    if choices.audience is Audience.TUTORS:
        readers = _tutors(cohort, choices.group_by, rows)
    else:
        readers = _pupils(cohort, choices.group_by, rows)
    if len(readers) > MOST_FILES:
        raise Problem(
            f"That is {len(readers):,} hand-outs; the limit is {MOST_FILES:,}.", "Make them a group at a time."
        )
    return readers


def rows_called(cohort: Cohort, choices: HandOutChoices, name: str) -> Ints:
    """Those of the group with this name; for pupils' pages, also those with this name or ID."""
    texts = [cohort.table[choices.group_by].texts] if choices.group_by else []
    if choices.audience is Audience.PUPILS:
        texts += [cohort.names, *(column.texts for column in cohort.name_columns)]
        if cohort.id_column is not None:
            texts.append(cohort.id_column.texts)
    key = spelling_key(name)
    for column in texts:
        rows = np.flatnonzero([spelling_key(text) == key for text in column])
        if len(rows):
            return rows
    if choices.audience is Audience.PUPILS:
        raise Problem(f"No pupil or group is called '{name}'.", "Give a name or an ID as the file writes it.")
    raise Problem(f"No group is called '{name}'.", "Give one as the column of groups writes it.")


def _tutors(cohort: Cohort, group_by: str, rows: Ints) -> list[GroupRows]:
    if len(rows) > MOST_ROWS_FOR_TUTORS:
        headline = f"That is {len(rows):,} rows to print; the limit is {MOST_ROWS_FOR_TUTORS:,}."
        raise Problem(headline, "Make the sheets a group at a time.")
    if not group_by:
        return [GroupRows("", rows)]
    groups = [GroupRows(one.name, np.intersect1d(one.rows, rows)) for one in groups_of(cohort.table[group_by])]
    return [group for group in groups if len(group.rows)]


def _pupils(cohort: Cohort, group_by: str, rows: Ints) -> list[GroupRows]:
    """Group by group, so that a printed pile is easy to share out."""
    if group_by:
        rows = rows[np.argsort(cohort.table[group_by].codes[rows], kind="stable")]
    names = cohort.names_apart(rows)
    return [GroupRows(name, rows[at : at + 1]) for at, name in enumerate(names)]


def _check_for_governors(cohort: Cohort, group_by: str) -> None:
    if max(len(listing.predictions.ranked) for listing in cohort.roster.listings) < _FEWEST_FOR_GOVERNORS:
        raise Problem(
            f"A page for governors needs at least {_FEWEST_FOR_GOVERNORS} pupils with a prediction.",
            "With fewer, its figures would tell of single pupils.",
        )
    if group_by and (privacy.is_label(cohort.table[group_by]) or cohort.table[group_by] in cohort.name_columns):
        raise Problem(f"{group_by} might name pupils, so governors cannot have it.", "Group by another column.")
