import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from bayesgui.basics import progress
from bayesgui.gui import theme
from bayesgui.gui.jobs import Task
from bayesgui.gui.shell.examples import EXAMPLES
from bayesgui.gui.shell.recovery import Keepsake
from bayesgui.learners.knn import Knn
from bayesgui.present.colours import DARK
from tests.gui.stepping import add_step
from tests.support import CASES


@pytest.fixture
def sheet(tmp_path):
    return shutil.copy(CASES / "mixed-spelling.csv", tmp_path / "Année 11 & co.csv")


@pytest.fixture
def endless_training(monkeypatch):
    started = threading.Event()

    def fit(*_):
        started.set()
        while not threading.Event().wait(0.005):
            progress.tick()

    monkeypatch.setattr(Knn, "fit", fit)
    return started


def use_gender(app):
    app.tab("Columns")
    app.click("Use it anyway")


def test_the_shell_loads_nothing_heavier_than_qt():
    code = "import sys, bayesgui.gui.app; print(*{'numpy', 'pandas', 'matplotlib', 'scipy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.file)
def test_every_example_opens_from_the_start_page(app, example):
    app.click("More")
    app.click(example.title)
    assert app.find("Specialist detail").isChecked() == example.is_textbook
    assert app.state.study.steps is not None
    assert app.window.workspace.current_tab == example.tab
    assert app.window.workspace.do.project.path is None, "Save must not write into the installation"


def test_a_bad_file_leaves_the_open_one_alone(app, sheet):
    app.open(sheet)
    app.open(CASES / "zero-bytes.csv")
    assert "zero-bytes.csv is empty" in app.message()
    assert len(app.state.study.table) == 60


def test_a_dropped_file_opens_and_is_remembered(app, sheet, new_window):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(sheet)])
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(app.window, QDragEnterEvent(QPointF(300, 300), *how))
    QApplication.sendEvent(app.window, QDropEvent(QPointF(300, 300), *how))
    app.settle()
    assert app.state.study.table.name == sheet.name
    later = new_window()
    later.click(sheet.name)
    assert len(later.state.study.table) == 60


def test_a_pasted_table_is_saved_beside_its_project(app, tmp_path, new_window):
    QApplication.clipboard().setText(
        "Mark\tResult\n" + "".join(f"{n}\t{'Pass' if n % 3 else 'Fail'}\n" for n in range(30))
    )
    app.menu("Paste a table")
    app.will_choose(tmp_path / "pasted.bayesproject")
    app.menu("Save project")
    later = new_window()
    later.open(tmp_path / "pasted.bayesproject")
    assert (later.state.study.table.name, len(later.state.study.table)) == ("pasted table.tsv", 30)


def test_results_go_out_of_date_and_come_back_with_undo(app, sheet):
    app.open(sheet)
    app.click("Train and compare")
    use_gender(app)
    app.tab("Compare")
    assert "out of date" in app.words()
    assert not app.find("Save model").isEnabled()
    app.menu("Undo")
    assert "out of date" not in app.words()
    assert app.find("Save model").isEnabled()


def test_a_spreadsheet_changed_behind_the_window_is_read_again(app, sheet):
    app.open(sheet)
    app.click("Train and compare")
    sheet.write_bytes(b"\n".join(sheet.read_bytes().splitlines()[:41]))
    app.wait_until(lambda: len(app.state.study.table) == 40)
    assert "out of date" in app.words()


def test_a_project_whose_spreadsheet_moved_keeps_its_choices(app, sheet, tmp_path, new_window):
    app.open(sheet)
    use_gender(app)
    app.will_choose(tmp_path / "year")
    app.menu("Save project")
    moved = sheet.rename(tmp_path / "moved.csv")
    later = new_window()
    later.open(tmp_path / "year.bayesproject")
    assert "could not be found" in later.words()
    later.will_choose(moved)
    later.click("Find the file…")
    assert "Gender" in later.state.study.roles.names("attribute")


