"""Blocks on screen, one under another."""

from collections.abc import Iterable

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QScrollArea, QWidget

from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.controls import label, text_box
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, column, framed, refill
from bayesgui.present.blocks import Block, Chart, Code, Grid, Heading, Paragraph


class BlocksView(QScrollArea):
    """A scrolling page of blocks. Put it on a card."""

    def __init__(self, name: str, blocks: Iterable[Block] = ()) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self._page = column(gap=10)
        self.setWidget(framed(self._page, "page"))
        self.show_blocks(blocks)

    def show_blocks(self, blocks: Iterable[Block]) -> None:
        refill(self._page, *map(widget_for, blocks), STRETCH)


def widget_for(block: Block) -> QWidget:
    match block:
        case Heading():
            return label(block.text, "title", wrap=True)
        case Paragraph():
            return label(block.text, "muted" if block.aside else "", wrap=True)
        case Code():
            return code_view("Text", block.text)
        case Chart():
            return _titled(block.title, ChartView(block, fixed_height=True))
        case Grid():
            return _titled(block.title, GridView(block.title or "Table", block, sortable=False, fit_rows=16))


def code_view(name: str, text: str = "") -> QPlainTextEdit:
    view = text_box(name, text)
    view.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    view.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
    view.setMinimumHeight(min(text.count("\n") + 3, 18) * view.fontMetrics().lineSpacing())
    return view


def _titled(title: str, widget: QWidget) -> QWidget:
    return framed(column(label(title, "heading", wrap=True), widget, gap=5)) if title else widget
