"""A category column: its bars, and merging, renaming and ordering."""

from collections.abc import Callable

from PySide6.QtWidgets import QAbstractItemView, QWidget

from bayesgui.basics.problem import Problem
from bayesgui.gui.state import State
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.controls import button, tick_box
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, column, row
from bayesgui.prepare import regrouping
from bayesgui.prepare.choices import Grouping
from bayesgui.prepare.coding import grouping_for
from bayesgui.present.distribution import LEAST_CHART_HEIGHT, category_bars, group_counts, groups_grid
from bayesgui.tables.column import Column
from bayesgui.workflow.studying.profile import ColumnProfiles


class CategoriesEditor(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._grouping = Grouping(())
        self._name = ""
        self.chart = ChartView()
        self._table = GridView("Categories", sortable=False, fit_rows=5)
        self.chart.setMinimumHeight(LEAST_CHART_HEIGHT)
        self._table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self._table.cells.can_rename = True
        self._table.cells.renamed.connect(self._rename)
        self._table.selectionModel().selectionChanged.connect(self._enable)
        self._merge = button(
            "Merge", lambda: self._regroup(regrouping.merged), hint="Select several with Ctrl or Shift"
        )
        self._split = button("Restore", lambda: self._regroup(regrouping.split), hint="Back to the sheet's own values")
        self._edit = button("Rename", self._table.rename_current)
        self._up = button("", lambda: self._move(-1), icon="up", hint="Move up")
        self._down = button("", lambda: self._move(1), icon="down", hint="Move down")
        order = "Tick if the categories run in this order. Models can then treat neighbours as alike, as with grades."
        self._ordered = tick_box("Low to high", self._set_ordered, order)
        rare = "Words that few pupils share may name them. Tick to let models and reports hold every word."
        self._keeps_rare = tick_box("Keep rare words", self._keep_rare, rare)
        buttons = row(self._merge, self._split, self._edit, self._up, self._down, STRETCH, self._ordered, gap=6)
        self.setLayout(column((self.chart, 1), self._table, buttons, self._keeps_rare))

    def show_column(self, profile: ColumnProfiles, shown: Column) -> None:
        same = shown.name == self._name
        self._name = shown.name
        self._grouping = grouping_for(shown, self._state.recipe.columns.of(shown.name))
        counts = group_counts(shown, self._grouping, profile.counts(shown))
        noun = profile.study.row_noun
        chart = category_bars(shown.name, self._grouping, counts, profile.outcome, profile.absence_counts(shown), noun)
        self.chart.show_chart(chart, keep_until_drawn=same)
        outcome = None if profile.study.roles.role_of[shown.name] == "outcome" else profile.outcome
        grid = groups_grid(self._grouping, counts, outcome, noun)
        if same:
            self._table.update_grid(grid)
        else:
            self._table.show_grid(grid)
        self._ordered.setChecked(self._grouping.ordered)
        keeps_rare = bool(profile.study.inputs.word_choices.of(shown.name).keep_rare)
        self._keeps_rare.setChecked(keeps_rare)
        self._keeps_rare.setVisible(keeps_rare or bool(shown.pool))
        self._enable()

    def _enable(self) -> None:
        rows = self._table.selected_rows()
        groups = self._grouping.groups
        chosen = [groups[row] for row in rows if row < len(groups)]
        self._merge.setEnabled(len(chosen) > 1)
        self._split.setEnabled(any(group.members != (group.name,) for group in chosen))
        self._edit.setEnabled(len(chosen) == 1)
        self._up.setEnabled(len(chosen) == 1 and rows[0] > 0)
        self._down.setEnabled(len(chosen) == 1 and rows[0] < len(groups) - 1)

    def _regroup(self, edit: Callable[[Grouping, list[int]], Grouping]) -> None:
        try:
            self._grouping = edit(self._grouping, self._table.selected_rows())
        except Problem as problem:
            return dialogs.show_problem(self, problem)
        choices = self._state.recipe.columns.changed([self._name], grouping=self._grouping, bands=None)
        return self._state.apply(f"changing the categories of {self._name}", choices)

    def _rename(self, chosen: int, name: str) -> None:
        self._regroup(lambda grouping, _: regrouping.renamed(grouping, chosen, name))

    def _move(self, by: int) -> None:
        (chosen,) = self._table.selected_rows()
        self._regroup(lambda grouping, _: regrouping.moved(grouping, chosen, chosen + by))
        self._table.choose_row(chosen + by)

    def _keep_rare(self, keep: bool) -> None:
        """A word that a grouping names is kept, so hiding them again forgets those that it only lists."""
        choices = self._state.recipe.columns
        grouping = choices.of(self._name).grouping
        if grouping and not keep and not grouping.ordered:
            grouping = Grouping(tuple(group for group in grouping.groups if group.members != (group.name,)))
        choices = choices.changed([self._name], keep_rare=keep, grouping=grouping)
        self._state.apply(f"changing the rare words of {self._name}", choices)

    def _set_ordered(self, ordered: bool) -> None:
        self._regroup(lambda grouping, _: Grouping(grouping.groups, ordered))
