"""What the six tabs share: they are built when first seen, refreshed only while seen, and never blank."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from bayesgui.gui.actions import Actions
from bayesgui.gui.widgets.controls import Sign, button, label
from bayesgui.gui.widgets.layout import GAP, STRETCH, WIDE, column, framed, refill, row, squeezing


@dataclass(frozen=True)
class Prompt:
    """Why a tab has nothing to show, and the buttons that mend that. The first is the usual one."""

    headline: str
    advice: str = ""
    buttons: tuple[tuple[str, Callable[[], object]], ...] = ()
    icon: str = "table"


class PromptView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[str, ...] = ()
        self._lines = column(gap=10)
        self.setLayout(column(STRETCH, row(STRETCH, (self._lines, 2), STRETCH), STRETCH, STRETCH))

    def show_prompt(self, prompt: Prompt) -> None:
        words = (prompt.headline, prompt.advice, *(text for text, _ in prompt.buttons))
        if words == self._shown:
            return
        self._shown = words
        lines = label(prompt.headline, "title", wrap=True), label(prompt.advice, "muted", wrap=True)
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = [button(text, act, "" if at else "primary") for at, (text, act) in enumerate(prompt.buttons)]
        refill(
            self._lines, row(STRETCH, Sign(prompt.icon, 44, "muted"), STRETCH), *lines, row(STRETCH, *buttons, STRETCH)
        )


class Tab(QWidget):
    title: ClassVar[str]
    shows_results: ClassVar[bool] = False
    """It says so when the results are out of date."""

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.do, self.state = actions, actions.state
        self._content: QWidget | None = None
        self._history = self.state.history
        self._prompt = PromptView()
        words = label(
            "These results are out of date: a choice or the spreadsheet has changed since.", "caution", wrap=True
        )
        self._stale = framed(row((words, 1), button("Train again", actions.train, "link"), margin=GAP), "caution")
        self._page = column(self._stale, (self._prompt, 1), gap=10, margin=WIDE)
        self._page.setContentsMargins(WIDE, 12, WIDE, 0)
        self.setLayout(self._page)
        self.state.changed.connect(self.update_now)

    def build(self) -> QLayout:
        """Make the widgets. Called once, before the first `refresh`."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Show the state. It is called after every change, so skip costly work whose inputs are the same objects."""
        raise NotImplementedError

    def start_afresh(self) -> None:
        """Another table has been opened since the last `refresh`: drop what was chosen for the old one."""

    def prompt(self) -> Prompt | None:
        """What to show in place of the content, if anything."""
        return self.prompt_for_table()

    def is_out_of_date(self) -> bool:
        return self.shows_results and self.state.is_stale and not self.state.saved_model

    def prompt_for_table(self) -> Prompt | None:
        state = self.state
        if state.history is None:
            advice = "Open past results: one row for each pupil, and a column for the result that you want to predict."
            return Prompt("No spreadsheet is open", advice, (("Open a spreadsheet…", self.do.choose_file),))
        if state.study is None:
            problem = state.unreadable
            return (
                Prompt(problem.headline, problem.advice, self._remedies(), "warning") if problem else Prompt("Reading…")
            )
        return None

    def _remedies(self) -> tuple[tuple[str, Callable[[], object]], ...]:
        state = self.state
        find = ("Find the file…", self.do.find_source)
        again = ("Try again", state.catch_up)
        if state.missing_file:
            return find, again
        undo = ("Undo", lambda: state.step_through_history(-1))
        return (undo, again, find) if state.history and state.history.to_undo else (again, find)

    def prompt_for_results(self, advice: str) -> Prompt:
        if self.state.is_training:
            return Prompt("Training…", "Each model is being tested on rows that it has not seen.", icon="chart")
        train = Prompt("No model has been trained yet", advice, (("Train and compare", self.do.train),), "chart")
        return self.prompt_for_table() or train

    def showEvent(self, event: QShowEvent) -> None:
        self.update_now()

    def update_now(self) -> None:
        if not self.isVisible():
            return
        prompt = self.prompt()
        self._stale.setVisible(not prompt and self.is_out_of_date())
        self._prompt.setVisible(prompt is not None)
        if prompt:
            self._prompt.show_prompt(prompt)
        else:
            if self._content is None:
                self._content = squeezing(self.build())
                self._page.addWidget(self._content, 1)
            before = self._history
            self._history = self.state.history
            if before is not self._history:
                self.start_afresh()
            self.refresh()
        if self._content is not None:
            self._content.setVisible(prompt is None)
