"""Saving and printing the report."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from bayesgui.basics.problem import Problem
from bayesgui.gui.actions import Actions
from bayesgui.gui.compare.detail_pages import GroupsPage
from bayesgui.present.report import FORMS, Report, report_of, save_report

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter


class Reporter:
    def __init__(self, do: Actions) -> None:
        self._do, self._state = do, do.state

    def is_ready(self) -> bool:
        state = self._state
        return state.comparison is not None and not state.is_stale and not state.is_training

    def save(self) -> None:
        if make := self._maker():
            assert self._state.comparison
            name = f"{Path(self._state.comparison.study.sheet.name).stem} report"
            self._do.save("Save the report", name, FORMS, lambda path: save_report(make(), path))

    def print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo

        if sys.platform != "linux" and not QPrinterInfo.availablePrinterNames():  # Qt would show no dialog at all.
            self._state.jobs.report(Problem("No printer is set up on this computer.", "Save the report as a PDF."))
        elif make := self._maker():
            printer = QPrinter(QPrinter.PrinterMode.HighResolution)
            printer.setDocName("bayesgui report")
            dialog = QPrintDialog(printer, self._do.window)
            accepted = dialog.exec()
            dialog.deleteLater()
            if accepted:
                work, sent = (lambda: _print(make(), printer)), "The report was sent to the printer."
                self._state.jobs.run(self._do, "Printing", work, lambda _: self._state.said.emit(sent), lane="saving")

    def _maker(self) -> Callable[[], Report] | None:
        """Nothing when the results are out of date, which the tab will then be saying."""
        state = self._state
        state.check_files()
        if not (self.is_ready() and state.comparison):
            return None
        chosen = next((result for result in state.comparison.results if result.trained is state.model), None)
        groups = self._do.window.findChild(GroupsPage)
        return partial(report_of, state.comparison, chosen, groups.column_name if groups else "")


def _print(report: Report, printer: "QPrinter") -> None:
    """Qt allows a printer to be painted from any one thread."""
    from bayesgui.present.report.paper import page_pictures

    printer.setFullPage(True)
    pictures = page_pictures(report, slice(max(printer.fromPage() - 1, 0), printer.toPage() or None))
    painter = QPainter()
    if not painter.begin(printer):
        raise Problem("The printer could not be reached.", "Check that it is on, or save the report as a PDF.")
    try:
        for number, picture in enumerate(pictures):
            if number:
                printer.newPage()
            image = QImage.fromData(picture)
            size = QSizeF(image.size()).scaled(QSizeF(painter.viewport().size()), Qt.AspectRatioMode.KeepAspectRatio)
            painter.drawImage(QRectF(0, 0, size.width(), size.height()), image)
    finally:
        painter.end()
