"""The test method, with just the fields that it reads."""

from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QWidget

from bayesgui.basics.problem import Problem
from bayesgui.gui.jobs import Task
from bayesgui.gui.state import State
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.controls import Chooser, OneLine, WholeNumberBox, button, label
from bayesgui.gui.widgets.layout import column, framed, row
from bayesgui.tables.source import Reading, Source
from bayesgui.tables.table import Table
from bayesgui.workflow.comparing.validation import year_column
from bayesgui.workflow.recipe import Testing, TestMethod
from bayesgui.workflow.studying.table_cache import table_at

_READING = Task("Reading the file")
_METHODS: dict[TestMethod, tuple[str, str]] = {
    "cv": ("Cross-validation", "The rows are dealt into parts. Each part is predicted from all the others."),
    "split": ("Random split", "The models learn from some rows and are tested on the rest."),
    "first": ("The first rows", "The models learn from the top of the sheet and are tested on the rest."),
    "folds": ("Each value of a column in turn", "Each year or school, say, is predicted from all the others."),
    "years": ("Earlier years predict later ones", "Each year is predicted from those before it, as next year will be."),
    "loo": ("Leave one out", "Each row is predicted from all the others. It is slow, and suits small tables."),
    "file": ("Another file", "The models learn from this table and are tested on other past results."),
    "training": ("The training rows", "This flatters every model, so none will be recommended."),
}
_MOST = 2**31 - 1


class TestingForm(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._jobs = state.jobs
        self._beside = state.recipe.source.path
        testing = state.recipe.testing
        self._method = Chooser("Test method", lambda _: self._show_fields())
        self._method.offer(((name, method) for method, (name, _) in _METHODS.items()), testing.method)
        self._about = label(kind="muted", wrap=True)
        self._form = QFormLayout(verticalSpacing=8, horizontalSpacing=14)
        self._read_by: dict[QWidget, tuple[TestMethod, ...]] = {}
        self._folds = self._counter("Parts (folds)", 2, _MOST, testing.folds, "cv")
        self._percent = self._counter("Per cent to learn from", 1, 99, testing.percent, "split")
        self._first_rows = self._counter("Rows to learn from", 2, _MOST, testing.first_rows, "first")
        self._seed = self._counter("Shuffle number (seed)", 0, _MOST, min(testing.seed, _MOST), "cv", "split")
        self._add_column(state, testing.column)
        self._file: Source | None = None
        self._add_file()
        self.setLayout(column(self._method, self._about, self._form))
        self._use_file(testing.file)

    def testing(self) -> Testing:
        method = self._method.value
        if method in ("folds", "years") and self._column.value is None:
            raise Problem("Choose the column that divides the rows.")
        if method == "file" and self._file is None:
            raise Problem("Choose the file to test on.")
        numbers = (self._folds.value(), self._percent.value(), self._first_rows.value())
        name = self._column.value or ""
        if method != "folds" and name == self._year_column:
            name = ""  # So that the test follows the steps, should they change.
        return Testing(method, *numbers, name, self._file, self._seed.value())

    def _add(self, name: str, field: QWidget, *methods: TestMethod) -> None:
        self._form.addRow(label(name), field)
        self._read_by[field] = methods

    def _counter(self, name: str, low: int, high: int, value: int, *methods: TestMethod) -> WholeNumberBox:
        counter = WholeNumberBox(name, low, high, lambda _: None)
        counter.setKeyboardTracking(True)
        counter.put(value)
        self._add(name, counter, *methods)
        return counter

    def _add_column(self, state: State, chosen: str) -> None:
        study = state.study
        names = [name for name in study.table.names if study.roles.role_of[name] != "outcome"] if study else []
        self._year_column = year_column(study) if study else ""
        self._column = Chooser("Column that divides the rows", lambda _: None)
        self._column.offer(((name, name) for name in names), chosen or self._year_column)
        self._add("Column", self._column, "folds", "years")

    def _add_file(self) -> None:
        self._file_name, self._sheet = OneLine(), Chooser("Sheet to test on", self._choose_sheet)
        self._add("File", framed(row((self._file_name, 1), button("Choose…", self._choose_file))), "file")
        self._add("Sheet", self._sheet, "file")

    def _show_fields(self) -> None:
        method = self._method.value
        self._about.setText(_METHODS[method][1])
        for field, methods in self._read_by.items():
            self._form.setRowVisible(field, method in methods and (field is not self._sheet or self._sheet.count() > 1))

    def _choose_file(self) -> None:
        path = dialogs.file_to_open(self, "Choose the file to test on", beside=self._beside)
        if path:
            self._use_file(Source(str(path)))

    def _choose_sheet(self, sheet: str) -> None:
        assert self._file
        self._file = Source(self._file.path, Reading(sheet=sheet))

    def _use_file(self, file: Source | None) -> None:
        def read(table: Table) -> None:
            self._sheet.offer(((name, name) for name in table.sheets), table.sheet)
            self._show_fields()

        self._file = file
        self._file_name.setText(Path(file.path).name if file else "None chosen")
        self._sheet.offer([])
        self._show_fields()
        if file:
            self._jobs.run(self, _READING, lambda: table_at(file), read, lambda why: self._file_name.setText(str(why)))
