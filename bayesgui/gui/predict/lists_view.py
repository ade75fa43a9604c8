"""The lists of a predicted file under one row of tabs, with the match report as the last of them."""

from collections.abc import Callable
from enum import IntEnum

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from bayesgui.basics.arrays import BLANK
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted, shortened
from bayesgui.gui.data.reading import ReadingControls
from bayesgui.gui.predict.batch import Batch
from bayesgui.gui.predict.filter_bar import FilterBar
from bayesgui.gui.predict.list_pages import GroupTotalsPage, RowsPage
from bayesgui.gui.predict.match_view import MatchView
from bayesgui.gui.tab import Prompt, PromptView
from bayesgui.gui.widgets.controls import Chooser, OneLine, button, literal, named, restyle
from bayesgui.gui.widgets.layout import STRETCH, WIDE, card, column, framed, row
from bayesgui.gui.widgets.notices import NoticesView
from bayesgui.prepare.steps import Condition
from bayesgui.present.predict.columns import roster_to_filter, table_to_filter
from bayesgui.present.predict.forecasts import ABOUT_FORECASTS, grouping_columns
from bayesgui.present.predict.grids import ShownRows, changes_grid, ranked_grid, too_little_grid
from bayesgui.present.predict.match_report import match_summary
from bayesgui.present.predict.predictions import NOT_CAUSES
from bayesgui.present.predict.roster import key_to_the_grid, key_to_the_groups, roster_grid
from bayesgui.tables.decisions.choices import on_sheet
from bayesgui.tables.source import Reading
from bayesgui.tables.table import Table
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.predictions import TOO_LITTLE
from bayesgui.workflow.predicting.roster import Roster
from bayesgui.workflow.predicting.run import PredictionRun


class _List(IntEnum):
    SUBJECTS = 0
    RANKED = 1
    GROUPS = 2
    CHANGES = 3
    APART = 4
    MATCH = 5


_TITLES = ("Every subject", "Ranked rows", "By group", "Changes", TOO_LITTLE, "Match report")
_FOOTNOTES = {
    _List.RANKED: f"Click a row to open it. {NOT_CAUSES}",
    _List.GROUPS: f"Click a group to see its rows. {ABOUT_FORECASTS}",
    _List.CHANGES: "The largest moves come first. Click a row to open it.",
    _List.APART: "These rows get no prediction, and are not known to be safe. Someone should look at each.",
}
_GRIDS = {_List.RANKED: ranked_grid, _List.CHANGES: changes_grid, _List.APART: too_little_grid}


