"""Reading and replacing files, with failures put in plain words."""

import errno
import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from bayesgui.basics.drafts import clear_stale_drafts, draft_for
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import tick
from bayesgui.basics.rights import copy_rights

MOST_BYTES = 2**30
_MODEL_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252")


def read_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise Problem(f"{path.name or path} is a folder, not a file.", "Choose a file inside it.")
    try:
        if path.stat().st_size > MOST_BYTES:
            raise Problem(f"{path.name} is larger than the limit of 1 GiB.", "Split it into smaller files.")
        return path.read_bytes()
    except FileNotFoundError:
        raise Problem(f"{path.name} could not be found.", f"It was expected in {path.absolute().parent}.") from None
    except PermissionError:
        raise Problem(
            f"{path.name} is locked, or you are not allowed to read it.", "If it is open in Excel, close it there."
        ) from None
    except OSError as error:
        raise Problem(f"{path.name} could not be read.", f"{error.strerror}.") from None


def read_text(path: Path) -> str:
    """A model written as text by another program. Nobody can overrule its encoding, so few are offered."""
    import chardet

    content = read_bytes(path)
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_MODEL_ENCODINGS, compat_names=False)
    return content.decode(found["encoding"] or "utf-8", errors="replace")


@dataclass(frozen=True)
class _Replacement:
    target: Path
    draft: Path


class _Saving(threading.local):
    waiting: list[_Replacement] | None = None


_saving = _Saving()


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """The files saved inside take their places together, or the old ones all stay."""
    with _waiting_replacements():
        yield


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only when the writing is complete and was not cancelled."""
    target = Path(os.path.realpath(path))
    with _waiting_replacements() as waiting, _in_plain_words(target):
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise Problem(f"{path.name} is read-only or is not a file.", "Save under another name.")
        if not waiting:
            clear_stale_drafts(target.parent)
        draft = draft_for(target)
        waiting.append(_Replacement(target, draft))
        with _writing(draft, like=target) as file:
            yield file


@contextmanager
def _waiting_replacements() -> Iterator[list[_Replacement]]:
    """The outermost block puts them in place."""
    if _saving.waiting is not None:
        yield _saving.waiting
        return
    waiting: list[_Replacement] = []
    _saving.waiting = waiting
    try:
        yield waiting
        tick()
        _put_in_place(waiting)
    finally:
        _saving.waiting = None
        _remove(replacement.draft for replacement in waiting)


def _put_in_place(replacements: list[_Replacement]) -> None:
    """A later file may be open in Excel, so the earlier ones are copied first and can be put back."""
    backups = {each.target: draft_for(each.target) for each in replacements[:-1] if each.target.exists()}
    replaced: list[Path] = []
    try:
        for target, backup in backups.items():
            with _in_plain_words(target), _writing(backup, like=target) as file:
                file.write(target.read_bytes())
        for replacement in replacements:
            with _in_plain_words(replacement.target):
                replacement.draft.replace(replacement.target)
            replaced.append(replacement.target)
    except BaseException:
        _remove(target for target in replaced if target not in backups)
        for target in backups.keys() & replaced:
            with suppress(OSError):
                backups[target].replace(target)
        raise
    finally:
        _remove(backups.values())


@contextmanager
def _writing(draft: Path, like: Path) -> Iterator[BinaryIO]:
    with draft.open("xb") as file:
        if like.exists():
            copy_rights(like, draft)
        yield file
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def _in_plain_words(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem(f"{target.name} could not be saved.", _advice(error, target)) from None


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def _advice(error: OSError, path: Path) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "The disk is full. Make room, or save somewhere else."
    if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.EINVAL, errno.ENAMETOOLONG):
        if not os.path.isdir(path.parent):  # noqa: PTH112 - Path.is_dir raises for a name that is too long
            return f"The folder {path.parent} does not exist."
        return "Its name is too long, or has a character such as : ? or *. Save under another name."
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return "The folder cannot be written to, or the file is open in Excel. Close it there, or save somewhere else."
    return f"{error.strerror or error}. Try saving somewhere else."
