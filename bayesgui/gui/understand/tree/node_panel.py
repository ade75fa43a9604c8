"""Beside the diagram: the chosen node's rule, candidate questions and rows."""

from PySide6.QtWidgets import QWidget

from bayesgui.gui.jobs import Jobs, Task
from bayesgui.gui.widgets.controls import OneLine, button, label, tip
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, column, framed, row
from bayesgui.gui.widgets.name_delegate import has_names_first
from bayesgui.gui.widgets.rows_dialog import show_rows
from bayesgui.gui.widgets.specialist import specialist
from bayesgui.present.blocks import TableGrid
from bayesgui.present.tree.node import CloseUp, close_up, counts_grid, headline, sentence, short_headline
from bayesgui.present.tree.story import Story
from bayesgui.workflow.model import Trained

_LOOKING = Task("Looking at the branch")
_ABOUT_GAIN = (
    "Entropy is how mixed the results are, and gain is how much a question lessens it. The gain ratio discounts "
    "questions with many branches. The tree asks the one in bold: usually the best ratio among those of good gain."
)


class TreeNodePanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._headline = label(kind="heading", wrap=True)
        self._sentence = label(wrap=True)
        self._counts = GridView("Results here", sortable=False, fit_rows=8)
        self._figures_title = OneLine(kind="muted")
        self._figures = has_names_first(GridView("Candidate questions"))
        self._rows_title = OneLine(kind="muted")
        self._rows = GridView("Rows in this branch")
        self._larger = button("Open larger", self._open_rows, "link")
        self._listing = framed(column(row((self._rows_title, 1), self._larger), (self._rows, 1), gap=4))
        self._no_rows = label("A saved model holds no rows. Train it again to see them here.", "muted", wrap=True)
        self._candidates = specialist(column(self._figures_title, (self._figures, 1), gap=4))
        self._from_rows = framed(column((self._candidates, 1), (self._listing, 1)))
        self._from_model = framed(column(self._counts, self._no_rows, STRETCH))
        self.setLayout(column(self._headline, self._sentence, (self._from_rows, 1), (self._from_model, 1)))
        self.setMinimumWidth(280)

    def show_node(self, story: Story, trained: Trained, node: int) -> None:
        self._headline.setText(short_headline(story, node))
        self._headline.setToolTip(tip(headline(story, node)))
        self._sentence.setText(sentence(story, node))
        self._from_rows.setVisible(trained.study is not None)
        self._from_model.setVisible(trained.study is None)
        jobs = Jobs.of(self)
        if trained.study is None:
            jobs.drop(self, _LOOKING)
            self._counts.show_grid(counts_grid(story, node))
        else:
            # Until the new ones arrive, the last node's figures must not pass for this one's.
            self._from_rows.setEnabled(False)
            jobs.run(self, _LOOKING, lambda: close_up(story, trained, node), self._show_close_up, lane="preview")

    def _show_close_up(self, found: CloseUp) -> None:
        self._rows_title.setText(found.rows.title)
        self._rows.show_grid(found.rows)
        self._figures_title.setText(found.candidates.title)
        self._figures_title.setToolTip(tip(_ABOUT_GAIN))
        self._figures.show_grid(found.candidates)
        self._from_rows.setEnabled(True)

    def _open_rows(self) -> None:
        rows = self._rows.grid
        assert isinstance(rows, TableGrid)
        show_rows(self, TableGrid(f"{self._headline.text()} – {rows.title}", rows.table, rows.rows))
