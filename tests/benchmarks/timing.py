"""Timing whole processes."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import bayesgui

OURS = [sys.executable, "-m", "bayesgui"]
PEERS = Path(__file__).parent / "peers"
QUICK_SECONDS = 5


@dataclass
class Run:
    seconds: float
    mebibytes: float = 0.0
    output: str = ""
    finished: bool = True


def run_once(command, patience=1800):
    """GNU time reports the peak, because a child of this process would inherit this one's."""
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        wrapped = ["time", "-qf", "%M", "-o", peak.name, "timeout", str(patience), *map(str, command)]
        done = subprocess.run(wrapped, capture_output=True, text=True)
        seconds = time.perf_counter() - start
        if done.returncode not in (0, 124):
            sys.exit(f"{command} failed:\n{done.stderr}")
        return Run(seconds, int(peak.read()) / 1024, done.stdout, done.returncode == 0)


def typical(measure, *arguments):
    """The median of three, unless one is slow."""
    first = measure(*arguments)
    if first.seconds > QUICK_SECONDS:
        return first
    return sorted([first, measure(*arguments), measure(*arguments)], key=lambda run: run.seconds)[1]


def use_bytecode():
    """As an installed copy does."""
    compileall.compile_dir(Path(bayesgui.__file__).parent, quiet=1)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def print_table(corner, columns):
    """As Markdown, from each column's cells by row name."""
    print(f"| {corner} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name in dict.fromkeys(name for cells in columns.values() for name in cells):
        print(f"| {name} | {' | '.join(cells.get(name, '') for cells in columns.values())} |")
    print(flush=True)
