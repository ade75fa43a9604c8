"""Notices as sentences, each with the buttons that overrule it."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QScrollArea

from bayesgui.basics.notice import Notice, Overrule, by_cause
from bayesgui.gui.widgets.controls import Sign, button, label, literal, restyle
from bayesgui.gui.widgets.layout import STRETCH, column, framed, refill, row
from bayesgui.gui.widgets.menu_button import menu_button

_TALLEST = 220
_MOST_BUTTONS, _MOST_LETTERS = 2, 64


class NoticesView(QFrame):
    """Hidden when there is nothing to say. Urgent notices come first, and a long list folds."""

    def __init__(self, overruled: Callable[[Overrule], object] | None = None, most: int = 3) -> None:
        super().__init__()
        self._overruled = overruled
        self._most = most
        self._unfolded = False
        self.notices: tuple[Notice, ...] = ()
        self._lines = column(gap=3)
        self.setLayout(self._lines)
        self._lines.setContentsMargins(12, 7, 8, 7)
        self.hide()

    def show_notices(self, notices: Iterable[Notice]) -> None:
        ordered = tuple(sorted(by_cause(notices), key=lambda notice: not notice.urgent))
        if ordered != self.notices:
            self.notices = ordered
            self._fill()

    def _fill(self) -> None:
        folds = len(self.notices) > self._most
        lines = [self._line(notice) for notice in self.notices[: None if self._unfolded else self._most]]
        if folds:
            text = "Show fewer" if self._unfolded else f"Show {len(self.notices) - self._most} more"
            toggle = button(text, self._toggle, "link")
            lines[0 if self._unfolded else -1].addWidget(toggle, 0, Qt.AlignmentFlag.AlignTop)
        if len(lines) > 8:
            area = QScrollArea(widgetResizable=True)
            area.setAccessibleName("Notices")
            area.setWidget(framed(column(*lines, STRETCH, gap=3), "page"))
            area.setFixedHeight(_TALLEST)
            refill(self._lines, area)
        else:
            refill(self._lines, *lines)
        restyle(self, "caution" if any(notice.urgent for notice in self.notices) else "notice")
        self.setVisible(bool(self.notices))

    def _toggle(self) -> None:
        self._unfolded = not self._unfolded
        self._fill()

    def _line(self, notice: Notice) -> QHBoxLayout:
        sign = Sign("warning", 16, "caution") if notice.urgent else Sign("info", 16)
        line = row(sign, (label(notice.full_text, wrap=True), 1))
        overruled = self._overruled
        if overruled:
            if len(notice.overrules) > _MOST_BUTTONS or sum(len(one.label) for one in notice.overrules) > _MOST_LETTERS:
                line.addWidget(menu_button("Change", partial(_list, notice.overrules, overruled), "link"))
            else:
                for overrule in notice.overrules:
                    line.addWidget(button(overrule.label, partial(overruled, overrule), "link"))
        return line


def _list(overrules: Iterable[Overrule], overruled: Callable[[Overrule], object], menu: QMenu) -> None:
    for overrule in overrules:
        menu.addAction(literal(overrule.label), partial(overruled, overrule))
