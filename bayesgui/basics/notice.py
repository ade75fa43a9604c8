"""A decision made on the user's behalf, and the ways to overrule it."""

from dataclasses import KW_ONLY, dataclass
from enum import Enum


@dataclass(frozen=True)
class Overrule:
    """A button's label, and the whole settings value (a Reading, say) that pressing it puts in the Recipe."""

    label: str
    settings: object


class NoticeKind(Enum):
    """The cause of a notice. Each part of the app lists its own causes in a subclass."""


@dataclass(frozen=True)
class Notice:
    """Code reads its kind, sources, columns and rows. The text is for people alone."""

    text: str
    overrules: tuple[Overrule, ...] = ()
    urgent: bool = False
    """Results may mislead unless the user reads this one."""
    _: KW_ONLY
    kind: NoticeKind | None = None
    sources: tuple[str, ...] = ()
    """The tables that it is about, where those are not the one that is open."""
    columns: tuple[str, ...] = ()
    rows: tuple[int, ...] = ()
    """Numbered as the spreadsheet shows them."""
