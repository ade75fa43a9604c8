import shutil

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from bayesgui.gui.widgets.grid_view import GridView
from tests.support import CASES
from tests.tables.sheets import HEADINGS, pupils, save_csv, save_xlsx


def shown(app):
    return app.find("Table", GridView)


def opened(app, path):
    app.open(path)
    app.tab("Data")


def menu_of(app, name):
    menu = app.find(name, QAbstractButton).menu()
    menu.aboutToShow.emit()
    return menu


def pick(app, name, *path):
    menu = menu_of(app, name)
    for text in path:
        [action] = [action for action in menu.actions() if action.text().replace("&", "") == text]
        menu = action.menu()
    action.trigger()
    app.settle()


def test_decisions_are_sentences_and_the_table_sorts(app):
    opened(app, CASES / "year11.xlsx")
    for words in (
        "400 rows, 9 columns",
        "Headings are on row 2",
        "Row 403 (Average) was left out",
        "18 cells say 'abs'",
    ):
        assert words in app.words()
    view = shown(app)
    view.horizontalHeader().setSortIndicator(0, Qt.SortOrder.DescendingOrder)
    app.settle()
    assert view.model().index(0, 0).data() == "00500"


def test_a_row_is_put_back_and_the_project_remembers(new_window, tmp_path):
    app = new_window()
    opened(app, CASES / "year11.xlsx")
    app.click("Put it back")
    assert len(shown(app).grid) == 401
    app.will_choose(tmp_path / "p.bayesproject")
    app.menu("Save project")
    later = new_window()
    opened(later, tmp_path / "p.bayesproject")
    assert len(shown(later).grid) == 401
    later.click("Leave it out")
    assert len(shown(later).grid) == 400


def test_hidden_and_doubted_rows_are_questions(app, tmp_path):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = True

    rows = [HEADINGS[1:], *(row[1:] for row in pupils()), [], ["Mia Roy"]]
    opened(app, save_xlsx(tmp_path / "filtered.xlsx", rows, hide))
    assert len(shown(app).grid) == 25
    app.click("Use only the visible rows")
    app.click("It is a pupil")
    assert (len(shown(app).grid), "may not be a pupil" in app.words()) == (24, False)


def test_left_out_rows_are_ticked_back_by_keyboard(app):
    def tick_the_first(dialog):
        view = app.find("Rows below the headings", GridView, dialog)
        dialog.activateWindow()
        view.setFocus()
        app.wait_until(view.hasFocus, 5)
        QTest.keyClick(view, Qt.Key.Key_Space)
        app.click("OK", dialog, wait=False)

    opened(app, CASES / "classes-stacked.csv")
    app.will_answer(tick_the_first)
    app.click("Left-out rows…")
    assert (len(shown(app).grid), "was put back" in app.words()) == (61, True)


def test_sheet_and_heading_row(app):
    opened(app, CASES / "notes-sheet-first.xlsx")
    app.type("Heading row", "2")
    assert shown(app).grid.headings[0] == "00101"
    pick(app, "Change", "There are no headings")
    assert shown(app).grid.headings[0] == "Column 1"
    app.choose("Sheet", "Read me")
    assert len(shown(app).grid.headings) == 1
    pick(app, "Reading options", "Forget my choices")
    assert shown(app).grid.headings[0] == "Pupil ID"


def test_encoding_and_separator(app):
    opened(app, CASES / "semicolons-windows.csv")
    pick(app, "Reading options", "Encoding", "Cyrillic (Windows-1251)")
    assert shown(app).grid.cell(1, 1).text == "Amelia Mьller"
    pick(app, "Reading options", "Separator", "Tabs")
    assert len(shown(app).grid.headings) == 1


def test_headings_from_another_file(app, tmp_path):
    opened(app, save_csv(tmp_path / "rows.csv", pupils()))
    app.will_choose(save_csv(tmp_path / "headings.csv", [HEADINGS]))
    pick(app, "Reading options", "Take the headings from another file…")
    assert shown(app).grid.headings == tuple(HEADINGS)


def test_a_choice_that_no_longer_fits_the_file_can_be_dropped(app, tmp_path):
    opened(app, shutil.copy(CASES / "notes-sheet-first.xlsx", tmp_path / "t.xlsx"))
    app.choose("Sheet", "Read me")
    shutil.copy(CASES / "year11.xlsx", tmp_path / "t.xlsx")
    app.state.check_files()
    app.settle()
    assert "no sheet called 'Read me'" in app.words()
    app.click("Read it afresh")
    assert len(shown(app).grid) == 400


def test_a_pasted_range(app):
    QApplication.clipboard().setText("Name\tMark\tResult\nReid, Kai\t5,5\tPass\nChen, Isla\t6,5\tFail\n")
    app.menu("Paste a table")
    app.tab("Data")
    assert shown(app).grid.table["Mark"].numbers.tolist() == [5.5, 6.5]
