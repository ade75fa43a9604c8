"""The frame that the report and the hand-outs share: choices on the left, and the pages on the right."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLayout, QWidget

from bayesgui.gui.printing.preview import PagePreview
from bayesgui.gui.printing.printer import chosen_paper, remember_paper
from bayesgui.gui.widgets.controls import Chooser, button, label
from bayesgui.gui.widgets.focus import FormDialog
from bayesgui.gui.widgets.layout import STRETCH, WIDE, Item, column, framed, row
from bayesgui.present.report import Paper

_CHOICES_WIDTH = 330
_BEST_SIZE = QSize(1240, 900)
_SHARE_OF_SCREEN = 0.9


class PreviewDialog(FormDialog):
    def __init__(self, window: QWidget, title: str) -> None:
        super().__init__(window)
        self.setWindowTitle(title)
        self.preview = PagePreview()
        self.save_button = button("Save…", self.save, "primary", "save")
        self.print_button = button("Print…", self.print)
        self._paper = Chooser("Paper", self._choose_paper, letters=6)
        self._paper.offer(((paper.name, paper) for paper in Paper), chosen_paper())

    def lay_out(self, choices: QLayout, *above_pages: Item) -> None:
        paper = row(label("Paper"), self._paper, STRETCH)
        buttons = row(self.save_button, self.print_button, STRETCH, button("Close", self.reject))
        side = framed(column((choices, 1), paper, buttons, gap=WIDE))
        side.setFixedWidth(_CHOICES_WIDTH)
        self.setLayout(row(side, (column(*above_pages, (self.preview, 1)), 1), gap=WIDE, margin=WIDE))
        room = self.screen().availableSize() * _SHARE_OF_SCREEN
        self.resize(_BEST_SIZE.boundedTo(room))

    def refresh(self) -> None:
        raise NotImplementedError

    def save(self) -> None:
        raise NotImplementedError

    def print(self) -> None:
        raise NotImplementedError

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():
            self.preview.stop()
            self.deleteLater()

    def _choose_paper(self, paper: Paper) -> None:
        remember_paper(paper)
        self.refresh()
