"""Use the frozen app as a user would, so that a library left out stops the build and not the user."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from facts import PROJECT, frozen_app

_PROGRAMS = {
    "windows": ("bayesgui-cli.exe", "bayesgui.exe"),
    "linux": ("bayesgui", "bayesgui"),
    "macos": ("Contents/MacOS/bayesgui", "Contents/MacOS/bayesgui"),
}
_FILES = ("year11.xlsx", "next-term.xlsx", "semicolons-windows.csv", "web-page-named.xls")
_COMMANDS = (
    "inspect semicolons-windows.csv",
    "inspect web-page-named.xls",
    "compare semicolons-windows.csv -o report.pdf",
    "compare semicolons-windows.csv -o report.html",
    "compare year11.xlsx -o report.xlsx",
    "train semicolons-windows.csv -o saved.bayesmodel",
    "predict saved.bayesmodel next-term.xlsx -o predicted.xlsx",
)
_SECONDS_OPEN = 8


def try_out(system: str) -> None:
    command_line, window = (frozen_app(system) / name for name in _PROGRAMS[system])
    with tempfile.TemporaryDirectory(suffix=" année") as folder:
        for name in _FILES:
            shutil.copy(PROJECT / "tests" / "files" / "cases" / name, folder)
        for command in _COMMANDS:
            _run(command_line, command, folder)
    _open(window)


def _run(program: Path, command: str, folder: str) -> None:
    print(f"> bayesgui {command}", flush=True)
    if subprocess.call([program, *command.split()], cwd=folder, stdout=subprocess.DEVNULL):
        raise SystemExit(f"The frozen app failed at `bayesgui {command}`.")


def _open(program: Path) -> None:
    unseen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    try:
        status = subprocess.call([program], env=unseen, timeout=_SECONDS_OPEN)
    except subprocess.TimeoutExpired:
        return
    raise SystemExit(f"The frozen app's window closed by itself, with status {status}.")