def test_closing_with_unsaved_choices_asks(app, sheet, tmp_path):
    app.open(sheet)
    use_gender(app)
    app.will_answer("Cancel")
    assert not app.window.close()
    app.will_answer("Save")
    app.will_choose(tmp_path / "no such folder" / "year.bayesproject")
    assert not app.window.close(), "a failed save must keep the work"
    assert "does not exist" in app.message()


def crash(app):
    """Leave what a killed window would."""
    project = app.window.workspace.do.project
    for lock in project._pasted._locks:
        lock.unlock()
    if project.has_unsaved_choices:
        app.wait_until(lambda: list(Keepsake.folder().glob("*.bayesproject")))
        (kept,) = Keepsake.folder().glob("*.bayesproject")
        shutil.copy(kept, kept.with_name("crashed.0000.bayesproject"))


@pytest.mark.parametrize("opens_the_file_again", [False, True])
def test_choices_are_offered_back_after_a_crash(app, sheet, new_window, opens_the_file_again):
    app.open(sheet)
    use_gender(app)
    app.wait_until(lambda: list(Keepsake.folder().glob("*.bayesproject")))
    assert "were not saved" not in new_window().words(), "the first window is still running"
    crash(app)
    later = new_window()
    if opens_the_file_again:
        later.will_answer("Restore them")
        later.open(sheet)
    else:
        later.click("Restore them")
    assert "Gender" in later.state.study.roles.names("attribute")
    assert later.window.isWindowModified() and not Keepsake.abandoned()


def test_training_can_be_cancelled_while_previews_go_on(app, sheet, endless_training):
    app.open(sheet)
    app.click("Train and compare", wait=False)
    app.wait_until(endless_training.is_set)
    app.state.overrule(app.state.study.column_notices[0].overrules[0])
    app.wait_until(lambda: app.state.is_settled and "Testing: Nearest neighbours" in app.words())
    app.click("Cancel")
    assert (app.state.comparison, app.state.is_training) == (None, False)


def test_opening_another_file_or_closing_stops_training(app, sheet, endless_training):
    app.open(sheet)
    app.click("Train and compare", wait=False)
    app.wait_until(endless_training.is_set)
    app.open(CASES / "year11.xlsx")
    assert (len(app.state.study.table), app.state.comparison) == (400, None)
    app.click("Train and compare", wait=False)  # Left running: the fixture closes the window and looks for threads.


def test_a_model_that_stores_rows_says_so_before_saving(app, sheet):
    app.open(sheet)
    app.click("Train and compare")
    seen = []

    def look_at_neighbours(dialog):
        chooser = app.find("Model to save")
        app.choose("Model to save", chooser.itemText(chooser.findText("Nearest", Qt.MatchFlag.MatchStartsWith)))
        app.click("Show the words that it holds")
        seen.extend([app.words(), app.find("Words in the file").toPlainText()])
        dialog.reject()

    app.will_answer(look_at_neighbours)
    app.click("Save model")
    assert "each training row's attribute values" in seen[0]
    assert "Homework: Rarely, Sometimes, Always" in seen[1]
    assert "Okafor" not in seen[1]


def test_a_save_that_fails_while_closing_keeps_the_window(app, sheet, tmp_path):
    app.open(sheet)
    app.will_choose(tmp_path / "no such folder" / "table.csv")
    app.click("Export the table…", wait=False)
    assert not app.window.close()
    assert "does not exist" in app.message()


def test_a_save_is_finished_before_closing(app, sheet, tmp_path):
    app.open(sheet)
    app.will_choose(tmp_path / "table.csv")
    app.click("Export the table…", wait=False)
    assert app.window.close()
    assert len((tmp_path / "table.csv").read_bytes().splitlines()) == 61


