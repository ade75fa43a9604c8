"""Sub-tabs."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from bayesgui.gui.widgets.controls import named

Page = TypeVar("Page", bound=QWidget)


class Pages(QStackedWidget, Generic[Page]):
    """Each page is made when first wanted: Qt styles a widget afresh for every layout that it is later nested in."""

    def __init__(self, name: str, makers: Mapping[str, Callable[[], Page]]) -> None:
        super().__init__()
        self._makers = list(makers.values())
        self._pages = dict[int, Page]()
        self.bar = named(QTabBar(expanding=False, usesScrollButtons=False), name)
        for title in makers:
            self.bar.addTab(title)

    def turn_to(self, index: int) -> Page:
        if index not in self._pages:
            self._pages[index] = self._makers[index]()
            self.addWidget(self._pages[index])
        self.setCurrentWidget(self._pages[index])
        return self._pages[index]

    def forget(self) -> None:
        """Each page will be made anew."""
        for page in self._pages.values():
            self.removeWidget(page)
            page.deleteLater()
        self._pages.clear()


def offer_tab(bar: QTabBar, index: int, is_offered: bool) -> None:
    """Show or hide a tab. Qt would leave the bar at its old width, with its first tabs scrolled out of sight."""
    if bar.currentIndex() == index and not is_offered:
        bar.setCurrentIndex(0)
    if is_offered != bar.isTabVisible(index):
        bar.setTabVisible(index, is_offered)
        bar.updateGeometry()
