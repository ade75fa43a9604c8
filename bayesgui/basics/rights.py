"""Who may open a file. Pupils' data that was kept private must stay so when its file is replaced."""

import ctypes
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

_WINDOWS_ACCESS_LIST = 4
_LINUX_ACCESS_LIST = "system.posix_acl_access"


def copy_rights(source: Path, target: Path) -> None:
    """As far as the drive has any: a memory stick has none."""
    if sys.platform == "win32":
        security = ctypes.WinDLL("advapi32")
        size = ctypes.c_ulong()
        security.GetFileSecurityW(str(source), _WINDOWS_ACCESS_LIST, None, 0, ctypes.byref(size))
        descriptor = ctypes.create_string_buffer(size.value)
        if security.GetFileSecurityW(str(source), _WINDOWS_ACCESS_LIST, descriptor, size, ctypes.byref(size)):
            security.SetFileSecurityW(str(target), _WINDOWS_ACCESS_LIST, descriptor)
    else:
        status = source.stat()
        mode = stat.S_IMODE(status.st_mode)
        with suppress(OSError):
            os.chown(target, -1, status.st_gid)
            os.chown(target, status.st_uid, -1)
        if target.stat().st_gid != status.st_gid:
            # What one group was allowed must not pass to another.
            mode &= ~stat.S_IRWXG
        _copy_access_list(source, target)
        with suppress(OSError):
            target.chmod(mode)


def _copy_access_list(source: Path, target: Path) -> None:
    if sys.platform == "linux":
        # A new file starts with its folder's list, which may be wider.
        with suppress(OSError):
            os.removexattr(target, _LINUX_ACCESS_LIST)
        with suppress(OSError):
            os.setxattr(target, _LINUX_ACCESS_LIST, os.getxattr(source, _LINUX_ACCESS_LIST))
