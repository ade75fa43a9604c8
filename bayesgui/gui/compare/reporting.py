"""Previewing, saving and printing the report."""

from functools import partial
from pathlib import Path
from typing import Protocol

from bayesgui.gui.actions import Actions
from bayesgui.gui.compare.detail_pages import ChecksPage
from bayesgui.gui.printing.dialog import PreviewDialog
from bayesgui.gui.printing.printer import chosen_paper, print_reports
from bayesgui.gui.widgets.controls import label, tick_box
from bayesgui.gui.widgets.layout import STRETCH, column
from bayesgui.present.report import FORMS, Report, is_always_full, report_of_each, save_report


class _ReportMaker(Protocol):
    def __call__(self, *, in_full: bool) -> Report: ...


class Reporter:
    def __init__(self, do: Actions) -> None:
        self._do = do
        self._state = do.state

    def is_ready(self) -> bool:
        state = self._state
        return state.comparison is not None and not state.is_stale and not state.is_training

    def preview(self) -> None:
        make = self._maker()
        if make:
            dialog = ReportDialog(self._do, self, make)
            dialog.open()
            dialog.refresh()

    def save(self, *, in_full: bool = False) -> None:
        make = self._maker()
        if make is None:
            return
        assert self._state.comparison
        name = f"{Path(self._state.comparison.study.sheet.name).stem} report"
        paper = chosen_paper()

        def write(path: Path) -> None:
            save_report(make(in_full=in_full or is_always_full(path)), path, paper)

        self._do.save("Save the report", name, FORMS, write)

    def print(self, *, in_full: bool = False) -> None:
        make = self._maker()
        if make:
            print_reports(self._do.window, lambda: [make(in_full=in_full)])

    def _maker(self) -> _ReportMaker | None:
        """Nothing when the results are out of date, which the tab will then be saying."""
        state = self._state
        state.check_files()
        if not (self.is_ready() and state.comparison):
            return None
        groups = self._do.window.findChild(ChecksPage)
        return partial(report_of_each, state.comparisons, state.chosen_results, groups.column_name if groups else "")


class ReportDialog(PreviewDialog):
    def __init__(self, do: Actions, reporter: Reporter, make: _ReportMaker) -> None:
        super().__init__(do.window, "Report")
        self._reporter = reporter
        self._make = make
        self._in_full = tick_box("Full report", lambda _: self.refresh())
        about = "Two pages on how far to trust the model. No pupil is named."
        if len(do.state.comparisons) > 1:
            about = "How far to trust each subject's model. No pupil is named."
        more = "It adds every column, the decisions taken, each model's workings and more scores."
        forms = "Save it as a PDF, a web page, or a workbook of all its tables."
        self.lay_out(
            column(
                label("Report", "title"),
                label(about, wrap=True),
                label(forms, wrap=True),
                self._in_full,
                label(more, "muted", wrap=True),
                STRETCH,
            )
        )

    def refresh(self) -> None:
        self.preview.show_report(partial(self._make, in_full=self._in_full.isChecked()), chosen_paper())

    def save(self) -> None:
        in_full = self._in_full.isChecked()
        self.accept()
        self._reporter.save(in_full=in_full)

    def print(self) -> None:
        in_full = self._in_full.isChecked()
        self.accept()
        self._reporter.print(in_full=in_full)
