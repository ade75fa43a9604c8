"""Other years' files, to be put through the same steps."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QLayout, QWidget

from bayesgui.gui.steps.fields import Changed, Lines, section, text_field
from bayesgui.gui.steps.form import Form, Place, require
from bayesgui.gui.steps.source_picker import SourcePicker
from bayesgui.gui.widgets.controls import label
from bayesgui.gui.widgets.layout import card, column, refill, row
from bayesgui.prepare.steps import Year, Years, source_name, sources_of
from bayesgui.prepare.steps.suggest import free_name
from bayesgui.tables.source import Source
from bayesgui.workflow.studying.year_files import counterparts, name_of_year
from bayesgui.workflow.studying.years import YEAR_COLUMN, files_not_found, likely_next_year, likely_year


class YearCard(QWidget):
    def __init__(self, place: Place, changed: Changed, year: Year | None) -> None:
        super().__init__()
        self._place = place
        self._changed = changed
        self._first = place.sources[0]
        self._guessed_from = year.source.path if year else ""
        self._name = text_field("Name of the year", "", changed)
        self._others: dict[Source, SourcePicker] = {}
        self._other_rows = column(gap=6)
        self._main = SourcePicker(place, self._main_chosen, year.source if year else None, only_urgent=True)
        naming = row(label("Year"), (self._name, 1))
        self.setLayout(column(card(naming, _in_place_of(self._first, self._main), self._other_rows, gap=6, margin=8)))
        self.setFocusProxy(self._main)
        if year:
            self._show(year)

    @property
    def source(self) -> Source | None:
        return self._main.source

    def year(self) -> Year:
        require(self.source, f"Choose that year's file in place of {source_name(self._first)}.")
        assert self.source
        files = []
        for usual, picker in self._others.items():
            require(picker.source, f"Choose that year's file in place of {source_name(usual)}.")
            assert picker.source
            files.append((usual, picker.source))
        return Year(self._name.text().strip(), self.source, tuple(files))

    def _main_chosen(self) -> None:
        """The other files follow the first."""
        if self.source and self.source.path != self._guessed_from:
            self._guessed_from = self.source.path
            self._show(likely_year(self._first, self._place.earlier, self.source))
        self._changed()

    def _show(self, year: Year) -> None:
        self._name.setText(year.name)
        not_found = files_not_found(year, self._place.earlier)
        self._others = {}
        for usual in sources_of(self._place.earlier):
            place = replace(self._place, sources=(*counterparts(usual, self._first, year.source), usual))
            own = None if usual in not_found else year.in_place_of(usual)
            self._others[usual] = SourcePicker(place, self._changed, own, only_urgent=True)
        refill(self._other_rows, *(_in_place_of(usual, picker) for usual, picker in self._others.items()))


def _in_place_of(usual: Source, picker: SourcePicker) -> QLayout:
    file = Path(usual.path).name
    name = f"{file} ({usual.reading.sheet})" if usual.reading.sheet else file
    return column(label(f"In place of {name}", "muted", wrap=True), picker, gap=2)


class YearsForm(Form):
    title = "Add another year"
    about = "Run the same steps on another year's files, and add its rows. The year is never used to predict."

    def __init__(self, place: Place, changed: Changed, step: Years | None) -> None:
        super().__init__(place, changed, step)
        self._column = step.column if step else free_name(YEAR_COLUMN, self.table)
        first = step.first if step else name_of_year(place.sources[0])
        self._first = text_field("Year of the open files", first, changed)
        self._years = Lines("year", "Add one more year", self._next_card, changed)
        if step:
            self._years.show_lines(YearCard(place, changed, year) for year in step.others)
        else:
            self._years.show_lines([self._next_card()])
        self.lay_out(row(label("The open files are of"), (self._first, 1)), section("Add", self._years))

    def step(self) -> Years:
        return Years(self._first.text().strip(), tuple(card.year() for card in self._years.lines), self._column)

    def _next_card(self) -> YearCard:
        first = self.place.sources[0]
        used = [card.source for card in self._years.lines if card.source]
        source = likely_next_year(first, self.place.earlier, used)
        year = likely_year(first, self.place.earlier, source) if source else None
        return YearCard(self.place, self.changed, year)
