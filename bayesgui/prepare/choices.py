"""What the user has said about columns. Whatever is unsaid is guessed."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from bayesgui.basics.wording import spelling_key
from bayesgui.prepare.bands import BandRule

Role = Literal["outcome", "attribute", "label", "ignored"]


class Group(Struct, frozen=True):
    """A category as the models see it, and the sheet's values that count as it."""

    name: str
    members: tuple[str, ...]


class Grouping(Struct, frozen=True):
    """Categories merged, renamed or put in order. Values that it does not mention follow at the end."""

    groups: tuple[Group, ...]
    ordered: bool = False


class ColumnChoice(Struct, frozen=True, omit_defaults=True):
    name: str
    role: Literal["attribute", "label", "ignored"] | None = None
    bands: BandRule | None = None
    grouping: Grouping | None = None
    keep_rare: bool | None = None
    """Whether words that few pupils share stay as they are. Unsaid, they do where the user chose the column's kind."""

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.grouping.groups if self.grouping else ()


class ColumnChoices(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    outcomes: tuple[str, ...] = ()
    """Two or more make one joint outcome, unless `each` is set."""
    each: bool = False
    """Each of the outcomes gets a model of its own."""
    catch: tuple[str, ...] = ()
    catch_codes: bool | None = None
    """Whether a code such as `abs` in the outcome counts as the result to catch; None until the user answers."""
    only_named: bool = False
    """Use no attribute but those that the user gave that role."""
    columns: tuple[ColumnChoice, ...] = ()

    def of(self, name: str) -> ColumnChoice:
        """The choice for a column, which next year's sheet may spell in another case."""
        exact, alike = self._by_name
        return exact.get(name) or alike.get(spelling_key(name)) or ColumnChoice(name)

    @cached_property
    def _by_name(self) -> tuple[dict[str, ColumnChoice], dict[str, ColumnChoice]]:
        backward = self.columns[::-1]
        return {one.name: one for one in backward}, {spelling_key(one.name): one for one in backward}

    def changed(self, names: Iterable[str], **changes: Any) -> "ColumnChoices":
        """With these fields of `ColumnChoice` set for each of the columns."""
        old = {name: self.of(name) for name in names}
        new = (replace(choice, name=name, **changes) for name, choice in old.items())
        superseded = {choice.name for choice in old.values()}
        kept = (choice for choice in self.columns if choice.name not in superseded)
        stated = (choice for choice in (*kept, *new) if choice != ColumnChoice(choice.name))
        return replace(self, columns=tuple(sorted(stated, key=lambda choice: choice.name)))

    def predicting(self, *outcomes: str, each: bool = False) -> "ColumnChoices":
        return replace(self, outcomes=outcomes, each=each and len(outcomes) > 1, catch=(), catch_codes=None)
