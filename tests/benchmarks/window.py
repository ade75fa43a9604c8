"""Time each action in the window, off screen, with the longest stall of the window's thread during it.

uv run python -m tests.benchmarks.window [SHAPE ...]
"""

import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QApplication

from bayesgui.gui.jobs import Task
from tests.benchmarks.timing import print_table, use_bytecode
from tests.gui.lone_window import lone_window


def session(app, table):
    """Names each action after doing it. Those with no name only lead to the next."""
    app.show_specialist_parts()
    yield ""
    app.open(table)
    yield "Open a CSV file"
    sort(app, "Table")
    yield "Sort the table"
    app.tab("Columns")
    yield "Columns, first drawing"
    if "Mark 0" in app.state.study.table.names:
        app.click_cell(app.find("Columns", QAbstractItemView), 0, 2)
        yield ""
        app.type("Cut points", "50, 60")
        yield "Edit bands"
        app.menu("Undo")
        yield ""
    train(app)
    QTest.qWait(200)
    yield ""
    app.menu("Cancel", wait=False)
    idle = []  # The next job starts only when the cancelled one has really stopped.
    app.window.jobs.run(app.window, Task("Waiting"), bool, idle.append, lane="training")
    app.wait_until(lambda: idle)
    yield "Cancel training"
    train(app)
    yield "Train and compare, Automatic"
    for page in ("Checks", "More detail", "Understand", "Neighbours", "Decision tree"):
        app.tab(page)
        yield f"{page}, first drawing"
    app.click("Unfold all")
    yield "Unfold the tree"
    QTest.keyClick(app.find("Decision tree diagram"), Qt.Key.Key_Plus)
    yield "Zoom the tree"
    app.will_choose(table.with_name("report.pdf"))
    app.menu("Save report…")
    yield "Save the report as PDF"
    app.will_answer("Save…")
    app.will_choose(table.with_name("saved.bayesmodel"))
    app.click("Save model")
    yield "Save the model"
    app.tab("Relationships")
    yield "Relationships, first drawing"
    app.tab("Correlations")
    yield "Correlations"
    app.open(table.with_name("saved.bayesmodel"))
    yield "Open the model"
    app.will_choose(table)
    app.menu("Predict a spreadsheet…")
    yield "Predict every row"
    app.type("Size of the support list", "30")
    yield "Move the support list"
    sort(app, "Ranked rows")
    yield "Sort the predictions"
    for suffix in ("csv", "xlsx"):
        app.will_choose(table.with_name(f"predicted.{suffix}"))
        app.click("Export…")
        yield f"Export with reasons, {suffix}"
    app.click_cell(app.find("Ranked rows", QAbstractItemView), 0, 0)
    yield "One case, with working"


def train(app):
    app.will_answer("Start")  # Asked only before a long wait.
    app.click("Train and compare", wait=False)
    app.forget_answers()


def sort(app, name):
    header = app.find(name, QAbstractItemView).horizontalHeader()
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=header.rect().center())


def timed(actions, table):
    cells, beats = {}, []
    with lone_window() as app:
        pulse = QTimer(app.window, interval=5, timerType=Qt.TimerType.PreciseTimer)
        pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
        pulse.start()
        beats.append(time.perf_counter())
        for name in actions(app, table):
            if name:
                app.settle()
            QApplication.processEvents()
            beats.append(time.perf_counter())
            cells[name] = f"{beats[-1] - beats[0]:.2f} ({max(after - before for before, after in pairwise(beats)):.2f})"
            del beats[:-1]
    return {name: cell for name, cell in cells.items() if name}


def in_a_fresh_window(actions, table):
    """Each action's cell. `actions` is given the window and the table, and names each action after doing it."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as fresh_process:
        return fresh_process.submit(timed, actions, table).result()


def main():
    from tests.benchmarks.made_up import SHAPES, school_table  # Here, so that the timed process is without pandas.

    use_bytecode()
    columns = {}
    for shape in sys.argv[1:] or ["1,000", "10,000"]:
        with tempfile.TemporaryDirectory() as folder:
            school_table(**SHAPES[shape]).to_csv(Path(folder, "table.csv"), index=False)
            columns[shape] = in_a_fresh_window(session, Path(folder, "table.csv"))
    print_table("Seconds (longest stall)", columns)


if __name__ == "__main__":
    main()
