"""Reading and replacing files, with failures put in plain words."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import tick

MOST_BYTES = 2**30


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
    """A model written as text by another program: Unicode, or else Windows' Western encoding."""
    content = read_bytes(path)
    try:
        return content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only when the writing is complete and was not cancelled."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.part")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise Problem(f"{path.name} is read-only or is not a file.", "Save under another name.")
        with draft.open("xb") as file:
            if target.exists():
                # Pupils' data that was kept private must stay so. Some drives have no modes to copy.
                with suppress(OSError):
                    shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        tick()
        draft.replace(target)
    except OSError as error:
        raise Problem(f"{path.name} could not be saved.", _advice(error, target)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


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
