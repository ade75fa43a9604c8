"""A review's tables under one row of tabs."""

from enum import IntEnum

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QTabBar, QWidget

from bayesgui.gui.state import State
from bayesgui.gui.widgets.controls import Chooser, OneLine, label, named
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, card, column, framed, row
from bayesgui.present.blocks import Grid
from bayesgui.present.predict.forecasts import grouping_columns
from bayesgui.present.review.findings import ABOUT_RANGES, about_surprises, about_the_missed
from bayesgui.present.review.grids import every_row_grid, groups_grid, missed_grid, subjects_grid, surprises_grid
from bayesgui.tables.column import Column
from bayesgui.workflow.reviewing.outcome_review import OutcomeReview
from bayesgui.workflow.reviewing.review import Review


class _ReviewTable(IntEnum):
    SUBJECTS = 0
    MISSED = 1
    SURPRISES = 2
    GROUPS = 3
    EVERYONE = 4


_TITLES = ("By subject", "Missed", "Much better or worse", "By group", "Everyone")


class TablesView(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._review: Review | None = None
        self._one: OutcomeReview | None = None
        self._bar = named(QTabBar(expanding=False), "Findings")
        for title in _TITLES:
            self._bar.addTab(title)
        self._bar.currentChanged.connect(self._fill)
        self._group = Chooser("Group by", lambda _: self._fill())
        self._grouping = framed(row(label("Group by"), self._group))
        self._grid = GridView("Review")
        self._footnote = OneLine(kind="muted")
        self._grid.cell_pressed.connect(self._open_subject)
        top = row(self._bar, STRETCH, self._grouping)
        self.setLayout(column(card(top, (self._grid, 1), self._footnote, gap=6)))

    @property
    def groups(self) -> Column | None:
        return self._review.table[self._group.value] if self._review and self._group.value else None

    def show_review(self, review: Review, one: OutcomeReview | None) -> None:
        """Of one subject, or with None of them all."""
        if review is self._review and one is self._one:
            return
        is_first = self._review is None
        self._review, self._one = review, one
        names = [candidate.name for candidate in grouping_columns(review.table)]
        chosen = self._group.value if self._group.value in names else next(iter(names), None)
        self._group.offer(zip(names, names, strict=True), chosen)
        offered = self._offered()
        wanted = self._bar.currentIndex()
        if is_first or wanted not in offered:
            wanted = offered[0]
        with QSignalBlocker(self._bar):
            for kind in _ReviewTable:
                self._bar.setTabVisible(kind, kind in offered)
            self._bar.setCurrentIndex(wanted)
        self._bar.adjustSize()
        self._fill()

    def _offered(self) -> list[_ReviewTable]:
        one = self._one
        if one is None:
            return [_ReviewTable.SUBJECTS]
        is_offered = {
            _ReviewTable.MISSED: one.judges_a_list and bool(one.missed.any()),
            _ReviewTable.SURPRISES: len(one.surprises) > 0,
            _ReviewTable.GROUPS: self.groups is not None,
            _ReviewTable.EVERYONE: True,
        }
        return [kind for kind, offered in is_offered.items() if offered]

    def _fill(self) -> None:
        kind = _ReviewTable(self._bar.currentIndex())
        self._grouping.setVisible(kind is _ReviewTable.GROUPS)
        grid, footnote = self._grid_and_footnote(kind)
        self._grid.show_grid(grid)
        self._footnote.setText(footnote)

    def _grid_and_footnote(self, kind: _ReviewTable) -> tuple[Grid, str]:
        review, one = self._review, self._one
        assert review
        if one is None:
            return subjects_grid(review), f"Click a subject to open it. {ABOUT_RANGES}"
        if kind is _ReviewTable.MISSED:
            return missed_grid(review, one), about_the_missed(one)
        if kind is _ReviewTable.SURPRISES:
            return surprises_grid(review, one), about_surprises(one)
        if kind is _ReviewTable.GROUPS and self.groups is not None:
            return groups_grid(one, self.groups), ABOUT_RANGES
        return every_row_grid(review, one), f"The grey numbers are their rows in {review.export.name}."

    def _open_subject(self, at: int) -> None:
        if self._review and self._one is None:
            self._state.look_at(self._review.outcomes[at].outcome.name)
