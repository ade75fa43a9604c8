"""Choosing another sheet, file or Access table."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.problem import Problem
from bayesgui.gui.jobs import Task
from bayesgui.gui.steps.fields import Changed
from bayesgui.gui.steps.form import Place
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.controls import Chooser, button
from bayesgui.gui.widgets.layout import column, row
from bayesgui.gui.widgets.notices import NoticesView
from bayesgui.tables.source import Reading, Source
from bayesgui.tables.table import Table
from bayesgui.workflow.studying.table_cache import table_at

_READING = Task("Reading")


class SourcePicker(QWidget):
    def __init__(
        self,
        place: Place,
        changed: Changed,
        source: Source | None,
        guess: Source | None = None,
        *,
        only_urgent: bool = False,
    ) -> None:
        """`changed` is called once the choice has been read, or has failed to be."""
        super().__init__()
        self.source = source
        self._guess = None if source else guess
        self._place, self._changed = place, changed
        self._only_urgent = only_urgent
        self._file = Chooser("File", lambda path: self._choose(Source(path)), letters=10)
        self._file.setPlaceholderText("No file chosen")
        self._sheet = Chooser("Sheet", self._choose_sheet, letters=8)
        self._sheet.hide()
        self._notices = NoticesView(self._overrule, most=1)
        browse = button("Choose a file…", self._browse)
        self.setLayout(column(row((self._file, 3), (self._sheet, 2), browse, gap=5), self._notices, gap=4))
        self.setFocusProxy(browse)
        self._choose(source or guess)

    def _choose(self, source: Source | None) -> None:
        self.source = source
        paths = dict.fromkeys(each.path for each in (*self._place.sources, *filter(None, [source])))
        self._file.offer([(Path(path).name, path) for path in paths], source and source.path)
        if source is None or source.reading.sheet is None:
            self._sheet.hide()
        if source:
            self._place.jobs.run(self, _READING, lambda: table_at(source), self._read, self._not_read, "preview")

    def _read(self, table: Table) -> None:
        assert self.source
        self._guess = None
        if len(table.sheets) > 1 and self.source.reading.sheet is None:
            # Named, so that the step keeps to this sheet when others are added before it.
            self._choose_sheet(table.sheet)
            return
        self._sheet.offer([(sheet, sheet) for sheet in table.sheets], table.sheet)
        self._sheet.setVisible(len(table.sheets) > 1)
        notices = [notice for notice in table.notices if notice.urgent or not self._only_urgent]
        self._notices.show_notices(filter(_worth_asking, notices))
        self._changed()

    def _not_read(self, _problem: Problem) -> None:
        """The preview says why. A guess that cannot be read is simply dropped."""
        self._notices.show_notices([])
        if self.source == self._guess:
            self._choose(None)
        self._changed()

    def _choose_sheet(self, sheet: str) -> None:
        assert self.source
        self._choose(Source(self.source.path, Reading(sheet=sheet)))

    def _overrule(self, overrule: Overrule) -> None:
        assert self.source and isinstance(overrule.settings, Reading)
        self._choose(Source(self.source.path, overrule.settings))

    def _browse(self) -> None:
        path = dialogs.file_to_open(self, "Choose the other table", beside=self._place.sources[0].path)
        if path:
            self._choose(Source(str(path)))


def _worth_asking(notice: Notice) -> bool:
    """Decisions about rows and headings, and any that are urgent."""
    return bool(notice.overrules) and (notice.urgent or not notice.columns)


def unused_sheet(place: Place, chosen: tuple[Source, ...] = ()) -> Source | None:
    """The next sheet of this table's own workbook."""
    path = place.sources[0].path
    used = {place.table.sheet, *(source.reading.sheet for source in (*place.sources, *chosen) if source.path == path)}
    after = place.table.sheets.index(place.table.sheet) if place.table.sheet in place.table.sheets else 0
    free = [sheet for sheet in place.table.sheets[after:] if sheet not in used]
    return Source(path, Reading(sheet=free[0])) if free else None
