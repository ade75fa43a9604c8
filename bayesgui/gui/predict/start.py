"""The way into predicting from anywhere in the window."""

from bayesgui.gui.actions import Actions
from bayesgui.gui.shell.commands import Command
from bayesgui.gui.widgets import dialogs


def choose_table(do: Actions) -> None:
    beside = do.state.recipe.source.path if do.state.history else ""
    if path := dialogs.file_to_open(do.window, "Choose the spreadsheet to predict", beside=beside):
        do.table_to_predict.emit(path)


def predict_tools(do: Actions) -> list[Command]:
    return [
        Command("Model", 1, "&Predict a spreadsheet…", lambda: choose_table(do), "Ctrl+Shift+P", do.has_current_model)
    ]
