"""The one remembered switch that shows the parts which only a specialist wants."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox, QLayout, QTabBar, QWidget

from bayesgui.gui import memory
from bayesgui.gui.widgets.controls import tick_box
from bayesgui.gui.widgets.layout import column, framed
from bayesgui.gui.widgets.pages import offer_tab

_SETTING = "specialist"
_ABOUT = "Also show gains and entropy, SQL, p-values, variances, the network's thresholds, BIF, .nbc and full Bayes."


class _Switch(QObject):
    turned = Signal(bool)


class _Follower(QObject):
    """A child of its owner, so that it stops listening when the owner is deleted."""

    def __init__(self, owner: QObject, act: Callable[[bool], object]) -> None:
        super().__init__(owner)
        self._act = act
        _switch().turned.connect(self._follow)

    def _follow(self, shown: bool) -> None:
        self._act(shown)


@cache
def _switch() -> _Switch:
    return _Switch()


def shows_specialist_parts() -> bool:
    return bool(memory.settings().value(_SETTING, False, bool))


def show_specialist_parts(shown: bool) -> None:
    memory.settings().setValue(_SETTING, shown)
    _switch().turned.emit(shown)


def follow_switch(owner: QObject, act: Callable[[bool], object]) -> None:
    """Call `act` now, and whenever the switch is turned."""
    _Follower(owner, act)
    act(shows_specialist_parts())


def specialist(*parts: QWidget | QLayout) -> QWidget:
    """A holder that is seen only while the switch is on. Its parts can still be hidden for other reasons."""
    holder = framed(column(*parts))
    _Follower(holder, holder.setVisible)
    if not shows_specialist_parts():  # Showing it before it has a parent would open a window.
        holder.hide()
    return holder


def specialist_tab(bar: QTabBar, index: int) -> None:
    follow_switch(bar, partial(offer_tab, bar, index))


def specialist_tick_box() -> QCheckBox:
    box = tick_box("Specialist detail", show_specialist_parts, _ABOUT)
    follow_switch(box, box.setChecked)
    return box
