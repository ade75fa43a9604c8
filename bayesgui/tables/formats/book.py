"""What every format offers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.tables.grid import RawSheet


@dataclass(frozen=True, kw_only=True)
class Book:
    grid: Callable[[str], RawSheet]
    """Reads the sheet of this name."""
    sheets: tuple[str, ...] = ("",)
    """A text file has one sheet, without a name."""
    hidden: frozenset[str] = frozenset()
    encoding: str = ""
    separator: str = ""
    notices: tuple[Notice, ...] = ()


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """Parsers fail on a damaged file in many ways; one written in Rust even raises outside Exception."""
    try:
        yield
    except BaseException as error:
        failed = isinstance(error, Exception) or type(error).__name__ == "PanicException"
        if not failed or isinstance(error, Problem | MemoryError):
            raise
        raise Problem(
            f"{name} is damaged, or is not a spreadsheet.", "If Excel can open it, save a copy there and use that."
        ) from error
