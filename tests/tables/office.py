"""LibreOffice as an independent reader and writer of spreadsheets."""

import shutil
import subprocess

import pytest
from openpyxl import load_workbook


def saved_by_libreoffice(path, kind):
    """The file beside `path` that it makes. The test skips where it is not installed."""
    _convert([path], kind, path.parent)
    return path.with_suffix(f".{kind}")


def recalculated(paths, folder):
    """Workbooks in `folder`, all made in one call. Saving through openpyxl drops the results that it would trust."""
    for path in paths:
        load_workbook(path).save(path)
    _convert(paths, "xlsx", folder)
    return [folder / path.name for path in paths]


def _convert(paths, kind, folder):
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True)
