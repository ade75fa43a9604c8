"""Which rows are the same pupil. A model that is tested on a pupil it has met scores by memory."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bayesgui.basics.arrays import BLANK, Ints
from bayesgui.basics.row_noun import RowNoun
from bayesgui.basics.wording import listed
from bayesgui.prepare.examples import Examples
from bayesgui.prepare.steps.keys import keys_of
from bayesgui.prepare.vocabulary import names_a_person
from bayesgui.tables.cells.labels import names_rows
from bayesgui.tables.cells.topics import row_noun
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

FEWEST_PUPILS = 10
_FEWEST_COPIED = 0.1
"""Of the distinct rows."""
_TIMES_LUCK = 30
_STANDARD_ERRORS_UNHEADED = 3.5
"""Every column of marks gets a try, and one that passes by luck is lost to the model."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)

pupil_keys = lru_cache(maxsize=4)(keys_of)


@dataclass(frozen=True)
class Identity:
    """Columns that together say who a row is."""

    columns: tuple[Column, ...]
    least_agreement: float | None = None
    """For one in doubt: the share of luck's disagreements in outcome that rows sharing it must avoid."""
    standard_errors: float = 2
    """By how much they must also agree more than luck would."""

    @property
    def name(self) -> str:
        return listed(column.name for column in self.columns)

    @property
    def is_of_a_person(self) -> bool:
        return names_a_person(self.columns[0].name)

    def is_borne_out(self, pupils: Ints, outcome: Ints) -> bool:
        """Namesakes' outcomes agree only by luck, and then there is nothing for a model to remember."""
        if self.least_agreement is None:
            return True
        order = np.argsort(pupils, kind="stable")
        alike = np.diff(outcome[order]) == 0
        same = np.diff(pupils[order]) == 0
        agree = alike[same]
        luck = _chance_of_agreeing(outcome)
        # Rows that share a mark agree too, but so do those with the next mark. The next ID says nothing.
        if self.columns[0].kind == "number" and alike[~same].mean() > luck + (1 - luck) / 4:
            return False
        by_luck = self.standard_errors * math.sqrt(luck * (1 - luck) * len(agree))
        margin = max(by_luck, self.least_agreement * (1 - luck) * len(agree))
        return bool(agree.sum() > luck * len(agree) + margin)


def identities(table: Table, *, across_files: bool = False) -> list[Identity]:
    """The surest first. A pupil's own ID settles it; any other may only number the records, from 1 in each file."""
    ids = sorted(filter(_holds_ids, table.columns), key=lambda column: -column.distinct)
    own = [column for column in ids if names_a_person(column.name) and column.blank.mean() <= 0.5]
    if own:
        return [Identity((own[0],))]
    labels = [column for column in table.columns if column.identifies and column not in ids]
    emails = [(column,) for column in labels if column.values and all("@" in text for text in column.values[:20])]
    names = tuple(column for column in labels if names_rows(column.name) and column.blank.mean() < 0.1)
    return [
        *(Identity((column,), 0 if across_files else None) for column in ids),
        *(Identity(columns, 0) for columns in (*emails, names) if columns),
    ]


def repeated_pupils(table: Table, rows: Ints, examples: Examples) -> tuple[str, Ints | None]:
    """What the rows of one pupil share, and each example's pupil; None when no pupil is there twice."""
    for identity in identities(table) or _unheaded_identities(table, len(examples.classes)):
        keys = pupil_keys(identity.columns).of_row[rows]
        sizes = np.bincount(keys + 1)[1:]
        if np.count_nonzero(sizes) >= FEWEST_PUPILS and sizes.max() > 1:
            pupils = each_its_own(keys)
            if identity.is_borne_out(pupils, examples.outcome):
                return identity.name, pupils
    copies = _copies(examples)
    return "" if copies is None else "set of values", copies


def noun_for_rows(table: Table, known: RowNoun = RowNoun.ROW) -> RowNoun:
    """Pupils or students only where a column says who each row is, and nobody is there twice.

    Headings alone will not do: a sheet with `Pupils on roll` has a row for each school.
    `known` is the noun of a table like this one, and holds where this one does not say.
    """
    found = identities(table)
    if not found:
        return known
    identity = found[0]
    named = row_noun([column.name for column in identity.columns])
    if not named and identity.is_of_a_person:
        named = row_noun(table.names)
    noun = RowNoun(named or known)
    if noun is RowNoun.ROW or _has_repeats(identity):
        return RowNoun.ROW
    return noun


def _has_repeats(identity: Identity) -> bool:
    keys = pupil_keys(identity.columns).of_row
    return bool((np.bincount(keys[keys != BLANK]) > 1).any())


def _holds_ids(column: Column) -> bool:
    """A column headed just `Student` may hold names."""
    if not column.is_id:
        return False
    are_names = all(" " in text and not any(map(str.isdigit, text)) for text in column.values[:20])
    return not (column.values and are_names and names_rows(column.name))


def _unheaded_identities(table: Table, classes: int) -> list[Identity]:
    """Under a heading in another language, stacked terms' names or IDs have a few rows to each value."""
    fewest = max(30, 4 * classes, len(table) / 6)
    most = 0.8 * len(table)
    sized = (one for one in table.columns if fewest <= one.distinct <= most and one.kind != "date" and not one.unit)
    whole = (one for one in sized if not (one.levels % 1).any())
    likeliest_first = sorted(whole, key=lambda one: (one.is_measured, -one.distinct))
    return [Identity((one,), 0.5, _STANDARD_ERRORS_UNHEADED) for one in likeliest_first]


def each_its_own(keys: Ints) -> Ints:
    """Pupils numbered from 0, where a row with no key is a pupil of its own."""
    return np.unique(np.where(keys == BLANK, keys.max() + 1 + np.arange(len(keys)), keys), return_inverse=True)[1]


def _copies(examples: Examples) -> Ints | None:
    """Rows that were pasted twice: many are alike in every value and in their outcome, far more than luck makes."""
    prints = np.zeros(len(examples), dtype=np.uint64)
    for ranks in examples.ranks:
        prints *= _MIXER
        prints += ranks.view(np.uint32)
    if np.count_nonzero(np.diff(np.sort(prints)) == 0) < max(FEWEST_PUPILS, _FEWEST_COPIED * len(prints) / 2):
        return None
    _, firsts, groups, sizes = np.unique(prints, return_index=True, return_inverse=True, return_counts=True)
    copied = np.count_nonzero(sizes > 1)
    disagreeing = np.count_nonzero(np.bincount(groups, examples.outcome != examples.outcome[firsts][groups]))
    by_luck = math.prod(map(_chance_of_agreeing, examples.ranks)) * len(sizes) ** 2 / 2
    are_copies = copied >= max(FEWEST_PUPILS, _FEWEST_COPIED * len(sizes), _TIMES_LUCK * by_luck)
    return groups if are_copies and disagreeing <= copied / 10 else None


def _chance_of_agreeing(codes: Ints) -> float:
    """For two rows picked at random."""
    return float(np.square(np.bincount(codes + 1) / len(codes)).sum())
