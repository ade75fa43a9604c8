"""The hidden `.part` files that are written beside a destination, and that a crash leaves behind."""

import os
import platform
import re
import secrets
import sys
import time
import zlib
from contextlib import suppress
from pathlib import Path

_NAME = re.compile(r"\..+?(?:\.(?P<computer>[0-9a-f]{8})-(?P<process>\d{1,9}))?\.[0-9a-f]{8}\.part")
_STALE_SECONDS = 3600
_LONGEST_NAME = 40


def draft_for(target: Path) -> Path:
    """Its name says who is writing it, so that another window can tell whether it was abandoned."""
    writer = f"{_this_computer()}-{os.getpid()}"
    return target.with_name(f".{target.name[:_LONGEST_NAME]}.{writer}.{secrets.token_hex(4)}.part")


def clear_stale_drafts(folder: Path) -> None:
    with suppress(OSError):
        for draft in folder.glob(".*.part"):
            with suppress(OSError):
                if _is_stale(draft):
                    draft.unlink()


def _is_stale(draft: Path) -> bool:
    name = _NAME.fullmatch(draft.name)
    if name is None:
        return False
    if name["computer"] == _this_computer() and _has_ended(int(name["process"])):
        return True
    return time.time() - draft.stat().st_mtime > _STALE_SECONDS


def _has_ended(process: int) -> bool:
    if sys.platform == "win32":  # There, asking in this way would interrupt it.
        return False
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return True
    return False


def _this_computer() -> str:
    return f"{zlib.crc32(platform.node().encode()):08x}"
