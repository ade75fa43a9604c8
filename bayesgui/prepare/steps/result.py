"""What running one step gives."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import auto

from bayesgui.basics.arrays import Flags
from bayesgui.basics.notice import Notice, NoticeKind
from bayesgui.prepare.steps.definitions import Step
from bayesgui.tables.table import Table


class StepNotice(NoticeKind):
    UNMATCHED = auto()
    NOT_LOOKED_UP = auto()
    REPEATS_AGREE = auto()
    REPEATS_DISAGREE = auto()
    ROWS_ADDED = auto()
    COLUMNS_LACKING = auto()
    COLUMNS_EXTRA = auto()
    OTHER_SCALE = auto()

    MATCHED = auto()
    GROUPED = auto()
    NO_KEY = auto()
    SPREAD_DISAGREES = auto()
    NOT_SPREAD = auto()
    NEVER_MET = auto()
    OTHER_PERIODS = auto()
    NOT_NUMBERS = auto()
    FILTERED = auto()
    LEFT_BLANK = auto()
    UNEVEN_SCORES = auto()
    LAST_DATE = auto()

    @property
    def names_its_source(self) -> bool:
        """The causes down to OTHER_SCALE are about how another table fits this one."""
        return bool(self.value <= StepNotice.OTHER_SCALE.value)

    def notice(
        self,
        text: str,
        *,
        columns: Iterable[str] = (),
        rows: Iterable[int] = (),
        source: str = "",
        urgent: bool = False,
    ) -> Notice:
        sources = (source,) if source else ()
        return Notice(text, urgent=urgent, kind=self, sources=sources, columns=tuple(columns), rows=tuple(rows))


def numbers_of_rows(table: Table, rows: Flags) -> list[int]:
    """As the spreadsheet shows them."""
    numbers: list[int] = table.row_numbers[rows].tolist()
    return numbers


@dataclass(frozen=True, eq=False)
class Gap:
    """Rows that a step had to leave blank, and why."""

    rows: Flags
    reason: str


@dataclass(frozen=True, eq=False)
class StepResult:
    table: Table
    learned: Step
    notices: tuple[Notice, ...] = ()
    gaps: tuple[Gap, ...] = ()
