"""Columns from another table, matched by key."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QLayout, QLineEdit, QTableWidget, QTableWidgetItem, QWidget

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import spelling_key
from bayesgui.gui.jobs import Task
from bayesgui.gui.steps.fields import REPEATED, Changed, ColumnBox, Lines, section
from bayesgui.gui.steps.form import Form, Place, Unfinished, require
from bayesgui.gui.steps.many_rows import ManyRows
from bayesgui.gui.steps.source_picker import SourcePicker, unused_sheet
from bayesgui.gui.steps.step_list import StepList
from bayesgui.gui.widgets.controls import Chooser, button, label, named, tick_box
from bayesgui.gui.widgets.layout import STRETCH, WIDE, column, framed, row
from bayesgui.prepare.steps import LookUp, Spread, Step, StepProblem, StepsRun, Summarise, Years, run_steps, source_name
from bayesgui.prepare.steps.suggest import LogShapes, free_name, likely_keys, log_shapes
from bayesgui.prepare.steps.year_names import without_years
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table
from bayesgui.workflow.studying.table_cache import table_at

Pairs = tuple[tuple[str, str], ...]

Found = TypeVar("Found")
_PREPARING = Task("Preparing the other table")
_MOST_TICKED = 30
_ROWS_SHOWN = 6


class KeyLine(QWidget):
    def __init__(self, table: Table, other: Table, changed: Changed, pair: tuple[str, str] = ("", "")) -> None:
        super().__init__()
        self.here = ColumnBox("Column here", changed).offering(table, pair[0])
        self.there = ColumnBox("Column there", changed).offering(other, pair[1])
        self.setLayout(row((self.here, 1), label("matches its"), (self.there, 1), gap=5))
        self.setFocusProxy(self.here)


class BroughtColumns(QTableWidget):
    """Which columns to bring in, and what to call them."""

    def __init__(self, changed: Changed) -> None:
        super().__init__(0, 2)
        named(self, "Columns to bring in")
        self._changed = changed
        self.setHorizontalHeaderLabels(["Its column", "Name here (type to change)"])
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.setTabKeyNavigation(False)
        self._items: list[tuple[QTableWidgetItem, QTableWidgetItem]] = []
        self.itemChanged.connect(lambda _: changed())

    @property
    def ticked(self) -> Pairs:
        chosen = (pair for pair in self._items if pair[0].checkState() == Qt.CheckState.Checked)
        return tuple((tick.text(), name.text().strip()) for tick, name in chosen)

    def offer(self, columns: Sequence[tuple[str, str, bool]]) -> None:
        with QSignalBlocker(self):
            self._items = [(QTableWidgetItem(name), QTableWidgetItem(new_name)) for name, new_name, _ in columns]
            self.setRowCount(len(columns))
            for at, ((tick, name), (*_, ticked)) in enumerate(zip(self._items, columns, strict=True)):
                tick.setFlags(tick.flags() & ~Qt.ItemFlag.ItemIsEditable)
                tick.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
                self.setItem(at, 0, tick)
                self.setItem(at, 1, name)
        rows = min(len(columns), _ROWS_SHOWN) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + rows + 2 * self.frameWidth())

    def show_only(self, sought: str) -> None:
        for at, (tick, _) in enumerate(self._items):
            self.setRowHidden(at, spelling_key(sought) not in spelling_key(tick.text()))

    def tick_all(self, ticked: bool) -> None:
        """All that are shown."""
        with QSignalBlocker(self):
            for tick, _ in self._items:
                if not self.isRowHidden(tick.row()):
                    tick.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        self._changed()


class LookUpForm(Form):
    title = "Look up columns"
    about = "Bring in columns from another sheet or file, by matching an ID or a name. No row is added or lost."

    def __init__(self, place: Place, changed: Changed, step: LookUp | None) -> None:
        super().__init__(place, changed, step)
        self._given = step
        self._other = self.table
        self._waiting = "Choose the file to look in."
        self._picker = SourcePicker(place, self._prepare, step.source if step else None, unused_sheet(place))
        forms = {kind: form for kind, form in place.forms.items() if kind is not Years}
        self._inner = StepList(place.jobs, forms, self._inner_sources, self._inner_changed, "Prepare it first", 2)
        self._many_rows = ManyRows(place, self._reshape)
        self._last_steps: tuple[Step, ...] = ()
        self._inner.show_steps(step.steps if step else (), ())
        self._keys = Lines("pair", "Match on another column", lambda: self._key(("", "")), changed)
        self._columns = BroughtColumns(changed)
        self._search = named(QLineEdit(placeholderText="Find a column"), "Find a column")
        self._search.textChanged.connect(self._columns.show_only)
        self._repeated = Chooser("Where several rows match and disagree", lambda _: changed(), letters=16)
        self._repeated.offer(REPEATED, step.repeated if step else "blank")
        self._zero = tick_box("Where no row matches, counts and totals are 0", lambda _: changed())
        self._zero.setChecked(step.zero_for_none if step else True)
        self._rest = framed(self._lower_part())
        self._rest.hide()
        self._inner.hide()
        self.lay_out(section("Look in", self._picker, self._inner, self._many_rows), self._rest)

    def step(self) -> LookUp:
        source = self._picker.source
        if self._waiting or source is None:
            raise Unfinished(self._waiting)
        require(all(map(all, self._pairs)), "Choose the columns that must match.")
        require(self._columns.ticked, "Tick the columns to bring in.")
        steps = (*self._inner.steps, *self._last_steps)
        return LookUp(source, self._pairs, self._columns.ticked, steps, self._repeated.value, self._zero.isChecked())

    @property
    def _pairs(self) -> Pairs:
        return tuple((line.here.name, line.there.name) for line in self._keys.lines)

    def _lower_part(self) -> QLayout:
        every = button("All", lambda: self._columns.tick_all(True), "link")
        none = button("None", lambda: self._columns.tick_all(False), "link")
        bringing = column(
            row(label("Bring in", "heading"), STRETCH, self._search, every, none, gap=0), self._columns, gap=5
        )
        repeated = row(label(self._repeated.accessibleName()), (self._repeated, 1))
        return column(section("Match", self._keys), bringing, column(repeated, self._zero), gap=WIDE - 4)

    def _key(self, pair: tuple[str, str]) -> KeyLine:
        return KeyLine(self.table, self._other, self.changed, pair)

    def _inner_sources(self) -> tuple[Source, ...]:
        assert self._picker.source
        return (self._picker.source, *self.place.sources)

    def _inner_changed(self, _action: str, steps: tuple[Step, ...]) -> None:
        self._inner.show_steps(steps, ())
        self._prepare()

    def _prepare(self) -> None:
        """First see whether the other table, after its own steps, has many rows for each key."""
        if self._picker.source is None:
            return
        source = self._picker.source
        steps = self._inner.steps
        table = self.table
        given = self._given

        def work() -> LogShapes | None:
            other = run_steps(table_at(source), steps, table_at).table
            keys = given.keys if given else likely_keys(table, other)
            return log_shapes(other, [name for _, name in keys])

        def offer(shapes: LogShapes | None) -> None:
            # A step that is being edited stays as it was until the user changes it.
            self._many_rows.offer(replace(shapes, likeliest=None) if shapes and given else shapes)
            self._reshape()

        self._inner.show()
        self._in_background(work, offer)

    def _reshape(self) -> None:
        try:
            self._last_steps = self._many_rows.steps()
        except Unfinished as request:
            self.place.jobs.drop(self, _PREPARING)
            self._waiting = str(request)
            self.changed()
            return
        source = self._inner_sources()[0]
        steps = (*self._inner.steps, *self._last_steps)
        table = self.table

        def work() -> tuple[StepsRun, Pairs]:
            run = run_steps(table_at(source), steps, table_at)
            return run, likely_keys(table, run.table)

        self._in_background(work, self._prepared)

    def _in_background(self, work: Callable[[], Found], done: Callable[[Found], None]) -> None:
        self._waiting = "Reading…"
        self.place.jobs.run(self, _PREPARING, work, done, self._not_prepared, "preview")
        self.changed()

    def _not_prepared(self, problem: Problem) -> None:
        if isinstance(problem, StepProblem):
            self._inner.show_steps(self._inner.steps, problem.reports, failed=True)
        self._waiting = str(problem)
        self.changed()

    def _prepared(self, news: tuple[StepsRun, Pairs]) -> None:
        """Choices that still fit the other table are kept."""
        run, likely = news
        if self._given:
            keys = self._given.keys
            ticked = self._given.columns
            seen = run.table.names
        else:
            still_fit = self._pairs and all(run.table.find(name) is not None for _, name in self._pairs)
            keys = self._pairs if still_fit else likely
            ticked = self._columns.ticked
            seen = () if self._other is self.table else self._other.names
        self._given = None
        self._other = run.table
        self._waiting = ""
        self._keys.show_lines(map(self._key, keys))
        self._offer_columns(keys, ticked, seen, [step for step in run.learned if isinstance(step, Spread)])
        self._inner.show_steps(self._inner.steps, run.reports)
        self._zero.setVisible(any(isinstance(step, Summarise) for step in run.learned))
        self._rest.show()
        self.changed()

    def _offer_columns(self, keys: Pairs, ticked: Pairs, seen: Sequence[str], spreads: Sequence[Spread]) -> None:
        """Columns not seen before start ticked, unless there are very many. Of a spread, just its new columns do."""
        chosen = {spelling_key(name): new_name for name, new_name in ticked}
        kept = [name for spread in spreads for name in spread.kept]
        passed_over = {spelling_key(name) for name in (*seen, *kept, *(name for _, name in keys))}
        tag = without_years(PurePath(source_name(self._inner_sources()[0])).stem)
        few = bool(spreads) or len(self._other.names) <= _MOST_TICKED
        offered = []
        for name in self._other.names:
            key = spelling_key(name)
            new_name = chosen.get(key) or free_name(name, self.table, tag)
            offered.append((name, new_name, key in chosen or (few and key not in passed_over)))
        self._columns.offer(sorted(offered, key=lambda each: not each[2]))
        self._search.clear()
        self._search.setVisible(len(offered) > _ROWS_SHOWN)
