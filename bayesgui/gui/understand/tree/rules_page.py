"""The tree's rules as a table, with the chosen one in full beneath."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from bayesgui.basics.files import write_bytes
from bayesgui.gui.actions import Actions
from bayesgui.gui.widgets.controls import button, label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import column, row
from bayesgui.present.tree.node import headline, sentence
from bayesgui.present.tree.rules import RulesGrid, rules_sentence
from bayesgui.present.tree.story import Story
from bayesgui.present.tree.text import rules_text

_LINES_FOR_A_RULE = 2


class RulesPage(QWidget):
    leaf_wanted = Signal(int)

    _rules: RulesGrid

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._do = actions
        self._leaf = 0
        self._about = label(kind="muted", wrap=True)
        self._table = GridView("Rules")
        self._table.setSelectionBehavior(GridView.SelectionBehavior.SelectRows)
        self._table.setWordWrap(True)
        self._table.verticalHeader().setDefaultSectionSize(_LINES_FOR_A_RULE * self.fontMetrics().lineSpacing() + 14)
        self._table.row_chosen.connect(self._show_rule)
        self._rule = label(wrap=True)
        self._result = label(kind="muted", wrap=True)
        self._exports = (button("Copy", lambda: self._table.copy(everything=True)), button("Save…", self._save))
        see_rows = button("Show in the diagram", lambda: self.leaf_wanted.emit(self._leaf), "link")
        chosen = row((column(self._rule, self._result, gap=2), 1), see_rows)
        self.setLayout(column(row((self._about, 1), *self._exports), (self._table, 1), chosen))
        actions.state.changed.connect(self._enable_exports)

    def show_story(self, story: Story) -> None:
        self._rules = RulesGrid(story)
        self._about.setText(rules_sentence(self._rules))
        self._table.show_grid(self._rules)
        self._table.choose_row(0)
        self._enable_exports()

    def _show_rule(self, line: int) -> None:
        self._leaf = int(self._rules.leaves[line])
        self._rule.setText(headline(self._rules.story, self._leaf))
        self._result.setText(sentence(self._rules.story, self._leaf))

    def _enable_exports(self) -> None:
        for each in self._exports:
            each.setEnabled(self._do.has_current_model())

    def _save(self) -> None:
        model = self._rules.story.model
        self._do.save(
            "Save the rules",
            "Decision tree rules",
            {".txt": "Text"},
            lambda path: write_bytes(path, f"{rules_text(model)}\n".encode()),
        )
