"""Predictions as a spreadsheet: the user's own columns and rows in their own order, with the answers added."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import Path

from bayesgui import __version__
from bayesgui.basics import progress
from bayesgui.basics.arrays import Ints
from bayesgui.basics.files import all_or_nothing
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed, spelling_key, unused_name
from bayesgui.present.live.about import live_facts
from bayesgui.present.live.limits import check_path, check_roster
from bayesgui.present.models import how_it_tested, origin
from bayesgui.present.predict.columns import added_columns, text_column
from bayesgui.present.predict.estimates import ABOUT_RANGES
from bayesgui.present.predict.predictions import NOT_CAUSES, about_roster_support, about_support
from bayesgui.present.predict.roster import about_the_grid, roster_sheet
from bayesgui.present.predict.targets import ABOUT_GAPS, target_name
from bayesgui.present.result_wording import result_in_full
from bayesgui.present.subject_names import ALL_SUBJECTS
from bayesgui.tables.build import table_of
from bayesgui.tables.table import Table
from bayesgui.tables.writing.sheet_to_write import SheetToWrite
from bayesgui.tables.writing.write import write_table, write_workbook
from bayesgui.workflow.files.outputs import refuse_overwriting
from bayesgui.workflow.files.splitting import split_paths
from bayesgui.workflow.handing_out.protected import names_read, protected_names, without_naming
from bayesgui.workflow.predicting.headings import (
    EARLIER_CHANCE,
    GAP,
    REASONS,
    SUPPORT,
    TARGET,
    chance_heading,
    heading_among_several,
)
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.predictions import TOO_LITTLE, left_out_names
from bayesgui.workflow.predicting.roster import Roster


@dataclass(frozen=True, eq=False)
class Export:
    roster: Roster
    headings: Mapping[str, str] = field(default_factory=dict)
    """The user's names for any of the `added_headings`."""
    split_by: str | None = None
    live: bool = False
    """The answers are formulas, which follow the row's cells."""
    kept: Collection[str] = ()
    """The protected columns that split files are to have. They go to other staff, so by default they have none."""

    @cached_property
    def _protected(self) -> frozenset[str]:
        return protected_names(self.roster) if self.split_by else frozenset()

    @property
    def _left_off(self) -> frozenset[str]:
        split_by = self.roster.table[self.split_by].name if self.split_by else ""
        return self._protected - {*self.kept, split_by}

    def table(self) -> Table:
        table = self.roster.table
        own = [column for column in table.columns if column.name not in self._left_off]
        taken = set(map(spelling_key, table.names))
        added = []
        for column in added_columns(without_naming(self.roster, self._protected)):
            wished = self.headings.get(column.name, "").strip() or column.name
            added.append(replace(column, name=unused_name(wished, taken)))
        return replace(table, name="Predictions", columns=(*own, *added))

    def files(self, path: Path) -> Mapping[Path, Ints | None]:
        """What `write` would make, and the rows of each; None for all."""
        if self.split_by:
            return split_paths(self.roster.table[self.split_by], path)
        return {path: None}

    def write(self, path: Path, inputs: Iterable[str | Path]) -> None:
        files = self.files(path)
        inputs = list(inputs)
        for file in files:
            refuse_overwriting(file, inputs)
        if self.live:
            check_path(path)
            check_roster(self.roster)
            self._check_formulas_have_their_columns()
        table, about = self.table(), self.about()
        with all_or_nothing():
            for file in progress.each(list(files)):
                rows = files[file]
                if self.live:
                    self._write_live(table, rows, file)
                else:
                    write_table(table if rows is None else table.take(rows), file, [*self._grid(file, rows), about])

    def _check_formulas_have_their_columns(self) -> None:
        needed = sorted(name for listing in self.roster.listings for name in names_read(listing) & self._left_off)
        if needed:
            raise Problem(
                f"The formulas need {listed(dict.fromkeys(needed))}, which split files leave off as protected.",
                "Split without live formulas, or choose to keep those columns (--show COLUMN).",
            )

    def _write_live(self, table: Table, rows: Ints | None, file: Path) -> None:
        """The grid of all subjects is left out, since it would not follow the formulas."""
        from bayesgui.present.live.workbook import live_sheets

        predictions, model = live_sheets(self.roster, table, rows)
        about = self.about(live_facts(self.roster, frozenset(predictions.formulas)))
        write_workbook([predictions, model, about], file)

    def about(self, first_facts: Mapping[str, str] | None = None) -> Table:
        """It says nothing of any row, because every part of a split export carries it."""
        roster = self.roster
        facts = {"Predicted": f"{roster.table.name}, on {date.today():%Y-%m-%d}, with bayesgui {__version__}"}
        if roster.is_several:
            if not self.live:
                facts[ALL_SUBJECTS] = about_the_grid(roster)
            facts[SUPPORT] = self._of_all_files(about_roster_support(roster))
            for listing in roster.listings:
                own_facts = self._facts_of(listing).items()
                facts |= {heading_among_several(listing.outcome.name, topic): text for topic, text in own_facts}
        else:
            facts = self._facts_of(roster.listings[0]) | facts
        if roster.has_targets:
            facts[GAP] = ABOUT_GAPS
        if any(listing.predictions.estimates for listing in roster.listings):
            facts["Likely range"] = ABOUT_RANGES
        if self._left_off:
            facts["Left off"] = "Protected columns are left off this file, and the reasons do not name them."
        facts[REASONS] = NOT_CAUSES
        facts[TOO_LITTLE] = "Most of what the model needs is blank in such a row. It is not known to be safe."
        facts = {topic: text for topic, text in {**(first_facts or {}), **facts}.items() if text}
        return table_of("About the model", [text_column("About", [facts]), text_column("Details", [facts.values()])])

    def _grid(self, file: Path, rows: Ints | None) -> list[SheetToWrite]:
        """Pupils by subjects, as the window shows them, where a workbook has room for it."""
        if not self.roster.is_several or file.suffix.lower() != ".xlsx":
            return []
        return [roster_sheet(self.roster, rows)]

    def _facts_of(self, listing: Listing) -> dict[str, str]:
        model = listing.predictions.model
        outcome = listing.outcome
        facts = {
            "Model": f"{model.title}, predicting {outcome.name}",
            "Training": origin(model),
            "How well it tested": how_it_tested(model),
            "Columns that it reads": listed(model.strongest, most=40),
        }
        if self._left_off.intersection(model.strongest):
            del facts["Training"], facts["Columns that it reads"]
        without = left_out_names(listing.predictions.matched)
        if without:
            facts["Columns left out"] = f"{listed(without, most=40)}. It may do worse than it tested."
        if listing.targets:
            facts[TARGET] = target_name(listing.targets)
        facts[SUPPORT] = self._of_all_files(about_support(listing))
        if not outcome.predicts_mark:
            result = outcome.classes[outcome.focus[0]]
            facts[chance_heading(result)] = f"The chance that {outcome.name} is {result}."
        if listing.changes and not outcome.predicts_mark:
            facts[EARLIER_CHANCE] = f"The chance of {result_in_full(outcome)} in {listing.changes.issued.table.name}."
        return facts

    def _of_all_files(self, about_the_list: str) -> str:
        if about_the_list and self.split_by:
            return f"Over all the files of the split, not this one alone: {about_the_list}"
        return about_the_list
