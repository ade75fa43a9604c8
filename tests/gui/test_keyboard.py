"""The window without a mouse, and as a screen reader meets it."""

from itertools import pairwise

import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QListWidget, QTabBar, QWidget

from bayesgui.gui.steps.forms import FORMS
from tests.gui.stepping import add_step
from tests.support import CASES

TABS = ("Data", "Columns", "Compare", "Understand", "Predict", "Relationships")


def press(app, *chords):
    for chord in chords:
        activate(app)
        QTest.keySequence(QApplication.focusWidget() or app.front, QKeySequence(chord))
        app.settle()


def activate(app):
    """What a window manager would do."""
    app.front.activateWindow()
    app.wait_until(app.front.isActiveWindow)


def spoken(control):
    return control.accessibleName() or (control.text() if isinstance(control, QAbstractButton) else "")


def tab_to(app, name):
    for _ in range(60):
        if QApplication.focusWidget() and spoken(QApplication.focusWidget()) == name:
            return
        press(app, "Tab")
    pytest.fail(f"Tab never reached {name!r} on a page that says: {app.words()}")


def round_of_tabs(app):
    """The controls that Tab visits before it comes round again."""
    activate(app)
    visited = []
    while True:
        QTest.keyClick(QApplication.focusWidget() or app.front, Qt.Key.Key_Tab)
        if QApplication.focusWidget() in visited:
            assert QApplication.focusWidget() is visited[0], "Tab is trapped"
            return visited
        visited.append(QApplication.focusWidget())


def shows_focus(control):
    control.setFocus(Qt.FocusReason.TabFocusReason)
    focused = control.grab().toImage()
    control.clearFocus()
    return focused != control.grab().toImage()


def faults(app):
    visited = round_of_tabs(app)
    shown = [one for one in app.front.findChildren(QWidget) if one.isVisible() and one.isEnabled()]
    wanted = [one for one in shown if one.focusPolicy() & Qt.FocusPolicy.TabFocus and not one.focusProxy()]
    found = [f"no name: {one}" for one in visited if not spoken(one).strip()]
    found += [f"focus is not shown: {spoken(one)}" for one in visited if not shows_focus(one)]
    # Of a group of exclusive buttons, Tab visits one and the arrow keys the rest.
    grouped = [one for one in wanted if isinstance(one, QAbstractButton) and (one.group() or one.autoExclusive())]
    return found + [f"out of reach: {spoken(one)}" for one in wanted if one not in visited + grouped]


def faults_on_every_page(app, passed=()):
    found = faults(app)
    for bar in app.front.findChildren(QTabBar):
        if bar.isVisible() and bar not in passed and bar.accessibleName() != "Tabs":
            for index in filter(bar.isTabVisible, range(bar.count())):
                bar.setCurrentIndex(index)
                app.settle()
                found += faults_on_every_page(app, (*passed, bar))
            break
    return found


def test_the_main_job_by_keyboard_alone(app, tmp_path):
    app.will_choose(CASES / "year11.xlsx")
    press(app, "Ctrl+O", "Ctrl+2")
    tab_to(app, "What do you want to predict?")
    QTest.keyClicks(QApplication.focusWidget(), "Maths")
    app.settle()
    tab_to(app, "Cut points")
    QTest.keyClicks(QApplication.focusWidget(), "50")
    press(app, "Return")
    tab_to(app, "Bands")
    press(app, "Return")
    QTest.keyClicks(QApplication.focusWidget(), "Low")
    press(app, "Return", "Ctrl+T")
    assert app.state.model.model.outcome.classes == ("Low", "50 and over")
    assert "Always guessing" in app.words()

    app.will_answer(lambda dialog: QTest.keyClick(dialog.focusWidget() or dialog, Qt.Key.Key_Return))
    app.will_choose(tmp_path / "maths.bayesmodel")
    press(app, "Ctrl+M", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+W")
    app.will_choose(tmp_path / "maths.bayesmodel")
    tab_to(app, "Use a saved model")
    press(app, "Return")
    app.will_choose(CASES / "year11.xlsx")
    press(app, "Ctrl+Shift+P")
    tab_to(app, "Export…")
    app.will_choose(tmp_path / "out.csv")
    press(app, "Return")
    exported = pd.read_csv(tmp_path / "out.csv")
    assert len(exported) == 400 and set(exported["Prediction"]) == {"Low", "50 and over"}


def test_a_shortcut_takes_in_what_is_still_being_typed(app):
    app.open(CASES / "year11.xlsx")
    app.tab("Columns")
    tab_to(app, "Cut points")
    QTest.keyClicks(QApplication.focusWidget(), "45")
    press(app, "Ctrl+T")
    assert app.state.recipe.columns.of("Maths mark").bands.cuts == (45,)
    assert not app.state.is_stale


@pytest.mark.parametrize(("title", "field"), [("Data", "Heading row"), ("Columns", "Cut points")])
def test_undo_works_from_the_field_that_made_the_change(app, title, field):
    app.open(CASES / "year11.xlsx")
    app.tab(title)
    before = app.state.recipe
    app.type(field, "3")
    assert app.state.recipe != before
    press(app, "Ctrl+Z")
    assert app.state.recipe == before


def test_enter_on_cancel_cancels(app):
    app.open(CASES / "year11.xlsx")
    add_step(app, "Summarise")
    tab_to(app, "Cancel")
    press(app, "Return")
    assert (app.front, app.state.recipe.steps) == (app.window, ())


def test_tab_goes_down_the_page(app):
    app.open(CASES / "year11.xlsx")
    visited = round_of_tabs(app)
    first = visited.index(app.find("Tabs"))
    heights = [one.mapTo(app.window, QPoint(0, one.height() // 2)).y() for one in visited[first:] + visited[:first]]
    assert all(below > above - 10 for above, below in pairwise(heights))


def test_every_control_has_a_name_shows_focus_and_can_be_reached(app):
    found = faults(app)
    app.open(CASES / "year11.xlsx")
    app.click("Train and compare")
    app.will_choose(CASES / "next-term.xlsx")
    app.menu("Predict a spreadsheet…")
    for title in TABS:
        app.tab(title)
        found += [f"{title}: {fault}" for fault in faults_on_every_page(app)]
    app.tab("Columns")
    app.choose("Band rule", "Equal count")
    found += faults(app)
    app.click_cell(app.find("Columns"), 7, 1)
    assert not sorted({*found, *faults(app)})


def test_so_does_every_control_of_the_steps(app):
    app.click("More")
    app.click("School performance")
    found = faults(app)
    app.find("Steps", QListWidget).setCurrentRow(0)
    app.click("Edit")
    for form in FORMS.values():
        found += faults(app)
        app.front.reject()
        app.settle()
        add_step(app, form.title)
    assert not sorted({*found, *faults(app)})
