"""Working the steps panel and its dialogs."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QPushButton

from bayesgui.gui.theme import RESOURCES

EXAMPLES = RESOURCES / "examples"


def add_step(app, kind, button="Add a step"):
    menu = app.find(button, QPushButton).menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().startswith(kind)).trigger()
    app.actions += 2  # Opening the menu, and choosing from it.
    app.settle()


def edit_step(app, at):
    app.find("Steps", QListWidget).setCurrentRow(at)
    app.click("Edit")


def fill(app, name, text):
    """Without Enter, which would close the dialog."""
    field = [each for each in app.front.findChildren(QComboBox) if each.isVisible() and each.accessibleName() == name]
    field = field[0].lineEdit() if field else app.find(name, QLineEdit)
    field.selectAll()
    QTest.keyClicks(field, text)
    app.settle()


def pick_last(app, name, text):
    """In the newest of the drop-downs that share a name."""
    box = [each for each in app.front.findChildren(QComboBox) if each.isVisible() and each.accessibleName() == name][-1]
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())
    app.settle()
