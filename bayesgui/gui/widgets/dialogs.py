"""Telling, asking, and choosing files."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from bayesgui.basics.problem import Problem
from bayesgui.gui import memory
from bayesgui.gui.theme import RESOURCES
from bayesgui.gui.widgets.controls import Sign, button, label
from bayesgui.gui.widgets.layout import STRETCH, WIDE, column, row

SPREADSHEETS = "*.xlsx *.xlsm *.xlsb *.xls *.ods *.csv *.tsv *.txt *.tab *.mdb *.accdb"
MODELS = "*.bayesmodel *.nbc"
TABLE_KINDS = {".xlsx": "Excel workbook", ".csv": "CSV file"}
CANCEL = "Cancel"


class Message(QDialog):
    """A headline, advice and buttons. The first button is the default."""

    def __init__(self, parent: QWidget, headline: str, advice: str, answers: Iterable[str], sign: str = "info") -> None:
        super().__init__(parent)
        self.headline, self.advice, self.answer = headline, advice, CANCEL
        self.setWindowTitle("bayesgui")
        buttons = [button(text, partial(self._answer, text)) for text in answers]
        words = column(label(headline, "heading", wrap=True), label(advice, wrap=True))
        top = row(column(Sign(sign, 28, "caution" if sign == "warning" else "accent"), STRETCH), (words, 1), gap=WIDE)
        self.setLayout(column((top, 1), row(STRETCH, *buttons), gap=WIDE, margin=20))
        self.setMinimumWidth(max(480, self.minimumSizeHint().width()))
        self.resize(self.minimumWidth(), self.heightForWidth(self.minimumWidth()))
        for each in buttons:
            each.setAutoDefault(True)
        buttons[0].setDefault(True)
        buttons[0].setFocus()

    def _answer(self, text: str) -> None:
        self.answer = text
        self.accept()


def tell(parent: QWidget, problem: Problem, sign: str = "warning") -> None:
    message = Message(parent.window(), problem.headline, problem.advice, ["OK"], sign)
    message.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    message.open()


def ask(parent: QWidget, headline: str, advice: str, *answers: str) -> str:
    """The answer pressed, or CANCEL."""
    message = Message(parent.window(), headline, advice, [*answers, CANCEL])
    message.exec()
    message.deleteLater()
    return message.answer


def file_to_open(
    parent: QWidget, title: str, patterns: str = SPREADSHEETS, what: str = "Spreadsheets", beside: str = ""
) -> Path | None:
    """`beside` is the open spreadsheet. If that is an example, its other files are where no user would look."""
    start = Path(beside).parent if Path(beside).is_relative_to(RESOURCES) else memory.folder()
    chosen, _ = QFileDialog.getOpenFileName(parent, title, str(start), f"{what} ({patterns});;All files (*)")
    if not chosen:
        return None
    if not Path(chosen).is_relative_to(RESOURCES):
        memory.remember_folder(Path(chosen).parent)
    return Path(chosen)


def anything_to_open(parent: QWidget) -> Path | None:
    patterns = f"{SPREADSHEETS} *.bayesproject {MODELS} *.bif"
    return file_to_open(parent, "Open", patterns, "Spreadsheets, projects and models")


def model_to_open(parent: QWidget) -> Path | None:
    return file_to_open(parent, "Use a saved model", MODELS, "Models")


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
        if path.exists() and ask(parent, f"{path.name} already exists.", "Replace it?", "Replace") == CANCEL:
            return None
    memory.remember_folder(path.parent)
    return path
