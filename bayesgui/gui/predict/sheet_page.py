"""A spreadsheet being predicted: how it was read, how it matches, and its rows in order of need."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QApplication, QStackedWidget, QTabBar, QWidget

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.gui.actions import Actions
from bayesgui.gui.data.reading import ReadingControls
from bayesgui.gui.predict.batch import Batch
from bayesgui.gui.predict.exporting import ExportOptions, save_export
from bayesgui.gui.predict.match_view import MatchView
from bayesgui.gui.predict.start import choose_table
from bayesgui.gui.predict.support_view import SupportView
from bayesgui.gui.tab import Prompt, PromptView
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.controls import OneLine, button, label, named, restyle
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, WIDE, card, column, framed, row, scrolling
from bayesgui.present.blocks import TableGrid
from bayesgui.present.match_report import match_summary
from bayesgui.present.prediction_export import Export
from bayesgui.present.prediction_grids import ranked_grid, too_little_grid
from bayesgui.present.predictions import NOT_CAUSES, headline, score_sentence, shares_chart
from bayesgui.tables.source import Reading
from bayesgui.workflow.predicting.predictions import TOO_LITTLE, Predictions, inputs_of
from bayesgui.workflow.predicting.run import PredictionRun

_MATCH, _RANKED, _APART = range(3)
_SIDE_WIDTH = 320


class SheetPage(QWidget):
    def __init__(self, do: Actions, batch: Batch, open_in_form: Callable[[int], object]) -> None:
        super().__init__()
        self._do, self._batch, self._open_in_form = do, batch, open_in_form
        self._shown: Predictions | None = None
        self._was_ready = False
        self._headings: Mapping[str, str] = {}
        self._prompt, self._reading = PromptView(), ReadingControls(self._read_as, most_notices=3)
        self._side = self._side_card()
        self._content = framed(column(self._reading, (row((self._lists_card(), 1), self._side, gap=10), 1)))
        self.setLayout(column((self._prompt, 1), (self._content, 1)))

    def refresh(self) -> None:
        batch, run = self._batch, self._batch.run
        self._prompt.setVisible(run is None)
        self._content.setVisible(run is not None)
        if run is None:
            self._was_ready = False
            self._prompt.show_prompt(self._why_empty())
        else:
            self._show_run(run, batch.predictions)

    def _lists_card(self) -> QWidget:
        self._bar, self._pages = named(QTabBar(expanding=False), "Lists"), QStackedWidget()
        self._match, self._summary = MatchView(self._batch), OneLine(kind="muted")
        self._ranked, self._apart = GridView("Ranked rows"), GridView(TOO_LITTLE)
        self._waiting = PromptView()
        self._waiting.show_prompt(Prompt("Predicting…", icon="model"))
        unsafe = "These rows get no prediction, and are not known to be safe. Someone should look at each."
        self._pages.addWidget(self._match)
        for view, words in ((self._ranked, f"Click a row to open it. {NOT_CAUSES}"), (self._apart, unsafe)):
            view.cell_pressed.connect(lambda at, _, view=view: self._open_row(view, at))
            self._pages.addWidget(framed(column((view, 1), OneLine(words, "muted"))))
        self._pages.addWidget(self._waiting)
        for title in ("Match report", "Ranked rows", TOO_LITTLE):
            self._bar.addTab(title)
        self._bar.currentChanged.connect(self._show_list)
        lists = card(row(self._bar, STRETCH, self._summary), (self._pages, 1))
        lists.setContentsMargins(0, -WIDE // 2, 0, 0)
        return lists

    def _side_card(self) -> QWidget:
        self._headline, self._score = label(kind="lead", wrap=True), label(wrap=True)
        self._chart, self._support = ChartView(fixed_height=True), SupportView()
        self._support.changed.connect(self._show_ranking)
        self._export = button("Export…", self._save, "primary", "save", "Ctrl+E")
        self._export.setShortcut("Ctrl+E")
        self._options = button("Split or rename…", lambda: self._save(with_options=True))
        shares = column(label("Predicted shares", "heading"), self._chart, gap=0)
        self._findings = scrolling(column(self._headline, self._score, self._support, shares, STRETCH, gap=WIDE))
        side = card((self._findings, 100), STRETCH, row(self._export, self._options, STRETCH))
        side.setFixedWidth(_SIDE_WIDTH)
        return side

    def _why_empty(self) -> Prompt:
        batch = self._batch
        choose = ("Choose a spreadsheet…", lambda: choose_table(self._do))
        if batch.source is None:
            trained = self._do.state.model
            needed = inputs_of(trained.model) if trained else ()
            needs = f"It needs {listed(needed, most=8)}{', in any order' * (len(needed) > 1)}. " if needed else ""
            advice = f"{needs}You can also drop the file here."
            ways: tuple[tuple[str, Callable[[], object]], ...] = choose, ("Paste a table", self._paste)
            if other := batch.suggestion:
                ways = (f"Predict the sheet '{other.reading.sheet}'", partial(batch.open, other)), *ways
            return Prompt("Choose the spreadsheet to predict", advice, ways)
        if problem := batch.problem:
            forget = [("Forget my choices", lambda: batch.read_as(Reading()))] * (batch.source.reading != Reading())
            return Prompt(problem.headline, problem.advice, (*forget, choose, ("Try again", batch.start)), "warning")
        return Prompt(f"Predicting {Path(batch.source.path).name}…", icon="model")

    def _show_run(self, run: PredictionRun, predictions: Predictions | None) -> None:
        assert self._batch.source
        is_ready = run.is_ready
        self._reading.show_reading(run.sheet, self._batch.source.reading, run.notices)
        self._summary.setText(match_summary(run.first.matched))
        restyle(self._summary, "muted" if is_ready else "caution")
        self._side.setVisible(is_ready)
        self._findings.setVisible(predictions is not None)
        for control in (self._export, self._options):
            control.setEnabled(predictions is not None and self._do.has_current_model())
        if predictions is not None and predictions is not self._shown:
            self._show_predictions(predictions)
        self._arrange_lists(run.first.predictions)
        if is_ready and not self._was_ready and self._bar.currentIndex() == _RANKED:
            self._ranked.setFocus()
        self._was_ready = is_ready

    def _show_predictions(self, predictions: Predictions) -> None:
        self._shown = predictions
        self._headline.setText(headline(predictions))
        self._score.setText(score_sentence(predictions))
        self._score.setVisible(predictions.scored is not None)
        self._chart.show_chart(shares_chart(predictions))
        self._apart.show_grid(too_little_grid(predictions))
        self._support.show_predictions(predictions)

    def _show_ranking(self) -> None:
        assert self._support.listing
        scrolled = self._ranked.verticalScrollBar().value()
        self._ranked.show_grid(ranked_grid(self._support.listing))
        self._ranked.verticalScrollBar().setValue(scrolled)

    def _arrange_lists(self, predictions: Predictions | None) -> None:
        """A stop shows the match report; getting past the last one shows the rows."""
        ranked = 0 if predictions is None else len(predictions.ranked)
        apart = 0 if predictions is None else len(predictions) - ranked
        wanted = self._bar.currentIndex()
        if not self._was_ready or (wanted, 0) in ((_RANKED, ranked), (_APART, apart)):
            wanted = _RANKED if ranked else _APART if apart else _MATCH
        with QSignalBlocker(self._bar):
            self._bar.setTabText(_APART, f"{TOO_LITTLE} ({apart:,})")
            self._bar.setTabVisible(_APART, apart > 0)
            self._bar.setTabVisible(_RANKED, ranked > 0)
            self._bar.setCurrentIndex(wanted)
        self._bar.adjustSize()
        self._show_list()

    def _show_list(self) -> None:
        at, batch = self._bar.currentIndex(), self._batch
        if at == _MATCH and batch.run:
            self._match.show_run(batch.run)
        self._pages.setCurrentIndex(self._pages.indexOf(self._waiting) if batch.is_busy and at != _MATCH else at)

    def _open_row(self, view: GridView, at: int) -> None:
        """Not when the click only extends a selection."""
        extending = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
        if isinstance(view.grid, TableGrid) and not QApplication.keyboardModifiers() & extending:
            self._open_in_form(int(view.grid.rows[at]))

    def _read_as(self, _action: str, reading: object) -> None:
        assert isinstance(reading, Reading)
        self._batch.read_as(reading)

    def _paste(self) -> None:
        if path := self._do.project.pasted_table():
            self._do.table_to_predict.emit(path)

    def _save(self, *, with_options: bool = False) -> None:
        if (predictions := self._current()) is None:
            return
        assert self._support.listing
        export: Export | None = Export(self._support.listing, self._headings)
        if with_options and export:
            export = ExportOptions(self, export).chosen()
        if export and self._current() is predictions:
            self._headings = export.headings
            save_export(self._do, export, self._batch.paths)

    def _current(self) -> Predictions | None:
        """A file may have changed a moment ago."""
        self._do.state.check_files()
        self._batch.catch_up()
        if self._batch.predictions is None or not self._do.has_current_model():
            advice = "Look at the new predictions, then export again."
            dialogs.tell(self, Problem("Nothing was exported, because a spreadsheet has just changed.", advice))
            return None
        return self._batch.predictions
