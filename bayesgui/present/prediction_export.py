"""Predictions as a spreadsheet: the user's own columns and rows in their own order, with the answers added."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from bayesgui import __version__
from bayesgui.basics import progress
from bayesgui.basics.arrays import Ints
from bayesgui.basics.files import all_or_nothing
from bayesgui.basics.wording import listed, spelling_key, unused_name
from bayesgui.present.estimates import ABOUT_RANGES
from bayesgui.present.models import how_it_tested, origin
from bayesgui.present.prediction_columns import added_columns, text_column
from bayesgui.present.predictions import NOT_CAUSES, support_outlook, support_rule
from bayesgui.present.result_wording import result_in_full
from bayesgui.tables.build import table_of
from bayesgui.tables.table import Table
from bayesgui.tables.write import write_table
from bayesgui.workflow.files.outputs import refuse_overwriting
from bayesgui.workflow.files.splitting import split_paths
from bayesgui.workflow.predicting.headings import EARLIER_CHANCE, REASONS, SUPPORT, chance_heading
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.predictions import TOO_LITTLE, left_out_names


@dataclass(frozen=True, eq=False)
class Export:
    listing: Listing
    headings: Mapping[str, str] = field(default_factory=dict)
    """The user's names for any of the `added_headings`."""
    split_by: str | None = None

    def table(self) -> Table:
        table = self.listing.predictions.matched.table
        taken = set(map(spelling_key, table.names))
        columns = added_columns(self.listing)
        wished = ((self.headings.get(column.name, "").strip() or column.name, column) for column in columns)
        added = [replace(column, name=unused_name(name, taken)) for name, column in wished]
        return replace(table, name="Predictions", columns=(*table.columns, *added))

    def files(self, path: Path) -> Mapping[Path, Ints | None]:
        """What `write` would make, and the rows of each; None for all."""
        return (
            split_paths(self.listing.predictions.matched.table[self.split_by], path) if self.split_by else {path: None}
        )

    def write(self, path: Path, inputs: Iterable[str | Path]) -> None:
        files, inputs = self.files(path), list(inputs)
        for file in files:
            refuse_overwriting(file, inputs)
        table, about = self.table(), self._about()
        with all_or_nothing():
            for file in progress.each(list(files)):
                rows = files[file]
                write_table(table if rows is None else table.take(rows), file, [about])

    def _about_the_chances(self) -> dict[str, str]:
        outcome, changes = self.listing.predictions.model.outcome, self.listing.changes
        if outcome.predicts_mark:
            return {}
        result = outcome.classes[outcome.focus[0]]
        facts = {chance_heading(result): f"The chance that {outcome.name} is {result}."}
        if changes:
            facts[EARLIER_CHANCE] = f"The chance of {result_in_full(outcome)} in {changes.issued.table.name}."
        return facts

    def _about(self) -> Table:
        """It says nothing of any row, because every part of a split export carries it."""
        model, matched = self.listing.predictions.model, self.listing.predictions.matched
        support = self.listing.support
        without = left_out_names(matched)
        whole = "Over all the files of the split, not this one alone: " if self.split_by else ""
        facts = {
            "Model": f"{model.title}, predicting {model.outcome.name}",
            "Training": origin(model),
            "How well it tested": how_it_tested(model),
            "Columns that it reads": listed(model.strongest, most=40),
            "Columns left out": without and f"{listed(without, most=40)}. It may do worse than it tested.",
            "Predicted": f"{matched.table.name}, on {date.today():%Y-%m-%d}, with bayesgui {__version__}",
            SUPPORT: support and f"{whole}{support_rule(support, model)} {support_outlook(support, model)}",
            **self._about_the_chances(),
            "Likely range": ABOUT_RANGES if model.errors else "",
            REASONS: NOT_CAUSES,
            TOO_LITTLE: "Most of what the model needs is blank in such a row. It is not known to be safe.",
        }
        said = {topic: text for topic, text in facts.items() if isinstance(text, str) and text}
        return table_of("About the model", [text_column("About", [said]), text_column("Details", [said.values()])])
