"""Tools for the Bayes family: making up rows, and exporting in Borgelt's format."""

from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from bayesgui.basics.problem import Problem
from bayesgui.gui.actions import Actions
from bayesgui.gui.shell.commands import Command
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.controls import Chooser, WholeNumberBox, button, label
from bayesgui.gui.widgets.layout import STRETCH, WIDE, column, row
from bayesgui.learners.naive_bayes import NaiveBayesFit
from bayesgui.tables.writing.write import write_table
from bayesgui.workflow.files.nbc_file import as_nbc, save_nbc
from bayesgui.workflow.files.suffixes import NBC_SUFFIX
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.generate import USUAL_ROWS, can_generate, generate, most_rows

_ABOUT = "The rows are made up at random to follow the model. They describe nobody real, so they suit practice."


def bayes_tools(do: Actions) -> list[Command]:
    return [
        Command("Tools", 1, "&Generate made-up rows…", lambda: _generate(do), enabled=lambda: _generators(do)),
        Command(
            "Tools",
            2,
            "Export naive Bayes as .&nbc…",
            lambda: _export(do),
            enabled=lambda: _naive(do),
            is_specialist=True,
        ),
    ]


class _GenerateDialog(QDialog):
    def __init__(self, parent: QWidget, models: list[Model]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Generate made-up rows")
        self.model = Chooser("Model", lambda model: self.rows.setMaximum(most_rows(model)))
        self.model.offer(((model.title, model) for model in models), models[0])
        self.rows = WholeNumberBox("Rows", 1, most_rows(models[0]), lambda _: None)
        self.rows.put(USUAL_ROWS)
        self.seed = WholeNumberBox("Shuffle number (seed)", 0, 999_999_999, lambda _: None)
        self.seed.setToolTip("The same number gives the same rows.")
        form = QFormLayout()
        for name, control in (("&Model", self.model), ("&Rows", self.rows), ("&Shuffle number (seed)", self.seed)):
            form.addRow(name, control)
        save = button("Generate…", self.accept)
        buttons = row(STRETCH, save, button("Cancel", self.reject))
        self.setLayout(column(label(_ABOUT, wrap=True), form, buttons, gap=WIDE, margin=20))
        self.setMinimumWidth(420)
        save.setDefault(True)


def _current(do: Actions) -> list[Model]:
    return [trained.model for trained in do.state.models] if do.has_current_model() else []


def _generators(do: Actions) -> list[Model]:
    return list(filter(can_generate, _current(do)))


def _naive(do: Actions) -> Model | None:
    return next((model for model in _current(do) if isinstance(model.fitted, NaiveBayesFit)), None)


def _generate(do: Actions) -> None:
    dialog = _GenerateDialog(do.window, _generators(do))
    accepted = dialog.exec()
    model = dialog.model.value
    rows = dialog.rows.value()
    seed = dialog.seed.value()
    dialog.deleteLater()
    if accepted:
        do.save(
            "Save the made-up rows",
            "Made-up rows",
            dialogs.TABLE_KINDS,
            lambda path: write_table(generate(model, rows, seed), path),
        )


def _export(do: Actions) -> None:
    model = _naive(do)
    assert model
    try:
        as_nbc(model)  # A model that the format cannot hold is refused before asking where to save it.
    except Problem as problem:
        dialogs.show_problem(do.window, problem)
    else:
        kinds = {NBC_SUFFIX: "Borgelt naive Bayes classifier"}
        do.save("Export naive Bayes", model.outcome.name, kinds, lambda path: save_nbc(model, path))
