"""A window for scripts that run outside pytest."""

import gc
import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtWidgets import QApplication

from bayesgui.gui import memory
from bayesgui.gui.app import dress, share_the_interpreter
from tests.gui.driver import Driver


@contextmanager
def lone_window():
    """Off screen, and with none of the user's settings."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as folder:
        memory.own_folder = lambda: Path(folder)
        dress(QApplication([]))
        app = Driver()
        share_the_interpreter(app.window)
        app.wait_until(lambda: "bayesgui.present.drawing" in sys.modules)  # As while a user chooses a file.
        app.settle()
        gc.freeze()
        try:
            yield app
        finally:
            app.close()
