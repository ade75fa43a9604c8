"""Cells from the clipboard, kept as files until the window closes."""

import shutil
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from PySide6.QtCore import QLockFile

from bayesgui.basics.files import read_bytes, write_bytes
from bayesgui.basics.problem import Problem
from bayesgui.gui.shell.recovery import Keepsake, lock_for
from bayesgui.workflow.recipe import Recipe

_FOLDER_PREFIX = "bayesgui-pasted-"
_IN_USE = "in-use"


class PastedTables:
    def __init__(self) -> None:
        self._locks: list[QLockFile] = []
        _sweep()

    def add(self, text: str) -> Path:
        if not text.strip():
            advice = "Select the cells in Excel, with their headings, and copy them first."
            raise Problem("There is no table on the clipboard.", advice)
        try:
            path = Path(tempfile.mkdtemp(prefix=_FOLDER_PREFIX)) / "Pasted table.tsv"
        except OSError:
            raise Problem("There is no room to keep the pasted table.", "Make room on this computer's disk.") from None
        self._hold(path.parent)
        write_bytes(path, text.encode("utf-8-sig", errors="replace"))
        return path

    def adopt(self, recipe: Recipe) -> None:
        """Take charge of those that a crash left behind."""
        for path in filter(is_pasted, map(Path, recipe.paths)):
            self._hold(path.parent)

    def discard(self) -> None:
        for lock in self._locks:
            lock.unlock()
        _sweep()

    def _hold(self, folder: Path) -> None:
        self._locks.append(lock_for(folder / _IN_USE))
        self._locks[-1].tryLock(0)


def _sweep() -> None:
    """Remove the rows that no window holds, as after a crash, unless choices that can be restored need them."""
    with suppress(OSError):
        restorable = b"".join(path.read_bytes() for path in Keepsake.abandoned())
        for folder in Path(tempfile.gettempdir()).glob(f"{_FOLDER_PREFIX}*"):
            if folder.name.encode() not in restorable and (lock := lock_for(folder / _IN_USE)).tryLock(0):
                lock.unlock()
                shutil.rmtree(folder, ignore_errors=True)


def is_pasted(path: Path) -> bool:
    return path.parent.name.startswith(_FOLDER_PREFIX) and path.parent.parent == Path(tempfile.gettempdir())


def with_pasted_table_beside(project: Path, recipe: Recipe) -> Recipe:
    """A project holds no rows, so a pasted table needs a file of its own."""
    pasted = recipe.source.path
    if not is_pasted(Path(pasted)):
        return recipe
    names = (project.with_name(f"{project.stem} table{f' {number}' if number > 1 else ''}.tsv") for number in count(1))
    copy = next(name for name in names if not name.exists())
    write_bytes(copy, read_bytes(Path(pasted)))
    return recipe.with_paths(lambda path: str(copy) if path == pasted else path)
