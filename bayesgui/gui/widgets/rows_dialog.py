"""The rows behind a number."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from bayesgui.gui.widgets.controls import button, label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, WIDE, column, row
from bayesgui.present.blocks import Grid


def show_rows(parent: QWidget, grid: Grid) -> None:
    """The grid's title says which rows they are."""
    dialog = QDialog(parent.window())
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("Rows")
    view = GridView(grid.title, grid)
    buttons = row(button("Copy", lambda: view.copy(everything=True)), STRETCH, button("Close", dialog.accept))
    dialog.setLayout(column(label(grid.title, "title", wrap=True), (view, 1), buttons, gap=10, margin=WIDE))
    dialog.resize(min(1000, parent.window().width() - 80), min(520, parent.window().height() - 80))
    dialog.open()
