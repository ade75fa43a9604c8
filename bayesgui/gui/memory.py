"""What the app remembers between runs: recent files and exports, the last folder and the appearance. Never any rows."""

import os
import zlib
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

MOST_RECENT = 8


def own_folder() -> Path:
    """Holds the settings, the log, and choices kept in case of a crash."""
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)) / "bayesgui"


def settings() -> QSettings:
    return QSettings(str(own_folder() / "settings.ini"), QSettings.Format.IniFormat)


def recent_files() -> list[Path]:
    return [Path(line) for line in str(settings().value("recent", "")).splitlines()]


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    settings().setValue("recent", "\n".join(map(str, list(paths)[:MOST_RECENT])))
    remember_folder(path.absolute().parent)


def forget_files() -> None:
    settings().remove("recent")
    settings().remove("exports")


def latest_export(model_name: str) -> Path | None:
    path = settings().value(_export_key(model_name))
    return Path(str(path)) if path else None


def remember_export(model_name: str, path: Path) -> None:
    settings().setValue(_export_key(model_name), str(path.absolute()))


def _export_key(model_name: str) -> str:
    """A key cannot hold the slashes of a path."""
    return f"exports/{zlib.crc32(model_name.encode(errors='replace')):08x}"


def folder() -> Path:
    """The last one used, if it is still there."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    known = (Path(str(settings().value("folder", documents))), Path(documents))
    return next(filter(os.path.isdir, known), Path.home())


def remember_folder(path: Path) -> None:
    settings().setValue("folder", str(path))
