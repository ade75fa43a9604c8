"""Saving several files whose names the user gave only the start of."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from bayesgui.basics.wording import counted, listed
from bayesgui.gui.actions import Actions
from bayesgui.gui.jobs import Task
from bayesgui.gui.widgets import dialogs


def save_files(do: Actions, parent: QWidget, files: Sequence[Path], chosen: Path, write: Callable[[], None]) -> bool:
    """The file dialog has asked only about replacing the `chosen` one. False if the user keeps the others."""
    there = [file.name for file in files if file != chosen and file.exists()]
    headline = f"This would replace {counted(len(there), 'file')}."
    if there and not dialogs.confirm(parent, headline, listed(there, most=4), "Replace"):
        return False
    jobs = do.state.jobs
    jobs.run(do, Task("Saving"), write, lambda _: jobs.saved.emit(list(files)), lane="saving")
    return True
