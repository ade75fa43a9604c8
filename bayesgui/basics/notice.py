"""A decision made on the user's behalf, and the ways to overrule it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Overrule:
    """A button's label, and the whole settings value (a Reading, say) that pressing it puts in the Recipe."""

    label: str
    settings: object


@dataclass(frozen=True)
class Notice:
    text: str
    overrules: tuple[Overrule, ...] = ()
    urgent: bool = False
    """Results may mislead unless the user reads this one."""
