"""The Decision tree sub-tab."""

from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QLabel, QPushButton, QSplitter, QStackedWidget, QTabBar

from bayesgui.gui.actions import Actions
from bayesgui.gui.understand.tree.canvas import ZOOM_STEP, TreeCanvas
from bayesgui.gui.understand.tree.node_panel import TreeNodePanel
from bayesgui.gui.understand.tree.rules_page import RulesPage
from bayesgui.gui.understand.tree.text_page import TextPage
from bayesgui.gui.understand.view import ModelView
from bayesgui.gui.widgets.blocks_view import code_view
from bayesgui.gui.widgets.controls import OneLine, button, label, named, tip
from bayesgui.gui.widgets.layout import STRETCH, card, column, framed, refill, row
from bayesgui.gui.widgets.specialist import specialist_tab
from bayesgui.present.tree.sql import sql_text
from bayesgui.present.tree.story import Story
from bayesgui.present.tree.text import no_questions
from bayesgui.workflow.model import Trained

_MOST_IN_LEGEND = 6
_KEYS = (
    "Arrow keys move from box to box, and Enter folds or unfolds one.\n"
    "Drag, scroll or use Shift and the arrows to pan.\n"
    "Zoom with + and -, or Ctrl and the wheel; 0 fits the tree to the window."
)


class TreeView(ModelView):
    title = "Decision tree"

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions)
        self._canvas = TreeCanvas()
        self._panel = TreeNodePanel()
        self._legend = row(gap=5)
        self._hint = OneLine(kind="muted")
        self._canvas.node_chosen.connect(self._show_node)
        self._canvas.view_changed.connect(self._show_hint)
        self._rules = RulesPage(actions)
        self._rules.leaf_wanted.connect(self._show_leaf)
        about_sql = "An SQLite query that adds the tree's prediction to each row of a table with the same columns."
        self._sql = TextPage(actions, code_view("SQL"), about_sql, sql_text, {".sql": "SQL query"})
        self._pages = QStackedWidget()
        self._tools = framed(row(*self._buttons(), gap=6))
        self._bar = bar = named(QTabBar(expanding=False, usesScrollButtons=False), "Forms of the tree")
        footer = row(self._legend, STRETCH, self._hint, *self._zoom_buttons(), gap=6)
        drawing = framed(column((self._canvas, 1), footer, gap=4))
        for name, page in zip(("Diagram", "Rules", "SQL"), (drawing, self._rules, self._sql), strict=True):
            bar.addTab(name)
            self._pages.addWidget(page)
        specialist_tab(bar, bar.count() - 1)
        bar.currentChanged.connect(self._show_page)
        self._side = card(self._panel)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
        splitter.addWidget(card(row(bar, STRETCH, self._tools), (self._pages, 1), gap=6, margin=10))
        splitter.addWidget(self._side)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([930, 400])
        self.setLayout(column(splitter))
        self.setTabOrder(bar, self._canvas)

    def show_model(self, trained: Trained) -> None:
        self._trained = trained
        story = Story(trained.model)
        self._canvas.show_story(story)
        self._rules.show_story(story)
        self._sql.show_model(trained.model)
        keys = list(zip(story.colours, story.classes, strict=True)) if len(story.classes) <= _MOST_IN_LEGEND else []
        refill(self._legend, *(part for colour, name in keys for part in (_swatch(colour), OneLine(name, "muted"))))

    def _zoom_buttons(self) -> list[QPushButton]:
        canvas = self._canvas
        return [
            button("", lambda: canvas.zoom_by(1 / ZOOM_STEP), icon="zoom-out", hint="Zoom out"),
            button("", lambda: canvas.zoom_by(ZOOM_STEP), icon="zoom-in", hint="Zoom in"),
            button("Fit", canvas.fit, hint="Zoom so that all that is unfolded is in view."),
        ]

    def _buttons(self) -> list[QPushButton]:
        canvas = self._canvas
        return [
            button("Unfold all", canvas.unfold_all),
            button("Fold to fit", canvas.fold_to_fit, hint="Show as much of the tree as can be read at once."),
            button("Save picture…", canvas.save, hint="All that is unfolded, as PNG or SVG."),
        ]

    def _show_page(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        self._tools.setVisible(not index)
        self._side.setVisible(not index)

    def _show_leaf(self, leaf: int) -> None:
        self._bar.setCurrentIndex(0)
        self._canvas.unfold_to(leaf)
        self._canvas.setFocus()

    def _show_node(self, node: int) -> None:
        self._panel.show_node(self._canvas.diagram.story, self._trained, node)

    def _show_hint(self) -> None:
        diagram = self._canvas.diagram
        hint = f"Click a box for its {diagram.story.noun.plural}." + (
            "" if diagram.is_whole else " Click + to unfold more questions."
        )
        if self._canvas.is_far_out:
            hint = "Each dash is a box, coloured by its answer. Double-click to zoom in and read."
        self._hint.setText(no_questions(diagram.story) if diagram.story.tree.nodes == 1 else hint)
        self._hint.setToolTip(tip(_KEYS))


def _swatch(colour: str) -> QLabel:
    square = QPixmap(10, 10)
    swatch = label()
    square.fill(QColor(colour))
    swatch.setPixmap(square)
    swatch.setContentsMargins(6, 0, 0, 0)
    return swatch
