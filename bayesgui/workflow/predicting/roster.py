"""Every row of a file by every outcome predicted for it. A single outcome makes a roster of one listing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, look_up, ratio
from bayesgui.basics.notice import Notice
from bayesgui.basics.wording import listed
from bayesgui.tables.table import Table
from bayesgui.workflow.predicting.cautions import PredictionNotice
from bayesgui.workflow.predicting.changes import list_changes_from
from bayesgui.workflow.predicting.listing import Listing, ListOptions, listing_of
from bayesgui.workflow.predicting.run import PredictionRun
from bayesgui.workflow.predicting.support import SupportList, list_by_risk


@dataclass(frozen=True, eq=False)
class Roster:
    """Its own arrays go by the rows of `table`."""

    listings: tuple[Listing, ...]
    support: SupportList | None = None
    """Where there are several outcomes: one list over all of them, by `risks`. Each listing has its own as well."""
    untaken: tuple[str, ...] = ()
    """Subjects that were left out because no row takes them."""

    @property
    def is_several(self) -> bool:
        return len(self.listings) + len(self.untaken) > 1

    @cached_property
    def table(self) -> Table:
        """Every row, whatever it takes, with the columns that any model's steps made."""
        tables = [listing.predictions.matched.whole_table for listing in self.listings]
        return tables[0].with_columns(column for table in tables[1:] for column in table.columns)

    @cached_property
    def places(self) -> Ints:
        """Outcome by row: the row in that listing, or BLANK for a pupil who does not take the subject."""
        places = np.full((len(self.listings), len(self.table)), BLANK)
        for line, listing in zip(places, self.listings, strict=True):
            line[listing.predictions.matched.rows] = np.arange(len(listing.predictions))
        return places

    @cached_property
    def has_targets(self) -> bool:
        return any(listing.targets for listing in self.listings)

    @cached_property
    def gaps(self) -> Floats:
        """Outcome by row, with NaN where there is none."""
        return self._spread(lambda listing: listing.targets.gaps if listing.targets else None)

    @cached_property
    def below_target(self) -> Ints:
        """In how many subjects each row is expected to fall short."""
        counts: Ints = np.count_nonzero(self.gaps < 0, axis=0)
        return counts

    @cached_property
    def risks(self) -> Floats:
        """Each row's mean chance of missing a target or, without targets, of the result to catch."""
        risks = self._spread(self._risks_in)
        return ratio(np.nansum(risks, axis=0), np.count_nonzero(~np.isnan(risks), axis=0), np.nan)

    @cached_property
    def ranked(self) -> Ints:
        """Every row, the highest risk first and those with none last."""
        return np.argsort(-self.risks.round(12), kind="stable")

    @cached_property
    def list_changes(self) -> Ints | None:
        """For each row a ListChange, or BLANK. None unless there is a list over all subjects and an earlier export."""
        compared = [listing.changes for listing in self.listings if listing.changes]
        if self.support is None or not compared:
            return None
        was_on = np.zeros(len(self.table), dtype=bool)
        for changes in compared:
            was_on[changes.predictions.matched.rows] |= changes.were_on(changes.issued.listed_overall)
        return list_changes_from(was_on, self.support, np.isnan(self.risks))

    @cached_property
    def takes_nothing(self) -> Flags:
        result: Flags = (self.places == BLANK).all(axis=0)
        return result

    @property
    def notices(self) -> tuple[Notice, ...]:
        notices = [notice for listing in self.listings for notice in listing.notices]
        rows = tuple(self.table.row_numbers[self.takes_nothing].tolist())
        if rows and self.is_several:
            text = (
                f"These rows have no mark in any subject, so they get no prediction: {listed(map(str, rows), most=4)}."
            )
            notices.append(Notice(text, urgent=True, kind=PredictionNotice.TOO_LITTLE, rows=rows))
        return tuple(notices)

    def _risks_in(self, listing: Listing) -> Floats | None:
        if listing.targets:
            return 1 - listing.targets.chances
        if self.has_targets or not listing.outcome.catch:
            return None
        return np.where(listing.predictions.too_little, np.nan, listing.predictions.catch_chances)

    def _spread(self, values_of: Callable[[Listing], Floats | None]) -> Floats:
        spread = np.full(self.places.shape, np.nan)
        for at, listing in enumerate(self.listings):
            values = values_of(listing)
            if values is not None:
                spread[at] = look_up(values, self.places[at], np.nan)
        return spread


def roster_of(run: PredictionRun, options: ListOptions) -> Roster:
    """Of a run that is ready. Among several outcomes, one that can have no support list goes without."""
    can_list = [one.model.outcome.name in options.targets or bool(one.model.outcome.catch) for one in run.outcomes]
    listings = []
    for outcome, has_list in zip(run.outcomes, can_list, strict=True):
        assert outcome.predictions is not None
        own_options = options if has_list or not any(can_list) else replace(options, rule=None)
        listings.append(listing_of(outcome.predictions, own_options, outcome.changes))
    roster = Roster(tuple(listings), untaken=run.untaken)
    if options.rule is None or not roster.is_several:
        return roster
    with_a_risk = roster.ranked[~np.isnan(roster.risks[roster.ranked])]
    return replace(roster, support=list_by_risk(roster.risks, with_a_risk, options.rule))
