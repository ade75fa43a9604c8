"""A decision made on the user's behalf, and the ways to overrule it."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum, auto
from functools import reduce
from typing import TypeVar

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed

Item = TypeVar("Item")
OPEN_TABLE = ""
"""Among a merged notice's sources, the table that is open."""


@dataclass(frozen=True)
class Overrule:
    """A button's label, and the whole settings value (a Reading, say) that pressing it puts in the Recipe."""

    label: str
    settings: object


class NoticeKind(Enum):
    """The cause of a notice. Each part of the app lists its own causes in a subclass."""

    @property
    def names_its_source(self) -> bool:
        """Whether its sentence says which table it is about, so that several can stand together as one notice."""
        return False


@dataclass(frozen=True)
class Notice:
    """Code reads its kind, sources, columns and rows. The text is for people alone."""

    text: str
    overrules: tuple[Overrule, ...] = ()
    urgent: bool = False
    """Results may mislead unless the user reads this one."""
    _: KW_ONLY
    kind: NoticeKind
    sources: tuple[str, ...] = ()
    """The tables that it is about, where those are not the one that is open."""
    columns: tuple[str, ...] = ()
    rows: tuple[int, ...] = ()
    """Numbered as the spreadsheet shows them."""

    @property
    def full_text(self) -> str:
        """As it is shown: after the names of the tables that it is about."""
        if not self.sources or self.kind.names_its_source:
            return self.text
        names = listed((source or "This table" for source in self.sources), most=4)
        return f"{names}: {self.text}"


class Obstacle(NoticeKind):
    """Why there is no result to show."""

    PROBLEM = auto()
    UNFINISHED = auto()
    """A form has still to be filled in."""


def problem_notice(problem: Problem, *, urgent: bool = True) -> Notice:
    """For a page that shows a problem in place, and not in a dialog."""
    return Notice(str(problem), urgent=urgent, kind=Obstacle.PROBLEM)


def about_source(source: str, notices: Iterable[Notice]) -> list[Notice]:
    """Notices from another table, without their overrules, which would change how the open table is read."""
    return [replace(notice, overrules=(), sources=notice.sources or (source,)) for notice in notices]


def by_cause(notices: Iterable[Notice]) -> list[Notice]:
    """One notice for each cause, however many tables it was met in, in the order that they first arose."""
    causes: dict[object, list[Notice]] = {}
    for notice in notices:
        causes.setdefault(_cause_of(notice), []).append(notice)
    return [reduce(_merged, alike) for alike in causes.values()]


def _cause_of(notice: Notice) -> object:
    if notice.kind.names_its_source:
        return notice.kind, notice.urgent
    return notice.kind, notice.urgent, notice.text


def _merged(first: Notice, second: Notice) -> Notice:
    sources = _union(first.sources or (OPEN_TABLE,), second.sources or (OPEN_TABLE,))
    if sources == (OPEN_TABLE,):
        sources = ()
    return replace(
        first,
        text=first.text if second.text in first.text else f"{first.text} {second.text}",
        overrules=first.overrules or second.overrules,
        sources=sources,
        columns=_union(first.columns, second.columns),
        rows=_union(first.rows, second.rows),
    )


def _union(first: tuple[Item, ...], second: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(dict.fromkeys((*first, *second)))
