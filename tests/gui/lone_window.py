"""A window for scripts that run outside pytest."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtWidgets import QApplication

from bayesgui.gui import memory
from bayesgui.gui.app import collect_garbage_on, dress
from tests.gui.driver import Driver


@contextmanager
def lone_window():
    """Off screen, and with none of the user's settings."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as folder:
        memory.own_folder = lambda: Path(folder)
        dress(QApplication([]))
        app = Driver()
        collect_garbage_on(app.window)
        try:
            yield app
        finally:
            app.close()
