"""What shows while nothing is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QPushButton, QWidget

from bayesgui.gui import memory
from bayesgui.gui.shell.examples import EXAMPLES, FIRST_OFFERED, Example
from bayesgui.gui.shell.recovery import Keepsake
from bayesgui.gui.shell.tab_id import TabId
from bayesgui.gui.widgets.controls import OneLine, Sign, button, label, named
from bayesgui.gui.widgets.layout import GAP, STRETCH, WIDE, card, column, framed, refill, row, scrolling
from bayesgui.gui.widgets.specialist import show_specialist_parts


class StartPage(QWidget):
    file_wanted = Signal()
    model_wanted = Signal()
    path_wanted = Signal(object, TabId)
    """A file, and the tab to open it on."""

    def __init__(self) -> None:
        super().__init__()
        self._recent = column(gap=0)
        self._recovered = column()
        promise = (
            "Learn from past results who will need help, why, and how far to trust it. Nothing leaves this computer."
        )
        title = row(
            Sign("app", 56),
            (column(label("bayesgui", "hero"), label(promise, "muted", wrap=True), gap=0), 1),
            gap=WIDE,
        )
        first = EXAMPLES[0]
        tiles = (
            _tile("table", "Open a spreadsheet", "Or drop a file here, or paste from Excel", self.file_wanted.emit),
            _tile("model", "Use a saved model", "Predict next term's results", self.model_wanted.emit),
            _tile("example", "Try an example", "Start with a made-up school", partial(self._open, first.path)),
        )
        choices = QGridLayout()
        choices.setSpacing(WIDE)
        for at, tile in enumerate(tiles):
            choices.addWidget(tile, 0, at)
            choices.setColumnStretch(at, 1)
        choices.addWidget(card(_heading("Examples"), self._examples(), STRETCH, gap=0, margin=10), 1, 0, 1, 2)
        choices.addWidget(card(_heading("Recent files"), self._recent, STRETCH, gap=0, margin=10), 1, 2)
        page = framed(column(title, self._recovered, choices, gap=WIDE))
        page.setMaximumWidth(1040)
        self.setLayout(
            column(scrolling(column(STRETCH, row(STRETCH, (page, 100), STRETCH), STRETCH, gap=0, margin=GAP)))
        )

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        files = [_entry(path.name, str(path.parent), partial(self._open, path)) for path in memory.recent_files()[:5]]
        refill(self._recent, *files)
        if not files:
            refill(self._recent, row(label("Files that you open will be listed here.", "muted", wrap=True), margin=GAP))
        refill(self._recovered, *map(self._offer_back, Keepsake.abandoned()[:2]))

    def _open(self, path: Path, tab: TabId = TabId.DATA) -> None:
        self.path_wanted.emit(path, tab)

    def _open_example(self, example: Example) -> None:
        if example.is_textbook:
            show_specialist_parts(True)
        self._open(example.path, example.tab)

    def _examples(self) -> QLayout:
        first = column(*map(self._example_entry, EXAMPLES[:FIRST_OFFERED]), gap=0)
        grid = QGridLayout()
        grid.setSpacing(0)
        grid.setContentsMargins(0, 0, 0, 0)
        for at, example in enumerate(EXAMPLES[FIRST_OFFERED:]):
            grid.addWidget(self._example_entry(example), *divmod(at, 2))
        rest = framed(grid)
        rest.hide()

        def show_the_rest() -> None:
            rest.show()
            rest.findChildren(QPushButton)[0].setFocus()
            more.hide()

        more = _entry("More", "Preparing raw exports, and textbook tables", show_the_rest)
        return column(first, more, rest, gap=0)

    def _example_entry(self, example: Example) -> QPushButton:
        return _entry(example.title, example.about, partial(self._open_example, example))

    def _offer_back(self, path: Path) -> QWidget:
        def discard() -> None:
            Keepsake.discard(path)
            self.refresh()

        words = label(f"Your choices for {Keepsake.title(path)} were not saved when bayesgui last closed.", wrap=True)
        restore = button("Restore them", partial(self._open, path), "primary")
        return framed(row((words, 1), restore, button("Discard", discard), margin=10), "caution")


def _heading(text: str) -> QLayout:
    return row(label(text, "heading"), margin=GAP)


def _tile(picture: str, title: str, about: str, pressed: Callable[[], object]) -> QPushButton:
    layout = column(Sign(picture, 30), label(title, "title"), OneLine(about, "muted"), gap=4, margin=18)
    return _big_button(title, "tile", layout, pressed)


def _entry(title: str, about: str, pressed: Callable[[], object]) -> QPushButton:
    layout = column(OneLine(title, "link"), OneLine(about, "muted"), gap=0)
    layout.setContentsMargins(GAP, 5, GAP, 5)
    return _big_button(title, "row", layout, pressed)


def _big_button(name: str, kind: str, layout: QLayout, pressed: Callable[[], object]) -> QPushButton:
    big_button = named(QPushButton(autoDefault=True), name)
    big_button.setProperty("kind", kind)
    big_button.setCursor(Qt.CursorShape.PointingHandCursor)
    big_button.setLayout(layout)
    big_button.setMinimumHeight(layout.sizeHint().height() + 4)
    big_button.clicked.connect(lambda: pressed())
    return big_button
