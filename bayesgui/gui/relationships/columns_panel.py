"""Choosing the network's columns, putting them in time order, and banding their marks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from bayesgui.basics.problem import Problem
from bayesgui.basics.short_names import ShortNames
from bayesgui.basics.wording import listed
from bayesgui.gui.state import State
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.controls import Chooser, button, label, named, tip
from bayesgui.gui.widgets.layout import STRETCH, column, row
from bayesgui.prepare.bands import BandRule, parse_band_rule, parse_cut
from bayesgui.present.relationships.findings import values_in_order
from bayesgui.tables.table import Table
from bayesgui.workflow.studying.relationships import LearnedNetwork, can_be_node

_NAME = Qt.ItemDataRole.UserRole
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


@dataclass(frozen=True)
class _BandMethod:
    title: str
    example: str
    """Of what is typed beside it. Empty where nothing is."""
    rule: Callable[[str], BandRule | None]


def _low_and_high(typed: str, *, equal_goes_up: bool) -> BandRule:
    cut = parse_cut(typed)
    if cut is None:
        raise Problem(f"'{typed}' is not a number.", "Type the mark that parts low from high, such as 80.")
    return BandRule("cuts", cuts=(cut,), names=("low", "high"), equal_goes_up=equal_goes_up)


_BAND_METHODS = (
    _BandMethod("High is over", "80", partial(_low_and_high, equal_goes_up=False)),
    _BandMethod("High is at least", "80", partial(_low_and_high, equal_goes_up=True)),
    _BandMethod("Cut points", "low,50,middle,70,high", parse_band_rule),
    _BandMethod("Equal groups", "3", lambda typed: parse_band_rule(f"count:{typed}")),
    _BandMethod("Equal widths", "3", lambda typed: parse_band_rule(f"width:{typed}")),
    _BandMethod("Quartiles", "", lambda _typed: parse_band_rule("quartiles")),
    _BandMethod("As on Columns tab", "", lambda _typed: None),
)


class OrderList(QTreeWidget):
    """Ticked names in an order. Alt with the up or down key moves the selected ones, as dragging does."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Columns in time order")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QTreeWidget.DragDropMode.InternalMove)
        self.itemChanged.connect(self.edited)

    @property
    def lines(self) -> list[QTreeWidgetItem]:
        return [item for at in range(self.topLevelItemCount()) if (item := self.topLevelItem(at))]

    @property
    def ticked(self) -> list[str]:
        return [line.data(0, _NAME) for line in self.lines if line.checkState(0) == _TICKS[True]]

    def show_names(self, ticked: tuple[str, ...], notes: dict[str, str]) -> None:
        """`notes` has every name. Lines stay where they are, unless the names or the ticked ones' order differ."""
        with QSignalBlocker(self):
            names = [line.data(0, _NAME) for line in self.lines]
            if set(names) != set(notes) or tuple(name for name in names if name in ticked) != ticked:
                self.clear()
                short = ShortNames(notes)
                height = self.fontMetrics().height() + 8
                self.addTopLevelItems([_line(name, short, height) for name in dict.fromkeys([*ticked, *notes])])
            for line in self.lines:
                line.setCheckState(0, _TICKS[line.data(0, _NAME) in ticked])
                line.setText(1, notes[line.data(0, _NAME)])
                line.setToolTip(1, tip(line.text(1)))
        longest = max(map(self.fontMetrics().horizontalAdvance, notes), default=0)
        self.setColumnWidth(0, min(longest + 64, 270))

    def tick_all(self, ticked: bool) -> None:
        with QSignalBlocker(self):
            for line in self.lines:
                line.setCheckState(0, _TICKS[ticked])
        self.edited.emit()

    def move_selected(self, step: int) -> None:
        moving = [line for line in self.lines if line.isSelected()][::-step]
        if not (moving and 0 <= self.indexOfTopLevelItem(moving[0]) + step < len(self.lines)):
            return
        for line in moving:
            at = self.indexOfTopLevelItem(line)
            self.takeTopLevelItem(at)
            self.insertTopLevelItem(at + step, line)
        self.setCurrentItem(moving[0])
        for line in self.lines:
            line.setSelected(any(line is moved for moved in moving))
        self.edited.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.AltModifier and event.key() in _STEPS:
            self.move_selected(_STEPS[Qt.Key(event.key())])
        else:
            super().keyPressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        super().dropEvent(event)
        QTimer.singleShot(0, self, self.edited.emit)  # The drag is still tidying up.


def _line(name: str, short: ShortNames, line_height: int) -> QTreeWidgetItem:
    line = QTreeWidgetItem([short.cut(name, 32)])
    line.setData(0, _NAME, name)
    line.setSizeHint(0, QSize(0, line_height))
    line.setToolTip(0, tip(name))
    line.setFlags(line.flags() & ~Qt.ItemFlag.ItemIsDropEnabled)
    return line


class ColumnsPanel(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._numbers: set[str] = set()
        self._list = OrderList()
        self._list.edited.connect(self._reorder)
        self._method = Chooser("How to band", self._offer_example)
        self._method.offer(((method.title, method) for method in _BAND_METHODS), _BAND_METHODS[0])
        self._typed = named(QLineEdit(self._method.value.example), "Band at")
        self._typed.returnPressed.connect(partial(self._band, only_selected=False))
        page = column(
            label("Tick columns and drag them into time order, earliest first.", "muted", wrap=True),
            (self._list, 1),
            row(
                button("All", partial(self._list.tick_all, True), "link", hint="Tick every column"),
                button("None", partial(self._list.tick_all, False), "link", hint="Untick every column"),
                STRETCH,
                button("Earlier", partial(self._list.move_selected, -1), "link", "up", "Alt+Up"),
                button("Later", partial(self._list.move_selected, 1), "link", "down", "Alt+Down"),
            ),
            label("Bands for numbers", "heading"),
            row((self._method, 1), (self._typed, 1)),
            row(
                button("Band all ticked", partial(self._band, only_selected=False)),
                button("Band the selected", partial(self._band, only_selected=True)),
                STRETCH,
            ),
        )
        page.setContentsMargins(2, 10, 2, 2)
        self.setLayout(page)

    def show_columns(self, table: Table, learned: LearnedNetwork) -> None:
        ticked = learned.settings.columns or ()
        values = {column.name: values_in_order(column) for column in learned.columns}
        offered = [column for column in table.columns if column.name in ticked or can_be_node(column)]
        self._numbers = {column.name for column in offered if column.kind == "number"}
        self._list.show_names(ticked, {column.name: values.get(column.name, "") for column in offered})

    def _reorder(self) -> None:
        self._state.apply("changing the network's columns", self._state.recipe.network.among(self._list.ticked))

    def _offer_example(self, method: _BandMethod) -> None:
        self._typed.setText(method.example)
        self._typed.setEnabled(bool(method.example))

    def _band(self, *, only_selected: bool) -> None:
        chosen = [line.data(0, _NAME) for line in self._list.selectedItems()] if only_selected else self._list.ticked
        names = [name for name in chosen if name in self._numbers]
        settings = self._state.recipe.network
        try:
            rule = self._method.value.rule(self._typed.text())
            advice = "Grades and words are merged on the Columns tab."
            if not chosen:
                raise Problem("No column is chosen: only numbers have bands.", advice)
            if not names:
                raise Problem(f"{listed(chosen)} cannot be banded: only numbers have bands.", advice)
        except Problem as problem:
            return dialogs.show_problem(self, problem)
        return self._state.apply("banding the network's columns", settings.banding(names, rule))
