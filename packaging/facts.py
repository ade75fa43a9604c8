"""What the steps of the build agree on."""

import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent
DIST = PROJECT / "dist"
ICON = PROJECT / "resources" / "icons" / "app.svg"
VERSION = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
COPYRIGHT = next(line for line in (PROJECT / "LICENSE").read_text(encoding="utf-8").splitlines() if "(c)" in line)
NOTICES = "Licences.txt"
SYSTEMS = {"win32": "windows", "darwin": "macos", "linux": "linux"}


def work_folder(system: str) -> Path:
    return PROJECT / "build" / system


def frozen_app(system: str) -> Path:
    return work_folder(system) / ("bayesgui.app" if system == "macos" else "bayesgui")
