"""The match report: each column that the model needs, where it was found, and a way to say otherwise."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication, QComboBox, QLayout, QWidget

from bayesgui.basics.notice import Notice
from bayesgui.basics.wording import number
from bayesgui.gui.predict.batch import Batch
from bayesgui.gui.predict.totals_dialog import TotalsDialog
from bayesgui.gui.theme import icon
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.controls import Chooser, OneLine, button, label
from bayesgui.gui.widgets.layout import STRETCH, Item, column, refill, row, scrolling
from bayesgui.gui.widgets.notices import NoticesView
from bayesgui.present.predict.match_report import column_report
from bayesgui.tables.source import Reading, Source
from bayesgui.workflow.predicting.column_match import ColumnMatch, MatchNotice, Status
from bayesgui.workflow.predicting.match_choices import Answer
from bayesgui.workflow.predicting.run import PredictionRun

_PAGE = 14
_NAME_WIDTH, _CHOOSER_WIDTH = 190, 220


class MatchView(QWidget):
    """With hundreds of columns, those that need an answer come first and the rest are shown on request."""

    def __init__(self, batch: Batch) -> None:
        super().__init__()
        self._batch, self._most = batch, _PAGE
        self._run: PredictionRun | None = None
        self._columns: list[tuple[str, Answer]] = []
        self._problem = NoticesView()
        self._lines = column(gap=6)
        self.setLayout(column(self._problem, (scrolling(self._lines), 1)))

    def show_run(self, run: PredictionRun) -> None:
        if run is not self._run:
            self._run = run
            self._columns = [(name, Answer(name)) for name in run.sheet.names]
            self._fill()

    def _fill(self) -> None:
        assert self._run
        matched = self._run.matched
        had_focus = self._name_in_focus()
        problems = []
        if matched.step_problem and not self._run.lacking_sources:
            problems.append(Notice(str(matched.step_problem), urgent=True, kind=MatchNotice.STOPPED))
        self._problem.show_notices(problems)
        answered = self._batch.choices.answers
        columns = sorted(matched.columns, key=lambda one: not (one.status.stops or one.name in answered))
        lines: list[Item] = [self._headings(), *map(self._source_line, matched.sources)]
        lines += map(self._column_line, columns[: self._most])
        if len(columns) > self._most:
            lines.append(row(button(f"Show more of the {len(columns):,} columns", self._show_more, "link"), STRETCH))
        refill(self._lines, *lines, STRETCH)
        for chooser in self.findChildren(QComboBox):
            if chooser.accessibleName() == had_focus:
                chooser.setFocus()

    def _name_in_focus(self) -> str | None:
        focused = QApplication.focusWidget()
        if focused and self.isAncestorOf(focused):
            return focused.accessibleName()
        return None

    def _show_more(self) -> None:
        self._most += _PAGE
        self._fill()

    def _headings(self) -> QLayout:
        assert self._run
        stops = self._run.matched.stops
        line = _line(None, label("The model needs", "muted"), label("In this file", "muted"), label("Found", "muted"))
        if len(stops) > 1:
            line.addWidget(button("Go without them all", partial(self._go_without, stops), "link"))
        return line

    def _column_line(self, match: ColumnMatch) -> QLayout:
        chooser = self._column_chooser(match)
        report = column_report(match)
        if match.status.stops:
            line = _line(False, OneLine(match.name, "heading"), chooser, label(report, "caution", wrap=True))
        elif match.status in (Status.DOUBTFUL, Status.WITHOUT):
            line = _line(False, OneLine(match.name), chooser, label(report, wrap=True))
        else:
            line = _line(True, OneLine(match.name), chooser, label(report, "muted", wrap=True))
        for text, act in self._ways_on(match):
            way = button(text, act, "link")
            way.setAccessibleDescription(match.name)
            line.addWidget(way)
        return line

    def _column_chooser(self, match: ColumnMatch) -> Chooser:
        chooser = Chooser(f"Column for {match.name}", partial(self._answer, match.name))
        chooser.setPlaceholderText("Choose a column…")
        without = Answer(without=True)
        options = [("Go without it", without), *self._columns]
        if match.steps_can_give:
            options.insert(0, ("Made by the steps", Answer()))
        chooser.offer(options, without if match.status is Status.WITHOUT else Answer(match.found))
        return chooser

    def _ways_on(self, match: ColumnMatch) -> list[tuple[str, Callable[[], None]]]:
        answer = self._batch.choices.of(match.name)

        def answering(new: Answer) -> Callable[[], None]:
            return partial(self._answer, match.name, new)

        if match.status is Status.MANY_BLANKS:
            not_yet = replace(answer, not_yet=True)
            missed = replace(answer, accepted=True)
            return [("Not marked yet", answering(not_yet)), ("It was missed", answering(missed))]
        ways = []
        if match.status.stops and match.conversion and not answer.converts:
            words = "Multiply by 100" if match.conversion > 1 else "Divide by 100"
            ways.append((words, answering(replace(answer, factor=match.conversion))))
        if match.totals and not answer.converts and not answer.accepted:
            ways.append((f"They are out of {number(match.totals.here)}…", partial(self._ask_totals, match)))
        if match.status.stops and match.status is not Status.MISSING:
            ways.append(("Use it as it is", answering(replace(answer, accepted=True))))
        if answer.converts or answer.accepted or answer.not_yet:
            ways.append(("Undo", answering(Answer(answer.column))))
        return ways

    def _ask_totals(self, match: ColumnMatch) -> None:
        assert match.totals
        totals = TotalsDialog(self, match.name, match.totals).chosen()
        if totals:
            self._answer(match.name, replace(self._batch.choices.of(match.name), totals=totals))

    def _source_line(self, name: str) -> QLayout:
        assert self._run
        given = self._run.choices.sources.get(name)
        table = self._run.matched.sources[name]
        choose = button(Path(given.path).name if given else "Choose a file…", partial(self._choose_source, name))
        choose.setAccessibleName(f"File for {name}")
        if given is None:
            request = label("The model's steps read this table too.", "caution", wrap=True)
            return _line(False, OneLine(name, "heading"), choose, request)
        reminder = f"{len(table):,} rows. Check that it is the current table." if table else ""
        line = _line(True, OneLine(name), choose, label(reminder, "muted", wrap=True))
        if table and len(table.sheets) > 1:
            sheet = Chooser(f"Sheet for {name}", partial(self._use_source, name))
            sheet.offer((one, Source(given.path, Reading(sheet=one))) for one in table.sheets)
            sheet.setCurrentIndex(table.sheets.index(table.sheet))
            line.addWidget(sheet)
        return line

    def _choose_source(self, name: str) -> None:
        assert self._run
        path = dialogs.file_to_open(self, f"Choose the file to use for {name}", beside=self._run.source.path)
        if path:
            self._use_source(name, Source(str(path)))

    def _use_source(self, name: str, source: Source) -> None:
        self._batch.choose(self._batch.choices.for_changed_values().reading({name: source}))

    def _answer(self, name: str, answer: Answer) -> None:
        self._batch.choose(self._batch.choices.answering(name, answer))

    def _go_without(self, stops: list[ColumnMatch]) -> None:
        self._batch.choose(self._batch.choices.going_without(stop.name for stop in stops))


def _line(is_fine: bool | None, name: QWidget, control: QWidget, words: QWidget) -> QLayout:
    sign = label()
    if is_fine is not None:
        picture = icon("matched", "accent") if is_fine else icon("warning", "caution")
        sign.setPixmap(picture.pixmap(QSize(16, 16), words.devicePixelRatio()))
    for widget, width in ((sign, 16), (name, _NAME_WIDTH), (control, _CHOOSER_WIDTH)):
        widget.setFixedWidth(width)
    sign.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return row(sign, name, control, (words, 1), gap=10)
