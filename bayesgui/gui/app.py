"""Starting the application: its look, its log, and the rules that keep it alive."""

import gc
import logging
import sys
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QFont, QIcon
from PySide6.QtWidgets import QApplication

from bayesgui.basics.problem import as_problem
from bayesgui.gui import memory
from bayesgui.gui.shell.window import MainWindow, wear_chosen_look
from bayesgui.gui.theme import RESOURCES

_USUAL_SIZE = (1366, 768)


class Application(QApplication):
    file_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):  # How macOS passes on a double-clicked file.
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def open_window(file: str | None) -> int:
    app = Application(sys.argv[:1])
    dress(app)
    window = MainWindow()
    app.file_opened.connect(window.open)
    _survive_errors(window)
    share_the_interpreter(window)
    room = window.screen().availableSize()
    window.resize(min(_USUAL_SIZE[0], room.width()), min(_USUAL_SIZE[1], room.height()))
    if room.height() <= _USUAL_SIZE[1]:
        window.showMaximized()
    else:
        window.show()
    if file:
        window.open(Path(file))
    return app.exec()


def dress(app: QApplication) -> None:
    app.setApplicationName("bayesgui")
    app.setDesktopFileName("bayesgui")
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.svg")))
    app.setStyle("Fusion")
    wear_chosen_look()  # First, because the first style sheet puts back the system's fonts for lists and menus.
    font = QFont(app.font())
    if sys.platform != "darwin":
        font.setFamilies(["Segoe UI", "Inter", "Noto Sans", "DejaVu Sans", font.family()])
    font.setPointSizeF(max(font.pointSizeF(), 9.75))
    app.setFont(font)


def share_the_interpreter(window: MainWindow) -> None:
    """Between the window and its workers."""
    # Painting a table calls Python a thousand times, and each call waits this long for a busy worker to give way.
    sys.setswitchinterval(0.0002)
    window.loaded.connect(gc.freeze)  # The libraries' objects never die, and looking them over would be a stall.
    _collect_garbage_on(window)


def _collect_garbage_on(owner: QObject) -> None:
    """Only on the window's thread: a collection that starts on a worker would destroy Qt objects there."""

    def collect() -> None:
        young, middle, old = gc.get_count()
        if young > 700:
            gc.collect(2 if old > 50 else 1 if middle > 10 else 0)

    gc.disable()
    timer = QTimer(owner, interval=500)
    timer.timeout.connect(collect)
    timer.start()


def _survive_errors(window: MainWindow) -> None:
    with suppress(OSError):
        memory.own_folder().mkdir(parents=True, exist_ok=True)
        log = logging.FileHandler(memory.own_folder() / "errors.log", encoding="utf-8", delay=True)
        logging.basicConfig(handlers=[log], format="%(asctime)s %(message)s")

    def report(_kind: object, error: BaseException, _trace: object) -> None:
        problem = as_problem(error)
        if QApplication.activeModalWidget() is None:  # An error in painting would otherwise open boxes without end.
            QTimer.singleShot(0, window, lambda: window.show_problem(problem))

    sys.excepthook = report
