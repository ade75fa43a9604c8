"""What the tab's pages share: each works out its figures in the background, and shows none that are superseded."""

from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from bayesgui.basics.problem import Problem
from bayesgui.gui.actions import Actions
from bayesgui.gui.jobs import Task
from bayesgui.gui.widgets.controls import button, label
from bayesgui.gui.widgets.layout import STRETCH, WIDE, Item, column, refill, row, scrolling
from bayesgui.workflow.comparing.compare import Comparison

Value = TypeVar("Value")
_WORKING = Task("Working out the figures")


class Page(QWidget):
    title: ClassVar[str]

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.do, self.state = actions, actions.state
        self._comparison: Comparison | None = None
        self._body = column(gap=10)
        self.lines = column((scrolling(self._body), 1), gap=10)
        self.setLayout(self.lines)

    def present(self, comparison: Comparison) -> None:
        raise NotImplementedError

    def show_comparison(self, comparison: Comparison) -> None:
        """The first models' figures stay in sight while those of a slower one are added."""
        if comparison is not self._comparison:
            if self._comparison is None or self._comparison.validation is not comparison.validation:
                self.clear()
            self._comparison = comparison
            self.present(comparison)

    def clear(self) -> None:
        refill(self._body, label(f"{_WORKING}…", "muted"), STRETCH)

    def fill(self, work: Callable[[], Value], arrange: Callable[[Value], Sequence[Item]]) -> None:
        def done(value: Value) -> None:
            refill(self._body, *arrange(value), STRETCH)

        def failed(problem: Problem) -> None:
            again = button("Try again", lambda: self.fill(work, arrange))
            refill(self._body, label(str(problem), "muted", wrap=True), row(again, STRETCH), STRETCH)

        self.state.jobs.run(self, _WORKING, work, done, failed)


class Tiles(QWidget):
    """Widgets side by side, as many to a line as fit."""

    def __init__(self, tiles: Sequence[QWidget], least_width: int) -> None:
        super().__init__()
        self._tiles = tiles
        self._least_width = least_width
        self._across = 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(WIDE)
        self._grid.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        self._arrange(1)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        fitting = max(1, (self.width() + WIDE) // (self._least_width + WIDE))
        lines = -(-len(self._tiles) // fitting)
        # A lone tile is not stretched over the whole width.
        self._arrange(max(-(-len(self._tiles) // lines), min(fitting, 2)))

    def _arrange(self, across: int) -> None:
        if across == self._across:
            return
        for place in range(max(across, self._across)):
            self._grid.setColumnStretch(place, int(place < across))
        self._across = across
        for tile in self._tiles:
            self._grid.removeWidget(tile)
        for place, tile in enumerate(self._tiles):
            self._grid.addWidget(tile, *divmod(place, across))
