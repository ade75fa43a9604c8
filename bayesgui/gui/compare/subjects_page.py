"""A line for each subject, which opens its own comparison."""

from PySide6.QtWidgets import QWidget

from bayesgui.gui.state import State
from bayesgui.gui.widgets.controls import label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import card, column
from bayesgui.present.compare.scores import how_tested
from bayesgui.present.compare.subjects import subject_lines, subjects_verdict
from bayesgui.workflow.comparing.compare import ModelResult


class SubjectsPage(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._shown: list[ModelResult] = []
        self._headline, self._note = label(kind="title", wrap=True), label(kind="muted", wrap=True)
        self._lines = GridView("Each subject")
        self._lines.cell_pressed.connect(self._open)
        self.setLayout(column(card(self._headline, (self._lines, 1), self._note, gap=12)))

    def refresh(self) -> None:
        comparisons, chosen = self._state.comparisons, self._state.chosen_results
        if chosen != self._shown:
            self._shown = chosen
            self._headline.setText(subjects_verdict(comparisons, chosen))
            self._lines.show_grid(subject_lines(comparisons, chosen))
            self._note.setText(f"Click a subject to see its comparison. {how_tested(comparisons[0])}")

    def _open(self, line: int) -> None:
        self._state.look_at(self._state.comparisons[line].outcome.name)
