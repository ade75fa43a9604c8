"""One row for each key, with figures about its rows."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from bayesgui.gui.steps.conditions import Conditions
from bayesgui.gui.steps.fields import Changed, ColumnBox, Lines, section, text_field
from bayesgui.gui.steps.form import Form, Place, Unfinished, require
from bayesgui.gui.widgets.controls import Chooser, label
from bayesgui.gui.widgets.layout import card, column, framed, row
from bayesgui.prepare.steps import Summarise, Summary
from bayesgui.prepare.steps.columns import graded
from bayesgui.prepare.steps.suggest import figure_name, free_name, likely_key
from bayesgui.prepare.steps.wording import FIGURES
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table


class SummaryLine(QWidget):
    def __init__(self, table: Table, changed: Changed, summary: Summary) -> None:
        super().__init__()
        self._table = table
        self._changed = changed
        self._is_named = summary.name not in ("", figure_name(summary.figure, summary.column, summary.where))
        self._figure = Chooser("Figure", lambda _: self._edited(), letters=13)
        self._figure.offer([(words, figure) for figure, words in FIGURES.items()], summary.figure)
        self._column = ColumnBox("Column to summarise", self._edited).offering(table, summary.column)
        self._name = text_field("Name of the figure", summary.name, self._named)
        self._order = Chooser("Latest by", lambda _: changed(), letters=8)
        dates = [column.name for column in table.columns if column.kind == "date"]
        orders = [(column.name, column.name) for column in table.columns if column.is_measured or column.ordered]
        order = summary.order if summary.figure == "latest" else next(iter(dates), "")
        self._order.offer([("its place in the sheet", ""), *orders], order)
        self._ordering = framed(row(label("Latest by"), (self._order, 1)))
        self._where = Conditions(table, self._edited, summary.where, "Rows where…", fewest=0)
        what = row(self._figure, (self._column, 1), gap=5)
        naming = row(label("called"), (self._name, 1), gap=5)
        self.setLayout(column(card(what, naming, self._ordering, self._where, gap=4, margin=8)))
        self.setFocusProxy(self._figure)
        self._refresh()

    def summary(self) -> Summary:
        figure = self._figure.value
        where = self._where.conditions()
        require(self._column_name or not self._needs_column, f"Choose a column for “{FIGURES[figure]}”.")
        require(where or figure != "share", "Press “Rows where…” to say which rows to find the share of.")
        order = self._order.value if figure == "latest" else ""
        return Summary(self._name.text().strip(), figure, self._column_name, where, order or "")

    @property
    def _needs_column(self) -> bool:
        return self._figure.value not in ("count", "share")

    @property
    def _column_name(self) -> str:
        return self._column.name if self._needs_column else ""

    def _suits(self, column: Column) -> bool:
        return graded(column).is_measured or column.ordered or self._figure.value in ("distinct", "latest")

    def _refresh(self) -> None:
        self._column.offering(self._table, self._column.name, self._suits)
        self._column.setVisible(self._needs_column)
        self._ordering.setVisible(self._figure.value == "latest")
        if not self._is_named:
            with suppress(Unfinished):
                name = figure_name(self._figure.value, self._column_name, self._where.conditions())
                self._name.setText(free_name(name, self._table))
                self._name.setCursorPosition(0)

    def _edited(self) -> None:
        self._refresh()
        self._changed()

    def _named(self) -> None:
        self._is_named = True
        self._changed()


class SummariseForm(Form):
    title = "Summarise"
    about = "Turn a log with many rows for each pupil, class or school into one row for each."

    def __init__(self, place: Place, changed: Changed, step: Summarise | None) -> None:
        super().__init__(place, changed, step)
        step = step or Summarise((likely_key(self.table),), (Summary("", "count"),))
        self._keys = Lines("column", "And for each…", lambda: self._key(""), changed)
        self._keys.show_lines(map(self._key, step.keys))
        self._summaries = Lines("figure", "Add a figure", lambda: self._line(Summary("", "mean")), changed)
        self._summaries.show_lines(map(self._line, step.summaries))
        self.lay_out(section("One row for each", self._keys), section("With these figures", self._summaries))

    def step(self) -> Summarise:
        keys = tuple(dict.fromkeys(box.name for box in self._keys.lines))
        require(all(keys), "Choose what each new row stands for.")
        return Summarise(keys, tuple(line.summary() for line in self._summaries.lines))

    def _key(self, name: str) -> ColumnBox:
        return ColumnBox("One row for each", self.changed).offering(self.table, name)

    def _line(self, summary: Summary) -> SummaryLine:
        return SummaryLine(self.table, self.changed, summary)
