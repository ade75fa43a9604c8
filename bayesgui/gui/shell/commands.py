"""Commands are records. Menus, shortcuts and the toolbar are all made from them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar

from bayesgui.gui.widgets.controls import literal
from bayesgui.gui.widgets.specialist import follow_switch

MenuId = Literal["File", "Edit", "View", "Model", "Tools", "Help"]
_TITLES: dict[MenuId, str] = {
    "File": "&File",
    "Edit": "&Edit",
    "View": "&View",
    "Model": "&Model",
    "Tools": "&Tools",
    "Help": "&Help",
}


@dataclass(frozen=True)
class Command:
    menu: MenuId
    section: int
    """Sections run in this order, with a line between them."""
    text: str
    run: Callable[[], object]
    keys: str | QKeySequence.StandardKey = ""
    enabled: Callable[[], object] = lambda: True
    detail: Callable[[], str] | None = None
    """Words that follow the text, as in "Undo changing the bands"."""
    checked: Callable[[], bool] | None = None
    is_specialist: bool = False


class Menus:
    def __init__(self, bar: QMenuBar) -> None:
        self._bar = bar
        self._menus = {menu: bar.addMenu(title) for menu, title in _TITLES.items()}
        self._actions: dict[Command, QAction] = {}

    def add(self, commands: Iterable[Command]) -> None:
        self._actions |= {command: self._action(command) for command in commands}
        for name, menu in self._menus.items():
            for action in menu.actions():
                menu.removeAction(action)
            own = sorted((command for command in self._actions if command.menu == name), key=lambda c: c.section)
            for _, section in groupby(own, key=lambda command: command.section):
                menu.addSeparator()
                menu.addActions([self._actions[command] for command in section])
        self.refresh()

    def action(self, text: str) -> QAction:
        return next(action for command, action in self._actions.items() if command.text.replace("&", "") == text)

    def refresh(self) -> None:
        for command, action in self._actions.items():
            action.setEnabled(bool(command.enabled()))
            if command.detail:
                action.setText(f"{command.text} {literal(command.detail()[:60])}".strip())
            if command.checked:
                action.setChecked(command.checked())

    def _action(self, command: Command) -> QAction:
        action = QAction(command.text, self._bar, checkable=command.checked is not None)
        if isinstance(command.keys, str):
            action.setShortcut(QKeySequence(command.keys))
        else:
            action.setShortcuts(command.keys)
        if command.is_specialist:
            follow_switch(action, action.setVisible)
        action.triggered.connect(lambda: command.run())
        return action
