"""Predictions as a spreadsheet: the user's own columns and rows in their own order, with the answers added."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

import numpy as np

from bayesgui import __version__
from bayesgui.basics import progress
from bayesgui.basics.arrays import Ints
from bayesgui.basics.wording import listed, spelling_key, unused_name
from bayesgui.present.models import how_it_tested, origin
from bayesgui.present.predictions import NOT_CAUSES, support_outlook, support_rule
from bayesgui.tables.build import category_column, chance_column, table_of
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.tables.write import write_table
from bayesgui.workflow.files.outputs import refuse_overwriting
from bayesgui.workflow.files.splitting import split_paths
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.predictions import TOO_LITTLE, Predictions, left_out_names
from bayesgui.workflow.predicting.support import SupportList

PREDICTION, SUPPORT, REASONS, WARNINGS = "Prediction", "Support list", "Main reasons", "Warnings"
_ROWS_AT_ONCE = 10_000


def added_headings(model: Model) -> list[str]:
    return [PREDICTION, *(f"Chance of {name}" for name in model.outcome.classes), SUPPORT, REASONS, WARNINGS]


@dataclass(frozen=True, eq=False)
class Export:
    predictions: Predictions
    support: SupportList | None = None
    headings: Mapping[str, str] = field(default_factory=dict)
    """The user's names for any of the `added_headings`."""
    split_by: str | None = None

    def table(self) -> Table:
        table = self.predictions.matched.table
        taken = set(map(spelling_key, table.names))
        wished = ((self.headings.get(column.name, "").strip() or column.name, column) for column in self._added())
        added = [replace(column, name=unused_name(name, taken)) for name, column in wished]
        return replace(table, name="Predictions", columns=(*table.columns, *added))

    def files(self, path: Path) -> Mapping[Path, Ints | None]:
        """What `write` would make, and the rows of each; None for all."""
        return split_paths(self.predictions.matched.table[self.split_by], path) if self.split_by else {path: None}

    def write(self, path: Path, inputs: Iterable[str | Path]) -> None:
        files, inputs = self.files(path), list(inputs)
        for file in files:
            refuse_overwriting(file, inputs)
        table, about = self.table(), self._about()
        for file in progress.each(list(files)):
            rows = files[file]
            write_table(table if rows is None else table.take(rows), file, [about])

    def _added(self) -> list[Column]:
        """A row with too little information gets no chances, which could be sorted to the safe end."""
        predictions, classes = self.predictions, self.predictions.model.outcome.classes
        too_little = predictions.too_little
        chances = np.where(too_little[:, None], np.nan, predictions.chances)
        progress.tick()
        columns = [
            category_column(
                PREDICTION, np.where(too_little, len(classes), predictions.predicted), (*classes, TOO_LITTLE)
            ),
            *(
                chance_column(f"Chance of {name}", chances[:, at])
                for at, name in progress.each(list(enumerate(classes)))
            ),
        ]
        if self.support:
            marks = np.where(too_little, 2, self.support.marked)
            columns.append(category_column(SUPPORT, marks, ("No", "Yes", "Check by hand")))
        blocks = np.array_split(np.arange(len(predictions)), len(predictions) // _ROWS_AT_ONCE + 1)
        reasons = _text_column(REASONS, (predictions.reason_texts(rows) for rows in progress.each(blocks)))
        return [*columns, reasons, _text_column(WARNINGS, (predictions.warnings[rows] for rows in blocks))]

    def _about(self) -> Table:
        """It says nothing of any row, because every part of a split export carries it."""
        model, matched = self.predictions.model, self.predictions.matched
        without = left_out_names(matched)
        whole = "Over all the files of the split, not this one alone: " if self.split_by else ""
        facts = {
            "Model": f"{model.title}, predicting {model.outcome.name}",
            "Training": origin(model),
            "How well it tested": how_it_tested(model),
            "Columns that it reads": listed(model.strongest, most=40),
            "Columns left out": without and f"{listed(without, most=40)}. It may do worse than it tested.",
            "Predicted": f"{matched.table.name}, on {date.today():%Y-%m-%d}, with bayesgui {__version__}",
            SUPPORT: self.support
            and f"{whole}{support_rule(self.support, model)} {support_outlook(self.support, model)}",
            REASONS: NOT_CAUSES,
            TOO_LITTLE: "Most of what the model needs is blank in such a row. It is not known to be safe.",
        }
        said = {topic: text for topic, text in facts.items() if isinstance(text, str) and text}
        return table_of("About the model", [_text_column("About", [said]), _text_column("Details", [said.values()])])


def _text_column(name: str, blocks: Iterable[Iterable[str]]) -> Column:
    codes = {"": -1}
    parts = [np.array([codes.setdefault(text, len(codes) - 1) for text in block], np.int32) for block in blocks]
    return category_column(name, np.concatenate(parts), list(codes)[1:])
