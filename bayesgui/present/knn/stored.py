"""A model's stored rows as people know them: by name and sheet row when the spreadsheet is at hand."""

from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.basics.progress import each
from bayesgui.basics.wording import spelling_key
from bayesgui.learners.knn import KnnFit
from bayesgui.learners.knn.space import content_order, values_on
from bayesgui.prepare.examples import Attribute
from bayesgui.present.blocks import Cell, Grid, colours_of
from bayesgui.tables.column import Column
from bayesgui.workflow.model import Trained

MOST_LABELS = 3


class StoredRows:
    """A `row` here is a place among the model's shuffled rows, and a `line` is a place among its axes."""

    def __init__(self, trained: Trained) -> None:
        assert isinstance(trained.model.fitted, KnnFit)
        self.model = trained.model
        self.fit = trained.model.fitted
        self.classes = self.model.outcome.classes
        self.colours = colours_of(self.model.outcome)
        self.noun = self.model.row_noun
        attributes = self.model.attributes
        self.attributes: list[Attribute] = [attributes[axis.at] for axis in self.fit.axes]
        self.lines = sorted(range(len(self.fit.axes)), key=lambda line: -self.fit.axes[line].weight)
        """The heaviest first."""
        self.in_sheet_order: Ints = np.arange(len(self.fit.outcome))
        self.numbers: Ints = self.in_sheet_order + 1
        self.groups: Ints | None = None
        self.labels: tuple[Column, ...] = ()
        self._marks: Floats | None = None
        self.has_sheet = trained.study is not None
        if trained.study and (examples := trained.examples):
            order = content_order(values_on(self.fit.axes, examples), examples.outcome)
            table, self._table_rows = trained.rows_of(order)
            self.in_sheet_order, self.numbers = np.argsort(order), table.row_numbers[self._table_rows]
            if self.model.outcome.predicts_mark and examples.marks is not None:
                self._marks = examples.marks[order]
            self.groups = None if examples.groups is None else examples.groups[order]
            self.labels = tuple(table[name] for name in trained.study.roles.names("label")[:MOST_LABELS])

    @property
    def may_meet_themselves(self) -> bool:
        """Pupils have several rows, and without the spreadsheet nothing says which."""
        return self.fit.has_repeats and self.groups is None

    def label(self, row: int) -> str:
        texts = (column.cell_texts[column.cells[self._table_rows[row]]] for column in self.labels)
        names_first = sorted(filter(None, texts), key=_has_digit)  # A narrow list shows only the start.
        return "  ·  ".join(" ".join(text.split()) for text in names_first)

    def name(self, row: int) -> str:
        return self.label(row) or f"{'Row' if self.has_sheet else 'Stored row'} {self.numbers[row]}"

    def result(self, row: int) -> str:
        """The model keeps only a mark's band, but the spreadsheet has the mark."""
        if self._marks is None:
            return self.classes[int(self.fit.outcome[row])]
        return self.model.outcome.parts[0].attribute.show(float(self._marks[row]))

    def outcome_cell(self, row: int) -> Cell:
        return Cell(self.result(row), shade=0.4, colour=self.colours[self.fit.outcome[row]])

    def text(self, line: int, value: float) -> str:
        """A value in the sheet's own words; empty where blank."""
        attribute = self.attributes[line]
        if attribute.is_number:
            return attribute.show(value)
        (codes,) = np.nonzero(attribute.places == value)
        return attribute.values[codes[0]] if len(codes) else ""

    def matching(self, search: str) -> Ints:
        """The rows, in the sheet's order, that have each word in their name or outcome."""
        found = np.ones(len(self.numbers), dtype=bool)
        for word in spelling_key(search).split():
            found &= self._having(word)
        return self.in_sheet_order[found[self.in_sheet_order]]

    def _having(self, word: str) -> Flags:
        found: Flags = np.array([word in key.split() for key in map(spelling_key, self.classes)])[self.fit.outcome]
        for column, keys in zip(self.labels, self._label_keys, strict=True):
            found |= np.array([word in key for key in keys])[column.cells[self._table_rows]]
        if not self.labels and word.isdecimal() and len(word) < 10:
            found |= self.numbers == int(word)
        return found | (word in ("row", "stored") and not self.labels)

    @cached_property
    def _label_keys(self) -> list[list[str]]:
        return [list(map(spelling_key, column.cell_texts)) for column in each(self.labels)]


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


class RowList(Grid):
    """Some stored rows, to choose from."""

    def __init__(self, stored: StoredRows, rows: Ints) -> None:
        super().__init__(stored.noun.heading, (stored.noun.capitalize(), "Result"))
        self.stored, self.rows = stored, rows

    def __len__(self) -> int:
        return len(self.rows)

    def cell(self, row: int, column: int) -> Cell:
        return self.stored.outcome_cell(self.rows[row]) if column else Cell(self.stored.name(self.rows[row]))