def test_reopening_a_project_shows_the_choices_just_saved_to_it(app, sheet, tmp_path):
    app.open(sheet)
    app.will_choose(tmp_path / "year.bayesproject")
    app.menu("Save project")
    use_gender(app)
    app.will_answer("Save")
    app.open(tmp_path / "year.bayesproject")
    assert "Gender" in app.state.study.roles.names("attribute")


def test_a_file_that_arrives_during_a_dialog_waits_for_it(app, sheet):
    app.open(sheet)
    add_step(app, "Summarise")
    app.window.open(CASES / "year11.xlsx")
    app.settle()
    assert app.state.study.table.name == sheet.name
    app.front.reject()
    app.wait_until(lambda: app.state.study.table.name == "year11.xlsx")


def test_a_copied_file_can_be_pasted(app, sheet):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(sheet)])
    QApplication.clipboard().setMimeData(data)
    app.menu("Paste a table")
    QApplication.clipboard().clear()
    assert app.state.study.table.name == sheet.name


def test_a_pasted_table_rescued_from_a_crash_is_saved_beside_its_project(app, sheet, tmp_path, new_window):
    QApplication.clipboard().setText(sheet.read_text(encoding="utf-8"))
    app.menu("Paste a table")
    use_gender(app)
    crash(app)
    later = new_window()
    later.click("Restore them")
    later.will_choose(tmp_path / "rescued.bayesproject")
    later.menu("Save project")
    assert later.state.recipe.paths == (str(tmp_path / "rescued table.tsv"),)


@pytest.mark.parametrize("had_choices", [False, True])
def test_pasted_rows_do_not_outlast_a_crash_unless_they_may_be_restored(app, sheet, new_window, had_choices):
    QApplication.clipboard().setText(sheet.read_text(encoding="utf-8"))
    app.menu("Paste a table")
    rows = Path(app.state.recipe.source.path)
    new_window()
    assert rows.exists()
    if had_choices:
        use_gender(app)
    crash(app)
    later = new_window()
    assert rows.exists() == had_choices
    if had_choices:
        later.click("Discard")
        later.window.close()
    assert not rows.parent.exists()


def test_pasting_from_a_clipboard_that_was_never_used(app):
    QApplication.clipboard().clear()
    app.menu("Paste a table")
    assert "no table on the clipboard" in app.message()


def test_the_window_keeps_to_a_small_screen(new_window):
    app = new_window(size=(1093, 550))  # 1366 by 768 at 125%, less a title bar and a task bar.
    app.open(CASES / "year11.xlsx")
    app.tab("Columns")
    app.choose("Band rule", "Equal count")
    app.click("Train and compare")
    for tab in app.window.workspace.tabs.values():
        app.tab(tab.title)
        assert app.window.size().toTuple() == (1093, 550), tab.title


def test_saving_over_a_project_that_another_window_changed_asks_first(app, tmp_path):
    path, copy = tmp_path / "p.bayesproject", tmp_path / "copy.bayesproject"
    app.open(CASES / "year11.xlsx")
    app.will_choose(path)
    app.menu("Save project")
    app.menu("Save project")
    mine = path.read_bytes()
    theirs = mine + b"\n"
    path.write_bytes(theirs)

    app.will_answer("Cancel")
    app.menu("Save project")
    assert path.read_bytes() == theirs

    app.will_answer("Replace")
    app.menu("Save project")
    assert path.read_bytes() == mine

    path.write_bytes(theirs)
    app.will_answer("Save under another name…")
    app.will_choose(copy)
    app.menu("Save project")
    assert (path.read_bytes(), copy.read_bytes()) == (theirs, mine)


def test_dark_is_remembered(app):
    app.menu("Dark")
    assert theme.look() == DARK
    assert app.window.menus.action("Dark").isChecked()


def test_cancel_never_undoes_work_that_has_just_finished(app):
    jobs, heard = app.window.jobs, []
    jobs.run(
        app.window, Task("Adding"), lambda: 1 + 1, lambda value: (heard.append(value), jobs.cancel()), heard.append
    )
    app.settle()
    assert heard == [2]
