"""The pages that show a listing: each is a grid with a line of words under it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from bayesgui.gui.widgets.controls import Chooser, label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import framed, row
from bayesgui.prepare.steps import Condition
from bayesgui.present.blocks import Grid, TableGrid
from bayesgui.present.predict.forecasts import group_forecast_grid, grouping_columns
from bayesgui.present.predict.roster import groups_by_subjects
from bayesgui.workflow.predicting.forecast import groups_of
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.roster import Roster

_EXTENDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class RowsPage(GridView):
    """Predicted rows, any of which opens in the one-case form."""

    def __init__(self, name: str, open_cell: Callable[[int, int], object]) -> None:
        super().__init__(name)
        self._open_cell = open_cell
        self.cell_pressed.connect(self._pressed)

    def show_rows(self, grid: Grid) -> None:
        """While the support list is resized, the rows stay where they are."""
        scrolled = self.verticalScrollBar().value()
        is_as_long = len(grid) == len(self.grid)
        self.show_grid(grid)
        if is_as_long:
            self.verticalScrollBar().setValue(scrolled)

    def _pressed(self, at: int, column: int) -> None:
        """Not when the click only extends a selection."""
        if isinstance(self.grid, TableGrid) and not QApplication.keyboardModifiers() & _EXTENDING:
            self._open_cell(int(self.grid.rows[at]), column)


class GroupTotalsPage(GridView):
    """Forecasts by group. Its `controls` go beside the list's tabs."""

    def __init__(self, filter_by: Callable[[Condition], object]) -> None:
        super().__init__("Forecast by group")
        self._filter_by = filter_by
        self._listing: Listing | Roster | None = None
        self._column = Chooser("Group by", lambda _: self._fill())
        self.controls = framed(row(label("Group by"), self._column))
        self.cell_pressed.connect(self._pressed)

    def show_listing(self, listing: Listing | Roster) -> None:
        self._listing = listing
        names = [one.name for one in grouping_columns(listing.table)]
        chosen = self._column.value if self._column.value in names else names[0]
        self._column.offer(zip(names, names, strict=True), chosen)
        self._fill()

    def _fill(self) -> None:
        assert self._listing
        column = self._listing.table[self._column.value]
        if isinstance(self._listing, Roster):
            self.show_grid(groups_by_subjects(self._listing, column))
        else:
            self.show_grid(group_forecast_grid(self._listing, column))

    def _pressed(self, at: int) -> None:
        assert self._listing
        if QApplication.keyboardModifiers() & _EXTENDING:
            return
        name = self._column.value
        group = groups_of(self._listing.table[name])[at]
        self._filter_by(Condition(name, "is", (group.name,)) if group.name else Condition(name, "blank"))
