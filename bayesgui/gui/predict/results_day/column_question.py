"""Which column of the results holds an outcome: asked where that is not clear, and shown where it was guessed."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from bayesgui.basics.wording import shortened
from bayesgui.gui.widgets.controls import Chooser, label
from bayesgui.gui.widgets.layout import row
from bayesgui.workflow.reviewing.results import RealResults, ResultsNotFound, columns_to_choose_from


class ColumnQuestion(QWidget):
    def __init__(self, answered: Callable[[str, str], object]) -> None:
        """`answered` is given the model's name for the result, and the heading."""
        super().__init__()
        self._name = ""
        self._words = label()
        self._chooser = Chooser("Column of the results", lambda heading: answered(self._name, heading))
        self._chooser.setPlaceholderText("Choose a column…")
        self.setLayout(row(self._words, self._chooser))

    def ask(self, problem: ResultsNotFound) -> None:
        self._offer(problem.name, problem.candidates, None)

    def show_choice(self, results: RealResults) -> None:
        """Only where it was found under another heading."""
        for name, heading in results.headings.items():
            if heading != name:
                self._offer(name, columns_to_choose_from(results.file), heading)
                return
        self.hide()

    def _offer(self, name: str, headings: Sequence[str], current: str | None) -> None:
        self._name = name
        self._words.setText(f"Column for {shortened(name)}")
        self._chooser.setAccessibleName(f"Column for {name}")
        self._chooser.offer(zip(headings, headings, strict=True), current)
        self.show()
