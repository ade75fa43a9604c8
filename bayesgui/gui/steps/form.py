"""What every step's form has in common."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias

from PySide6.QtWidgets import QLayout, QWidget

from bayesgui.gui.jobs import Jobs
from bayesgui.gui.steps.fields import Changed
from bayesgui.gui.widgets.layout import STRETCH, WIDE, column
from bayesgui.prepare.steps import Step
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table


@dataclass(frozen=True)
class Place:
    """Where in the work a step goes."""

    jobs: Jobs
    forms: "Forms"
    table: Table
    """As the steps before it leave it."""
    sources: tuple[Source, ...]
    """Those already in use, this table's first."""
    earlier: tuple[Step, ...] = ()
    """The steps before it."""


class Unfinished(Exception):
    """The form lacks something; the message says what to do next."""


class Form(QWidget):
    title: ClassVar[str]
    about: ClassVar[str]

    def __init__(self, place: Place, changed: Changed, step: Any) -> None:
        """`step` is the one to edit, or the first guess for a new one."""
        super().__init__()
        self.place = place
        self.table = place.table
        self.changed = changed

    @classmethod
    def first_guess(cls, table: Table) -> Step | None:
        """What a new step's form starts from, where that is too slow to work out on the window's thread."""
        return None

    def lay_out(self, *sections: QWidget | QLayout) -> None:
        self.setLayout(column(*sections, STRETCH, gap=WIDE))

    def step(self) -> Step:
        """As the form stands."""
        raise NotImplementedError


Forms: TypeAlias = Mapping[type[Step], type[Form]]


def require(given: object, request: str) -> None:
    if not given:
        raise Unfinished(request)
