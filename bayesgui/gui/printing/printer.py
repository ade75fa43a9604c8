"""Sending pages to a printer, and remembering the size of its paper."""

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QTransform
from PySide6.QtWidgets import QWidget

from bayesgui.basics import progress
from bayesgui.basics.problem import Problem
from bayesgui.gui import memory
from bayesgui.gui.jobs import Jobs, Task
from bayesgui.present.report import Paper, Report, usual_paper

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

_DOTS_PER_INCH = 300
_PAGE_SIZES = {Paper.A4: QPageSize.PageSizeId.A4, Paper.Letter: QPageSize.PageSizeId.Letter}


def chosen_paper() -> Paper:
    name = str(memory.settings().value("paper", ""))
    return Paper.__members__.get(name) or usual_paper()


def remember_paper(paper: Paper) -> None:
    memory.settings().setValue("paper", paper.name)


def print_reports(parent: QWidget, make: Callable[[], Sequence[Report]], *, one_sided: bool = False) -> bool:
    """Ask for the printer, then call `make` in the background. False if nothing is to be printed.

    Pages for several readers are `one_sided`, or one pupil's page would be on the back of another's.
    """
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo

    jobs = Jobs.of(parent)
    if sys.platform != "linux" and not QPrinterInfo.availablePrinterNames():  # Qt would show no dialog at all.
        jobs.report(Problem("No printer is set up on this computer.", "Save the pages as a PDF."))
        return False
    paper = chosen_paper()
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName("bayesgui")
    printer.setPageSize(QPageSize(_PAGE_SIZES[paper]))
    if one_sided:
        printer.setDuplex(QPrinter.DuplexMode.DuplexNone)
    dialog = QPrintDialog(printer, parent)
    is_accepted = bool(dialog.exec())
    dialog.deleteLater()
    if not is_accepted:
        return False
    if one_sided:
        printer.setDuplex(QPrinter.DuplexMode.DuplexNone)  # Choosing a printer brings in that printer's own habit.

    def sent(_: None) -> None:
        jobs.announced.emit("The pages were sent to the printer.")

    jobs.run(jobs, Task("Printing"), lambda: _print(make(), paper, printer), sent, lane="saving")
    return True


def _print(reports: Sequence[Report], paper: Paper, printer: "QPrinter") -> None:
    """Qt allows a printer to be painted from any one thread."""
    from bayesgui.present.report.paper import page_picture, set_pages

    printer.setFullPage(True)
    wanted = slice(max(printer.fromPage() - 1, 0), printer.toPage() or None)
    pages = set_pages(reports, paper)[wanted]
    # All are drawn first, so that Cancel leaves nothing half printed.
    pictures = [page_picture(page, _DOTS_PER_INCH) for page in progress.each(pages)]
    painter = QPainter()
    if not painter.begin(printer):
        raise Problem("The printer could not be reached.", "Check that it is on, or save the pages as a PDF.")
    try:
        for number, picture in enumerate(pictures):
            if number:
                printer.newPage()
            _paint(QImage.fromData(picture), painter)
    finally:
        painter.end()


def _paint(image: QImage, painter: QPainter) -> None:
    """Turned to lie the same way as the paper."""
    sheet = QSizeF(painter.viewport().size())
    if (image.width() > image.height()) != (sheet.width() > sheet.height()):
        image = image.transformed(QTransform().rotate(-90))
    size = QSizeF(image.size()).scaled(sheet, Qt.AspectRatioMode.KeepAspectRatio)
    painter.drawImage(QRectF(0, 0, size.width(), size.height()), image)
