"""Unsaved choices, kept as a project file so that they can be offered back after a crash."""

import secrets
from pathlib import Path

from PySide6.QtCore import QLockFile

from bayesgui.gui import memory


class Keepsake:
    """One window's file. Its lock tells other windows that the owner is still running."""

    def __init__(self) -> None:
        self._held: tuple[Path, QLockFile] | None = None

    @staticmethod
    def folder() -> Path:
        return memory.own_folder() / "unsaved"

    @staticmethod
    def abandoned() -> list[Path]:
        """Those whose window is gone, newest first."""
        found = []
        for path in Keepsake.folder().glob("*.bayesproject"):
            lock = lock_for(path)
            if lock.tryLock(0):
                lock.unlock()
                found.append(path)
        return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)

    @staticmethod
    def title(path: Path) -> str:
        return path.stem.rpartition(".")[0]

    @staticmethod
    def discard(path: Path) -> None:
        path.unlink(missing_ok=True)

    def claim(self, title: str) -> Path:
        if self._held is None or self.title(self._held[0]) != title[:80]:
            self.release()
            self.folder().mkdir(parents=True, exist_ok=True)
            path = self.folder() / f"{title[:80]}.{secrets.token_hex(4)}.bayesproject"
            self._held = path, lock_for(path)
            self._held[1].tryLock(0)
        return self._held[0]

    def release(self) -> None:
        if self._held:
            self.discard(self._held[0])
            self._held[1].unlock()
            self._held = None


def lock_for(path: Path) -> QLockFile:
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)  # Stale only when its process has ended, however long ago it was taken.
    return lock
