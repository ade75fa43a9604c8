"""Use the frozen app as a user would, so that a library left out stops the build and not the user."""

import os
import shlex
import shutil
import subprocess
import tempfile
import time
from datetime import date
from pathlib import Path

import arff
import pandas as pd
import pyreadstat
from facts import PROJECT, frozen_app

from bayesgui.gui import memory

COMMANDS = (
    "inspect web-page-named.xls",
    "inspect marks.sav",
    "inspect marks.arff",
    "prepare learner-value.bayesproject -o prepared.csv",
    "prepare school-year/two-cohorts.bayesproject -o prepared.xlsx",
    "compare semicolons-windows.csv -o report.pdf",
    "compare semicolons-windows.csv -o report.html",
    "compare year11.xlsx -o report.xlsx",
    "train year11.xlsx --model nb -o saved.bayesmodel",
    "predict saved.bayesmodel next-term.xlsx -o predicted.xlsx",
    "predict saved.bayesmodel next-term.xlsx --live -o live.xlsx",
    "predict saved.bayesmodel year11.xlsx --support 30 -o issued.xlsx",
    "review saved.bayesmodel issued.xlsx year11.xlsx -o review.pdf",
    "train year-11.xlsx --outcome 'Mock maths' --ignore Outcome --model points -o mark.bayesmodel",
    "predict mark.bayesmodel year-11.xlsx --sheet 'This year' --hand-out governors -o governors.pdf",
    "train every-subject.bayesproject -o subjects.bayesmodel",
    "predict subjects.bayesmodel every-subject.xlsx --sheet 'This year' --targets-by-name -o grid.xlsx",
    "predict subjects.bayesmodel every-subject.xlsx --sheet 'This year' --hand-out tutors --one-file -o tutors.pdf",
    "show saved.bayesmodel",
    "generate saved.bayesmodel --rows 10",
    "network buys-computer.csv -o network.bif",
    "correlate year11.xlsx",
    "crosstab year11.xlsx Homework Outcome",
)
_PROGRAMS = {
    "windows": ("bayesgui-cli.exe", "bayesgui.exe"),
    "linux": ("bayesgui", "bayesgui"),
    "macos": ("Contents/MacOS/bayesgui", "Contents/MacOS/bayesgui"),
}
_SECONDS_TO_OPEN = 120


def try_out(system: str) -> None:
    command_line, window = (frozen_app(system) / name for name in _PROGRAMS[system])
    with tempfile.TemporaryDirectory(suffix=" année", ignore_cleanup_errors=True) as folder:
        for files in ("tests/files/cases", "resources/examples"):
            shutil.copytree(PROJECT / files, folder, dirs_exist_ok=True)
        _write_spss_and_arff(Path(folder))
        for command in COMMANDS:
            _run(command_line, command, folder)
        _open(window, Path(folder, "year11.xlsx"))


def _write_spss_and_arff(folder: Path) -> None:
    """The date is there because the frozen app has no time zones, which a library might want for it."""
    marks = pd.DataFrame({"Name": ["Zoë", "Kai"], "Mark": [55, 71], "Born": [date(2010, 3, 14), date(2009, 9, 1)]})
    pyreadstat.write_sav(marks, folder / "marks.sav")
    relation = {"relation": "marks", "attributes": [("Mark", "REAL")], "data": [[55], [71]]}
    (folder / "marks.arff").write_text(arff.dumps(relation), encoding="utf-8")


def _run(program: Path, command: str, folder: str) -> None:
    print(f"> bayesgui {command}", flush=True)
    result = subprocess.run([program, *shlex.split(command)], cwd=folder, capture_output=True, encoding="utf-8")
    if result.returncode:
        raise SystemExit(f"{result.stderr}The frozen app failed at `bayesgui {command}`.")


def _open(program: Path, file: Path) -> None:
    """A broken window can stay open, showing its error. Only a working one lists the file among the recent ones."""
    print(f"> bayesgui {file.name}", flush=True)
    earlier, deadline = memory.recent_files(), time.monotonic() + _SECONDS_TO_OPEN
    with subprocess.Popen([program, file], env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}) as window:
        while file not in memory.recent_files() and window.poll() is None and time.monotonic() < deadline:
            time.sleep(0.5)
        window.kill()
    if file not in memory.recent_files():
        raise SystemExit(f"The frozen app's window did not open {file.name}. Its log is in {memory.own_folder()}.")
    memory.forget_files()
    for path in reversed(earlier):
        memory.remember_file(path)
