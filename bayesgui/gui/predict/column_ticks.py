"""A list of columns to tick, in which protected ones are marked as such."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from bayesgui.gui.theme import icon
from bayesgui.gui.widgets.controls import named, tip

_PROTECTED = "It is left off unless you tick it. The reasons never name it."


class ColumnTicks(QListWidget):
    def __init__(self, name: str, protected: Collection[str], changed: Callable[[], object]) -> None:
        super().__init__()
        self._protected = protected
        self._names: list[str] = []
        named(self, name)
        self.setIconSize(QSize(14, 14))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemChanged.connect(lambda _: changed())

    @property
    def ticked(self) -> tuple[str, ...]:
        """In the order in which they were offered."""
        items = map(self.item, range(self.count()))
        ticked = {item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked}
        return tuple(name for name in self._names if name in ticked)

    def offer(self, names: Sequence[str], ticked: Collection[str]) -> None:
        """The ticked ones are listed first."""
        self._names = list(names)
        with QSignalBlocker(self):
            self.clear()
            for name in sorted(names, key=lambda name: name not in ticked):
                self.addItem(self._item(name, is_ticked=name in ticked))

    def _item(self, name: str, *, is_ticked: bool) -> QListWidgetItem:
        item = QListWidgetItem(" ".join(name.split()))
        item.setData(Qt.ItemDataRole.UserRole, name)
        item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        if name in self._protected:
            item.setText(f"{item.text()} (protected)")
            item.setIcon(icon("warning", "caution"))
            item.setToolTip(tip(_PROTECTED))
        return item
