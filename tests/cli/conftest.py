from types import SimpleNamespace

import pytest

from bayesgui.cli.main import run


@pytest.fixture
def bayesgui(capsys):
    """Runs a command in this process."""

    def call(*words):
        status = run(list(map(str, words)))
        printed = capsys.readouterr()
        return SimpleNamespace(status=status, out=printed.out, err=printed.err)

    return call
