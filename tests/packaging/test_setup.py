"""The scripts that set up a bare machine, with stand-ins for its package manager and for uv."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the scripts install packages only on Linux")

STAND_INS = {
    "dpkg-query": "echo 'installed libegl1  '; echo 'installed libglib2.0-0t64 libglib2.0-0 (= 2.80) '",
    "sudo": '"$@"',
    "apt-get": 'echo "apt-get $*"',
    "uv": 'echo "uv $*"',
}


def run(folder, script, *arguments):
    for name, body in STAND_INS.items():
        (folder / name).write_text(f"#!/bin/sh\n{body}\n", encoding="utf-8")
        (folder / name).chmod(0o755)
    environment = os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run([folder / script, *arguments], env=environment, capture_output=True, text=True, check=True)


@pytest.fixture
def checkout(tmp_path):
    """Without the real one's .tools, where a real uv may be."""
    subprocess.run(["cp", "-r", ROOT / "run", ROOT / "run-tests", ROOT / ".ci", tmp_path], check=True)
    return tmp_path


@pytest.mark.parametrize(
    ("script", "needed"), [("run", "libxcb-cursor0"), ("run-tests", "libgl1"), (".ci/run", "libreoffice-calc")]
)
def test_only_what_is_missing_is_installed(checkout, script, needed):
    installed = run(checkout, script).stderr.splitlines()[-1].split()
    assert installed[:2] == ["apt-get", "install"]
    assert needed in installed
    assert not {"libegl1", "libglib2.0-0"} & set(installed)


def test_arguments_reach_the_command_line_and_its_output_stays_clean(checkout):
    [line] = run(checkout, "run", "inspect", "marks.csv").stdout.splitlines()
    assert line.endswith(" bayesgui inspect marks.csv")
