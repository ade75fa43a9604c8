"""What running one step gives."""

from dataclasses import dataclass

from bayesgui.basics.arrays import Flags
from bayesgui.basics.notice import Notice
from bayesgui.prepare.steps.definitions import Step
from bayesgui.tables.table import Table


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
