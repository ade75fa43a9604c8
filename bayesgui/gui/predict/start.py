"""The way into predicting from anywhere in the window."""

from collections.abc import Callable
from pathlib import Path

from bayesgui.basics.wording import shortened
from bayesgui.gui.actions import Actions
from bayesgui.gui.shell.commands import Command
from bayesgui.gui.widgets import dialogs
from bayesgui.workflow.studying.years import year_to_predict


def choose_table(do: Actions) -> None:
    beside = do.state.recipe.source.path if do.state.history else ""
    path = dialogs.file_to_open(do.window, "Choose the spreadsheet to predict", beside=beside)
    if path:
        do.table_to_predict.emit(path)


def this_years_offer(do: Actions) -> tuple[tuple[str, Callable[[], object]], ...]:
    """A button for the file that is named like the project's own, but for the next year, if there is one."""
    source = year_to_predict(do.state.recipe) if do.state.history else None
    if source is None:
        return ()
    path = Path(source.path)
    return ((f"Predict {shortened(path.name, 40)}", lambda: do.table_to_predict.emit(path)),)


def predict_tools(do: Actions) -> list[Command]:
    def can_predict() -> bool:
        """A project that has no model yet is trained for the file."""
        return do.has_current_model() or (do.state.history is not None and do.state.model is None)

    return [Command("Model", 1, "&Predict a spreadsheet…", lambda: choose_table(do), "Ctrl+Shift+P", can_predict)]