class ListsView(QWidget):
    def __init__(self, batch: Batch, open_row: Callable[[int], object], open_subject: Callable[[int], object]) -> None:
        super().__init__()
        self._batch = batch
        self._open_row = open_row
        self._open_subject = open_subject
        self._shown: Listing | Roster | None = None
        self._was_ready = False
        self._bar = named(QTabBar(expanding=False), "Lists")
        self._filter = FilterBar(self)
        self._rows = {kind: RowsPage(_TITLES[kind], lambda row, _: open_row(row)) for kind in _GRIDS}
        self._rows[_List.SUBJECTS] = RowsPage(_TITLES[_List.SUBJECTS], self._open_cell)
        self._groups = GroupTotalsPage(self._show_group)
        self._reading = ReadingControls(self._read_as, most_notices=3)
        self._match = MatchView(batch)
        self._report = framed(column(self._reading, (self._match, 1)))
        self._waiting = PromptView()
        self._waiting.show_prompt(Prompt("Predicting…", icon="model"))
        self._urgent = NoticesView(lambda overrule: self._read_as("", overrule.settings), most=2)
        self._summary = OneLine(kind="muted")
        self._footnote = OneLine(kind="muted")
        self._file = button("", lambda: self._bar.setCurrentIndex(_List.MATCH), "link", hint="How the file was read")
        self._sheet = Chooser("Sheet", self._choose_sheet, 12)
        self._pages = QStackedWidget()
        self._lay_out()
        self._bar.currentChanged.connect(self._show_page)
        self._filter.changed.connect(self._show_page)

    def show_run(self, run: PredictionRun, shown: Listing | Roster | None) -> None:
        """One subject's listing, or the roster of all; None unless the run is ready and current."""
        assert self._batch.source
        self._reading.show_reading(run.sheet, self._batch.source.reading, run.notices)
        self._summary.setText(match_summary(run.matched))
        restyle(self._summary, "muted" if run.is_ready else "caution")
        self._file.setText(literal(_about_the_file(run)))
        self._sheet.offer(((sheet, sheet) for sheet in run.sheet.sheets), run.sheet.sheet)
        self._sheet.setVisible(len(run.sheet.sheets) > 1)
        if shown is not None or not run.is_ready:
            self.show_lists(shown)
        else:
            self._show_page()
        if run.is_ready and not self._was_ready and self._bar.currentIndex() in (_List.SUBJECTS, _List.RANKED):
            self._rows[_List(self._bar.currentIndex())].setFocus()
        self._was_ready = run.is_ready

    def show_lists(self, shown: Listing | Roster | None) -> None:
        """A stop shows the match report, and getting past the last one shows the rows."""
        previous, self._shown = self._shown, shown
        offered = _lists_of(shown)
        wanted = _List(self._bar.currentIndex())
        if not self._was_ready or wanted not in offered:
            wanted = offered[0]
        if _List.CHANGES in offered and _earlier_table(shown) is not _earlier_table(previous):
            wanted = _List.CHANGES
        with QSignalBlocker(self._bar):
            for kind in _List:
                self._bar.setTabVisible(kind, kind in offered)
            self._bar.setCurrentIndex(wanted)
        if isinstance(shown, Listing):
            self._bar.setTabText(_List.APART, f"{TOO_LITTLE} ({shown.predictions.too_little.sum():,})")
        if shown:
            likeliest = grouping_columns(shown.table)
            self._filter.offer(_to_filter(shown), likeliest[0].name if likeliest else "")
        self._bar.adjustSize()
        self._show_page()

    def forget_run(self) -> None:
        self._was_ready = False

    def _lay_out(self) -> None:
        for title in _TITLES:
            self._bar.addTab(title)
        for page in (*self._rows.values(), self._groups, self._report, self._waiting):
            self._pages.addWidget(page)
        top = row(self._bar, STRETCH, self._summary, self._groups.controls, self._filter.controls)
        self._filter_lines = framed(column(self._filter.lines))
        self._foot = framed(row((self._footnote, 1), self._sheet, self._file))
        lists = card(top, self._filter_lines, (self._pages, 1), self._foot, gap=6)
        lists.setContentsMargins(0, -WIDE // 2, 0, -WIDE // 2)
        self.setLayout(column(self._urgent, (lists, 1)))

    def _show_page(self) -> None:
        run = self._batch.run
        kind = _List(self._bar.currentIndex())
        if run is None:
            return
        is_report = kind is _List.MATCH
        self._summary.setVisible(is_report)
        self._foot.setVisible(not is_report)
        self._groups.controls.setVisible(kind is _List.GROUPS)
        self._filter.controls.setVisible(kind in self._rows)
        self._filter_lines.setVisible(kind in self._rows and not self._filter.lines.isHidden())
        self._urgent.show_notices([] if is_report else self._urgent_notices(run))
        self._footnote.setText(_FOOTNOTES.get(kind, ""))
        restyle(self._footnote, "muted")
        if is_report:
            self._match.show_run(run)
            self._pages.setCurrentWidget(self._report)
        elif self._batch.is_busy or self._shown is None:
            self._pages.setCurrentWidget(self._waiting)
        elif isinstance(self._shown, Roster) and kind is _List.GROUPS:
            self._footnote.setText(f"{key_to_the_groups(self._shown)} Click a group to see its rows.")
            self._groups.show_listing(self._shown)
            self._pages.setCurrentWidget(self._groups)
        elif isinstance(self._shown, Roster):
            self._footnote.setText(f"{key_to_the_grid(self._shown)} Click a cell to open it.")
            self._rows[_List.SUBJECTS].show_rows(roster_grid(self._shown, self._filtered(self._shown, kind)))
            self._pages.setCurrentWidget(self._rows[_List.SUBJECTS])
        elif kind is _List.GROUPS:
            self._groups.show_listing(self._shown)
            self._pages.setCurrentWidget(self._groups)
        else:
            self._rows[kind].show_rows(_GRIDS[kind](self._shown, self._filtered(self._shown, kind)))
            self._pages.setCurrentWidget(self._rows[kind])

    def _urgent_notices(self, run: PredictionRun) -> list[Notice]:
        notices = [*_notices(run), *(self._shown.notices if self._shown else ())]
        return [notice for notice in notices if notice.urgent]

    def _open_cell(self, row: int, column: int) -> None:
        """A subject's cell opens that pupil in that subject."""
        roster = self._shown
        assert isinstance(roster, Roster)
        subject = column - len(self._rows[_List.SUBJECTS].grid.headings) + len(roster.listings)
        if subject >= 0 and roster.places[subject, row] != BLANK:
            self._open_subject(subject)
            self._open_row(int(roster.places[subject, row]))

    def _filtered(self, shown: Listing | Roster, kind: _List) -> ShownRows | None:
        """It also says in the footnote what the filter did."""
        row_filter = self._filter.row_filter
        if not row_filter:
            return None
        try:
            kept = row_filter.rows_in(_to_filter(shown))
        except Problem as problem:
            self._footnote.setText(str(problem))
            restyle(self._footnote, "caution")
            return ShownRows(np.zeros(len(shown.table), dtype=bool))
        sentences = [f"Found {kept.sum():,} of {counted(len(kept), 'row')}."]
        if isinstance(shown, Listing) and kind is _List.RANKED:
            apart = int(np.count_nonzero(kept & shown.predictions.too_little))
            if apart:
                sentences.append(f"Look under {TOO_LITTLE} for {apart:,} of them.")
        self._footnote.setText(" ".join([*sentences, "An export has every row."]))
        return ShownRows(kept, tuple(condition.column for condition in row_filter.conditions))

    def _show_group(self, condition: Condition) -> None:
        self._filter.filter_by(condition)
        self._bar.setCurrentIndex(_lists_of(self._shown)[0])

    def _choose_sheet(self, sheet: str) -> None:
        assert self._batch.source
        self._batch.read_as(on_sheet(self._batch.source.reading, sheet))

    def _read_as(self, _action: str, reading: object) -> None:
        assert isinstance(reading, Reading)
        self._batch.read_as(reading)


def _to_filter(shown: Listing | Roster) -> Table:
    return roster_to_filter(shown) if isinstance(shown, Roster) else table_to_filter(shown)


def _lists_of(listing: Listing | Roster | None) -> list[_List]:
    if listing is None:
        return [_List.MATCH]
    if isinstance(listing, Roster):
        groups = [_List.GROUPS] if grouping_columns(listing.table) else []
        return [_List.SUBJECTS, *groups, _List.MATCH]
    predictions = listing.predictions
    has_ranking = len(predictions.ranked) > 0
    is_offered = {
        _List.RANKED: has_ranking,
        _List.GROUPS: has_ranking and bool(grouping_columns(predictions.matched.table)),
        _List.CHANGES: has_ranking and listing.changes is not None,
        _List.APART: bool(predictions.too_little.any()),
        _List.MATCH: True,
    }
    return [kind for kind in _List if is_offered.get(kind)]


def _earlier_table(shown: Listing | Roster | None) -> object:
    return shown.changes.issued.table if isinstance(shown, Listing) and shown.changes else None


def _notices(run: PredictionRun) -> list[Notice]:
    return [*run.sheet.notices, *run.notices]


def _about_the_file(run: PredictionRun) -> str:
    sheet = run.sheet
    facts = [shortened(sheet.name, 28), counted(len(sheet), "row")]
    notes = sum(not notice.urgent for notice in _notices(run))
    if notes:
        facts.append(counted(notes, "note"))
    return " · ".join(facts)
