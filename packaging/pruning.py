"""What stays out of the frozen app. PyInstaller would take all that any library might ever import."""

import re
from collections.abc import Iterable
from pathlib import PurePath

UNUSED_MODULES = (
    *("scipy", "sklearn", "pytest", "hypothesis", "setuptools", "mypy", "rich", "pygments", "threadpoolctl"),
    *("tkinter", "sqlite3", "curses", "readline", "pydoc_data", "tzdata"),
    *("ssl", "_ssl", "_hashlib"),  # No OpenSSL: the app uses no network, and Python has SHA-256 of its own.
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtOpenGL", "PySide6.QtTest"),
    "matplotlib.pyplot",
    *("PIL.ImageQt", "PIL.ImageTk", "PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingcms"),
    *("lxml.objectify", "lxml.isoschematron", "lxml.html.diff", "lxml.html._difflib", "lxml.builder", "lxml.sax"),
    *("pandas.plotting._matplotlib", "pandas.io.formats.style", "pandas.io.clipboard"),
)

# Beside libffi and the like for Python, these are the ones Qt needs that a Linux desktop may not have.
LINUX_LIBRARIES = [
    *("libffi*", "libbz2*", "liblzma*", "libmpdec*", "libxkbcommon*"),
    *("libxcb-cursor*", "libxcb-icccm*", "libxcb-image*", "libxcb-keysyms*", "libxcb-render-util*"),
    *("libxcb-shape*", "libxcb-util*", "libxcb-xkb*"),
]

_USED_PLUGINS = re.compile(
    r"/(lib)?(qwindows|qcocoa|qxcb|qwayland|qoffscreen|qsvg|qsvgicon|qxdgdesktopportal|xdg-shell|adwaita|bradient"
    r"|cupsprintersupport|(compose|ibus)platforminputcontextplugin)\.\w+$"
)
_UNUSED_FILES = re.compile(
    r"Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglFS|EglFs|WlShell)|opengl32sw|/translations/"
    r"|__pycache__|mpl-data/(sample_data|images|plot_directive)|pandas/io/formats/templates"
    r"|^(api-ms-win-|ucrtbase)"  # Part of Windows since Windows 10.
)


def pruned(entries: Iterable[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """Each is a place in the app, its source and its kind. A link left dangling would stop macOS signing the app."""
    return [
        (place, source, kind)
        for place, source, kind in entries
        if _is_wanted(place) and (kind != "SYMLINK" or _is_wanted(source))
    ]


def _is_wanted(name: str) -> bool:
    path = PurePath(name).as_posix()
    if path.startswith("PySide6/") and "/plugins/" in path:
        return bool(_USED_PLUGINS.search(path))
    return not _UNUSED_FILES.search(path)
