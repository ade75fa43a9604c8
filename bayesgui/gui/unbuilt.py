"""A tab that only shows the table."""

from PySide6.QtWidgets import QLayout

from bayesgui.gui.tab import Tab
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import column
from bayesgui.present.blocks import TableGrid


def unbuilt(name: str) -> type[Tab]:
    class TableOnly(Tab):
        title = name

        def build(self) -> QLayout:
            self._view = GridView("Table")
            return column(self._view)

        def refresh(self) -> None:
            assert self.state.study
            self._view.show_grid(TableGrid("", self.state.study.table))

    return TableOnly
