"""What every format offers."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from enum import auto

from bayesgui.basics.notice import Notice, NoticeKind
from bayesgui.basics.problem import Problem
from bayesgui.tables.grid import RawSheet


class FormatNoticeKind(NoticeKind):
    ENCODING = auto()
    UNREADABLE_LETTERS = auto()
    SEPARATOR = auto()
    ORANGE_ROWS = auto()
    UNREADABLE_FIELDS = auto()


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


def refusing_damage(name: str) -> AbstractContextManager[None]:
    advice = "If Excel can open it, save a copy there and use that."
    return refusing_with(Problem(f"{name} is damaged, or is not a spreadsheet.", advice))


@contextmanager
def refusing_with(problem: Problem) -> Iterator[None]:
    """Parsers fail on a damaged file in many ways; one written in Rust even raises outside Exception."""
    try:
        yield
    except BaseException as error:
        failed = isinstance(error, Exception) or type(error).__name__ == "PanicException"
        if not failed or isinstance(error, Problem | MemoryError):
            raise
        raise problem from error
