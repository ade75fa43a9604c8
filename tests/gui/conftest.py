import gc
import logging
import tempfile
import threading

import pytest
from PySide6.QtWidgets import QFileDialog

from bayesgui.gui import memory, theme
from bayesgui.gui.app import dress
from bayesgui.present.colours import LIGHT
from tests.gui.driver import Driver


@pytest.fixture(scope="session")
def dressed(qapp):
    dress(qapp)


@pytest.fixture
def new_window(dressed, qtbot, tmp_path, tmp_path_factory, monkeypatch, caplog):
    """Makes drivers. The test fails on an unread message, a logged error or a leaked thread."""
    monkeypatch.setattr(memory, "own_folder", lambda: tmp_path / "own")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path_factory.mktemp("temp")))
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: pytest.fail("an unexpected file dialog"))
    if theme.look() != LIGHT:
        theme.wear(LIGHT)
    drivers = []

    def make(**options):
        drivers.append(Driver(**options))
        return drivers[-1]

    gc.disable()  # As in the app: a collection on a worker would destroy Qt objects there.
    yield make
    unread = [message for driver in drivers for message in driver.close()]
    gc.collect(1)
    gc.enable()
    assert not unread
    assert not [record.exc_info for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("bayesgui")]


@pytest.fixture
def app(new_window):
    return new_window()
