"""LibreOffice as an independent reader and writer of spreadsheets."""

import shutil
import subprocess

import pytest


def saved_by_libreoffice(path, kind):
    """The file beside `path` that it makes, with every formula calculated. The test skips where it is not installed."""
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", path.parent, path]
    subprocess.run(command, check=True, capture_output=True)
    return path.with_suffix(f".{kind}")
