"""Telling, asking, and choosing files."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from bayesgui.basics.problem import Problem
from bayesgui.gui import memory
from bayesgui.gui.theme import RESOURCES
from bayesgui.gui.widgets.controls import Sign, button, label
from bayesgui.gui.widgets.layout import STRETCH, WIDE, column, row
from bayesgui.workflow.files.suffixes import ALL_SUFFIXES, MODEL_SUFFIXES, SPREADSHEET_SUFFIXES

Answer = TypeVar("Answer")

TABLE_KINDS = {".xlsx": "Excel workbook", ".csv": "CSV file"}


class Message(QDialog):
    """A headline, advice and buttons. The first button is the default."""

    def __init__(self, parent: QWidget, headline: str, advice: str, answers: Iterable[str], sign: str = "info") -> None:
        super().__init__(parent)
        self.headline = headline
        self.advice = advice
        self.pressed = -1
        """The place of the button that closed it, if one did."""
        self.setWindowTitle("bayesgui")
        buttons = [button(text, partial(self._answer, place)) for place, text in enumerate(answers)]
        words = column(label(headline, "heading", wrap=True), label(advice, wrap=True))
        top = row(column(Sign(sign, 28, "caution" if sign == "warning" else "accent"), STRETCH), (words, 1), gap=WIDE)
        self.setLayout(column((top, 1), row(STRETCH, *buttons), gap=WIDE, margin=20))
        self.setMinimumWidth(max(480, self.minimumSizeHint().width()))
        self.resize(self.minimumWidth(), self.heightForWidth(self.minimumWidth()))
        for each in buttons:
            each.setAutoDefault(True)
        buttons[0].setDefault(True)
        buttons[0].setFocus()

    def _answer(self, place: int) -> None:
        self.pressed = place
        self.accept()


def show_problem(parent: QWidget, problem: Problem, sign: str = "warning") -> None:
    message = Message(parent.window(), problem.headline, problem.advice, ["OK"], sign)
    message.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    message.open()


def ask(parent: QWidget, headline: str, advice: str, answers: Mapping[Answer, str]) -> Answer | None:
    """`answers` gives the words on each one's button. Cancel gives None."""
    message = Message(parent.window(), headline, advice, [*answers.values(), "Cancel"])
    message.exec()
    message.deleteLater()
    return dict(enumerate(answers)).get(message.pressed)


def confirm(parent: QWidget, headline: str, advice: str, action: str) -> bool:
    return bool(ask(parent, headline, advice, {True: action}))


def file_to_open(
    parent: QWidget,
    title: str,
    suffixes: Iterable[str] = SPREADSHEET_SUFFIXES,
    what: str = "Spreadsheets",
    beside: str = "",
) -> Path | None:
    """`beside` is the open spreadsheet. If that is an example, its other files are where no user would look."""
    start = Path(beside).parent if Path(beside).is_relative_to(RESOURCES) else memory.folder()
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    chosen, _ = QFileDialog.getOpenFileName(parent, title, str(start), f"{what} ({patterns});;All files (*)")
    if not chosen:
        return None
    if not Path(chosen).is_relative_to(RESOURCES):
        memory.remember_folder(Path(chosen).parent)
    return Path(chosen)


def anything_to_open(parent: QWidget) -> Path | None:
    return file_to_open(parent, "Open", ALL_SUFFIXES, "Spreadsheets, projects and models")


def model_to_open(parent: QWidget) -> Path | None:
    return file_to_open(parent, "Use a saved model", MODEL_SUFFIXES, "Models")


def first_file(data: QMimeData | None) -> Path | None:
    """Of those dropped or copied. A clipboard that was never used has no data at all."""
    return next((Path(url.toLocalFile()) for url in (data.urls() if data else ()) if url.isLocalFile()), None)


def file_to_save(parent: QWidget, title: str, name: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` maps each suffix to its description, the usual one first. `name` has no suffix."""
    filters = {f"{description} (*{suffix})": suffix for suffix, description in kinds.items()}
    safe_name = "".join(" " if letter in '\\/:*?"<>|' else letter for letter in name)[:100].strip()
    start = memory.folder() / f"{safe_name}{next(iter(kinds))}"
    chosen, kind = QFileDialog.getSaveFileName(parent, title, str(start), ";;".join(filters))
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() not in kinds:
        path = path.with_name(path.name + filters.get(kind, start.suffix))
        if path.exists() and not confirm(parent, f"{path.name} already exists.", "Replace it?", "Replace"):
            return None
    memory.remember_folder(path.parent)
    return path
