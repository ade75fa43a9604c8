"""A button that opens a menu."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtWidgets import QMenu, QPushButton

from bayesgui.gui.widgets.controls import button


def menu_button(
    text: str, fill: Callable[[QMenu], object], kind: Literal["", "link"] = "", icon: str = ""
) -> QPushButton:
    """The menu is filled each time it opens, so it is always current and costs nothing until then."""
    opener = button(text, lambda: None, kind, icon)
    menu = QMenu(opener, toolTipsVisible=True)
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }")

    def refill() -> None:
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    opener.setMenu(menu)
    opener.setProperty("menu", True)
    return opener
