"""What the app remembers between runs: recent files, the last folder and the appearance. Never any rows."""

import os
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


def folder() -> Path:
    """The last one used, if it is still there."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    known = (Path(str(settings().value("folder", documents))), Path(documents))
    return next(filter(os.path.isdir, known), Path.home())


def remember_folder(path: Path) -> None:
    settings().setValue("folder", str(path))
