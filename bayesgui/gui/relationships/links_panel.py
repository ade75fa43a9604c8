"""How links are found, and which are required or forbidden."""

from functools import partial
from typing import Any, Literal

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QHBoxLayout, QScrollArea, QSlider, QWidget

from bayesgui.basics.problem import Problem
from bayesgui.gui.state import State
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.controls import Chooser, OneLine, WholeNumberBox, button, label, named, tick_box
from bayesgui.gui.widgets.layout import STRETCH, column, framed, refill, row
from bayesgui.gui.widgets.specialist import specialist
from bayesgui.networks.settings import NamedLink, NetworkSettings
from bayesgui.workflow.studying.relationships import LearnedNetwork

_METHODS = {
    "score": ("By score (BIC)", "Each column is linked from the earlier ones that best account for it."),
    "information": (
        "By shared information",
        "Two columns are linked if they share more than a threshold once all the others are known.",
    ),
    "none": ("Only those I require", "The network has just the links that you require below."),
}
_SLIDER_STEPS = 200

_RULE_WORDS = {"required": "Required: {start} → {end}", "forbidden": "Forbidden: {start} → {end}"}


class LinksPanel(QScrollArea):
    threshold_tried = Signal(float)
    """While the slider is held, before it becomes a choice that can be undone."""
    matrix_wanted = Signal(bool)

    def __init__(self, state: State) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Links")
        self._state, self._most_bits = state, 1.0
        self._order: tuple[str, ...] = ()
        self._rules_shown: object = None
        self._method = Chooser("Find links", partial(self._set, "the network's method", "method"))
        self._method.offer((title, method) for method, (title, _) in _METHODS.items())
        self._about = label("", "muted", wrap=True)
        self._parents = WholeNumberBox(
            "Most links into a column", 1, 8, partial(self._set, "the most links", "most_parents")
        )
        self._threshold = self._decimal("Threshold ε (bits)", "threshold", decimals=4, step=0.005)
        self._smoothing = self._decimal("Smoothing", "smoothing", decimals=2, step=0.5)
        self._slider = named(QSlider(Qt.Orientation.Horizontal), "Threshold")
        self._slider.setMaximum(_SLIDER_STEPS)
        self._slider.setTracking(False)
        self._slider.sliderMoved.connect(self._try_threshold)
        self._slider.valueChanged.connect(lambda step: self._set("the threshold", "threshold", self._bits_at(step)))
        self.matrix = tick_box("Show the matrix of values", self.matrix_wanted.emit)
        self.matrix.setChecked(True)
        self._for_score = framed(_labelled(self._parents))
        self._for_information = framed(column(_labelled(self._threshold), self._slider, self.matrix))
        self._start = Chooser("Link from", id, letters=8)
        self._end = Chooser("Link to", id, letters=8)
        self._rules = column(gap=0)
        page = column(
            row(label("Find links", "heading"), (self._method, 1)),
            self._about,
            specialist(
                self._for_score, self._for_information, _labelled(self._smoothing, "Smoothing, added to every count")
            ),
            label("Your own rules", "heading"),
            row((self._start, 1), label("→"), (self._end, 1)),
            row(
                button("Require", partial(self._add, "required")),
                button("Forbid", partial(self._add, "forbidden")),
                STRETCH,
            ),
            self._rules,
            STRETCH,
            gap=10,
        )
        page.setContentsMargins(2, 10, 2, 0)
        self.setWidget(framed(page, "page"))

    def show_settings(self, learned: LearnedNetwork) -> None:
        settings = learned.settings
        self._order = learned.settings.columns or ()
        self._method.select(settings.method)
        self._about.setText(_METHODS[settings.method][1])
        self._for_score.setVisible(settings.method == "score")
        self._for_information.setVisible(settings.method == "information")
        self._parents.put(settings.most_parents)
        if learned.information:
            self._most_bits = max(1.05 * float(np.nanmax(learned.information.bits)), 0.02)
        with QSignalBlocker(self._threshold), QSignalBlocker(self._smoothing), QSignalBlocker(self._slider):
            self._threshold.setValue(settings.threshold)
            self._smoothing.setValue(settings.smoothing)
            if not self._slider.isSliderDown():
                self._slider.setValue(round(min(settings.threshold / self._most_bits, 1) * _SLIDER_STEPS))
        for chooser, usual in ((self._start, self._order[:1]), (self._end, self._order[-1:])):
            current = chooser.value if chooser.value in self._order else next(iter(usual), None)
            chooser.offer(((name, name) for name in self._order), current)
        self._show_rules(settings)

    def _show_rules(self, settings: NetworkSettings) -> None:
        rules = [(kind, link) for kind in ("required", "forbidden") for link in getattr(settings, kind)]
        if rules != self._rules_shown:
            self._rules_shown = rules
            refill(self._rules, *(self._rule_line(*rule) for rule in rules))

    def _rule_line(self, kind: str, link: NamedLink) -> QHBoxLayout:
        words = _RULE_WORDS[kind].format(start=link[0], end=link[1])
        remove = named(button("Remove", partial(self._rule, "removing a rule", link, None), "link"), f"Remove {words}")
        return row((OneLine(words), 1), remove)

    def _decimal(self, name: str, field: str, decimals: int, step: float) -> QDoubleSpinBox:
        box = named(QDoubleSpinBox(decimals=decimals, maximum=1000, singleStep=step), name)
        box.setKeyboardTracking(False)
        box.valueChanged.connect(partial(self._set, f"the {field}", field))
        return box

    def _set(self, what: str, field: str, value: Any) -> None:
        self._state.apply(f"changing {what}", replace(self._state.recipe.network, **{field: value}))

    def _bits_at(self, step: int) -> float:
        return round(step / _SLIDER_STEPS * self._most_bits, 4)

    def _try_threshold(self, step: int) -> None:
        self.threshold_tried.emit(self._bits_at(step))

    def _add(self, kind: Literal["required", "forbidden"]) -> None:
        start = self._start.value
        end = self._end.value
        if start == end:
            dialogs.show_problem(
                self, Problem("A link joins two different columns.", "Choose where it starts and where it ends.")
            )
        elif kind == "required" and self._order.index(start) > self._order.index(end):
            advice = f"Links point forward in time. Turn it round, or move {start} earlier under Columns."
            dialogs.show_problem(self, Problem(f"{start} comes after {end}.", advice))
        else:
            self._rule(f"making a link {kind}", (start, end), kind)

    def _rule(self, action: str, link: NamedLink, kind: Literal["required", "forbidden"] | None) -> None:
        self._state.apply(action, self._state.recipe.network.ruling(link, kind))


def _labelled(field: QWidget, words: str = "") -> QHBoxLayout:
    field.setFixedWidth(110)
    return row((label(words or field.accessibleName()), 1), field)
