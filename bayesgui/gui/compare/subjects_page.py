"""A line for each subject, which opens its own comparison."""

from PySide6.QtWidgets import QWidget

from bayesgui.basics.wording import listed
from bayesgui.gui.actions import Actions
from bayesgui.gui.predict.start import choose_table
from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.controls import button, label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import card, column, row
from bayesgui.present.compare.subjects import subject_lines, subjects_chart, subjects_verdict
from bayesgui.workflow.comparing.compare import ModelResult

_MOST_LINES = 10


class SubjectsPage(QWidget):
    def __init__(self, do: Actions) -> None:
        super().__init__()
        self._state = do.state
        self._shown: list[ModelResult] = []
        self._headline = label(kind="title", wrap=True)
        self._note = label(kind="muted", wrap=True)
        self._lines = GridView("Each subject", fit_rows=_MOST_LINES)
        self._chart = ChartView()
        self._lines.cell_pressed.connect(self._open)
        top = row((self._headline, 1), button("Predict a spreadsheet…", lambda: choose_table(do), "link"))
        self.setLayout(column(card(top, self._lines, self._note, (self._chart, 1), gap=10)))

    def refresh(self) -> None:
        comparisons = self._state.comparisons
        chosen = self._state.chosen_results
        if chosen != self._shown:
            self._shown = chosen
            self._headline.setText(subjects_verdict(comparisons, chosen))
            self._lines.show_grid(subject_lines(comparisons, chosen))
            tried = listed(learner.title for learner in comparisons[0].learners)
            self._note.setText(f"Click a subject for its comparison of {tried}.")
            self._chart.show_chart(subjects_chart(comparisons, chosen))

    def _open(self, line: int) -> None:
        self._state.look_at(self._state.comparisons[line].outcome.name)
