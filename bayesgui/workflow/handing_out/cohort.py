"""The pupils of a list, as a hand-out knows them: their names, their groups, and the columns worth showing."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Ints, Texts, look_up, ratio
from bayesgui.basics.languages import words
from bayesgui.basics.row_noun import RowNoun
from bayesgui.prepare.outcomes.subjects import named_for_subject
from bayesgui.prepare.vocabulary import is_background, is_target
from bayesgui.tables.cells.labels import HeadingRole, heading_role
from bayesgui.tables.cells.topics import subject_of
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.workflow import privacy
from bayesgui.workflow.handing_out.protected import protected_names, without_naming
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.roster import Roster

_NAME_ROLES = (HeadingRole.NAME, HeadingRole.NAME_PART, HeadingRole.PERSON)
_MOST_NAME_PARTS = 3
_MOST_BLANK = 0.25
"""Past this share, a column is likely to be of a subject that many do not take."""
_LEADING_COLUMNS = 4
"""Under a heading that is not understood, a label among these is a name. One further on may be a comment."""


@dataclass(frozen=True, eq=False)
class Cohort:
    roster: Roster
    """Its reasons name no protected column."""
    protected: frozenset[str]

    @property
    def table(self) -> Table:
        return self.roster.table

    @property
    def outcome_names(self) -> list[str]:
        return [listing.outcome.name for listing in self.roster.listings]

    @cached_property
    def noun(self) -> RowNoun:
        """A hand-out is always about people."""
        noun = self.roster.listings[0].predictions.row_noun
        return RowNoun.PUPIL if noun is RowNoun.ROW else noun

    @cached_property
    def id_column(self) -> Column | None:
        return next((column for column in self.table.columns if column.is_id), None)

    @cached_property
    def name_columns(self) -> list[Column]:
        others = [column for column in self.table.columns if column is not self.id_column]
        named = [column for column in others if heading_role(column.name) in _NAME_ROLES]
        if named:
            return named[:_MOST_NAME_PARTS]
        labels = [column for column in others[:_LEADING_COLUMNS] if column.identifies]
        return [column for column in labels if heading_role(column.name) is None][:1]

    @cached_property
    def names(self) -> Texts:
        """What to call each row. Its `reference` stands in where it has no name."""
        names = np.empty(len(self.table), dtype=object)
        for row in range(len(self.table)):
            names[row] = " ".join(column.texts[row] for column in self.name_columns).strip() or self.reference(row)
        return names

    def names_apart(self, rows: Ints) -> list[str]:
        """Two of one name among these rows are told apart."""
        counts = Counter(self.names[rows])
        names = []
        for row in rows.tolist():
            name = self.names[row]
            names.append(name if counts[name] == 1 else f"{name} ({self.reference(row)})")
        return names

    @cached_property
    def is_listed(self) -> Flags | None:
        """For each row; None without a support list."""
        roster = self.roster
        if roster.is_several:
            return roster.support.marked if roster.support else None
        support = roster.listings[0].support
        return look_up(support.marked, roster.places[0], False) if support else None

    @cached_property
    def standing(self) -> Ints:
        """Each row's place when those most in need come first, and those with no prediction last."""
        roster = self.roster
        shares_ahead = np.full(roster.places.shape, np.nan)
        for line, listing in zip(shares_ahead, roster.listings, strict=True):
            line[listing.predictions.matched.rows[listing.ranked]] = np.linspace(0, 1, len(listing.ranked))
        is_known = ~np.isnan(shares_ahead)
        mean_share = ratio(np.nansum(shares_ahead, axis=0), is_known.sum(axis=0), np.nan)
        order = np.lexsort((mean_share, -roster.risks.round(12)))
        return np.argsort(order)

    @cached_property
    def usual_group(self) -> str:
        """The column of classes or tutors, if one is headed so."""
        shared = [column for column in self.table.columns if 1 < column.distinct <= len(self.table) / 2]
        columns = [column for column in shared if column.name not in self.protected]
        classes = [column for column in columns if words("group").found_in(column.name) and not column.is_measured]
        classes += [column for column in columns if is_background(column) and column.kind == "category"]
        return classes[0].name if classes else ""

    @property
    def columns_on_offer(self) -> list[str]:
        """All but those that a page shows anyway."""
        return [column.name for column in self.table.columns if column not in self.name_columns]

    def strongest_columns(self) -> list[str]:
        """Those that the models lean on and anyone may see, each model's strongest before any model's second."""
        ranked = [
            (place, name) for listing in self.roster.listings for place, name in enumerate(self._read_by(listing))
        ]
        in_order = dict.fromkeys(name for _, name in sorted(ranked, key=lambda pair: pair[0]))
        plain = [name for name in in_order if self._is_plain(name)]
        return [name for name in plain if self.table[name].blank.mean() <= _MOST_BLANK and not self.is_shared(name)]

    def is_shared(self, name: str) -> bool:
        """A class or a teacher, say. It tells of others as much as of the pupil."""
        column = self.table.find(name)
        return name == self.usual_group or (column is not None and not column.is_measured and is_background(column))

    def columns_of_subject(self, outcome: str) -> list[str]:
        """Its own marks so far."""
        if not (self.roster.is_several or subject_of(outcome)):
            return []
        return list(filter(self._is_plain, named_for_subject(outcome, self.outcome_names, self.table.names)))

    def _read_by(self, listing: Listing) -> list[str]:
        """By the file's own names."""
        found = {column.name: column.found for column in listing.predictions.matched.columns}
        return [found.get(name) or name for name in listing.predictions.model.strongest]

    def _is_plain(self, name: str) -> bool:
        column = self.table.find(name)
        if column is None or privacy.is_label(column):
            return False
        return not (name in self.protected or name in self.outcome_names or is_target(name))

    def is_rough(self, row: int) -> bool:
        """Something is odd about its values, for at least half of the outcomes that it has an answer for."""
        pairs = zip(self.roster.listings, self.roster.places[:, row].tolist(), strict=True)
        remarks = [listing.predictions.remarks[place] for listing, place in pairs if has_answer(listing, place)]
        return any(remarks) and 2 * sum(map(bool, remarks)) >= len(remarks)

    def reference(self, row: int) -> str:
        """Its ID, or failing that its row number."""
        if self.id_column is not None and self.id_column.texts[row]:
            return f"{self.id_column.name} {self.id_column.texts[row]}"
        return f"Row {self.table.row_numbers[row]}"


def has_answer(listing: Listing, place: int) -> bool:
    """Given a row's place in the listing, which is BLANK if it does not take the subject."""
    return place != BLANK and not listing.predictions.too_little[place]


def cohort_of(roster: Roster) -> Cohort:
    protected = protected_names(roster)
    return Cohort(without_naming(roster, protected), protected)
