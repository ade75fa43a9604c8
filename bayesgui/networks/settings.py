"""The user's choices about a network."""

from collections.abc import Collection, Iterable
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from bayesgui.basics.wording import spelling_key
from bayesgui.prepare.bands import BandRule

Method: TypeAlias = Literal["score", "information", "none"]
NamedLink: TypeAlias = tuple[str, str]
"""From an earlier column to a later one."""


class NetworkSettings(Struct, frozen=True, kw_only=True, omit_defaults=True):
    columns: tuple[str, ...] | None = None
    """In time order. None leaves the choice to the app, which keeps the order of the file."""
    method: Method = "score"
    threshold: Annotated[float, Meta(ge=0)] = 0.05
    """The information method links two columns that share more than this many bits (ε)."""
    required: tuple[NamedLink, ...] = ()
    forbidden: tuple[NamedLink, ...] = ()
    most_parents: Annotated[int, Meta(ge=1, le=8)] = 3
    """How many links the score method may lead into one column."""
    smoothing: Annotated[float, Meta(ge=0, le=1e6)] = 1.0
    bands: tuple[tuple[str, BandRule], ...] = ()
    """Column name and rule. Other numbers get three bands of equal count."""

    def rule_for(self, name: str) -> BandRule | None:
        return next((rule for column, rule in self.bands if spelling_key(column) == spelling_key(name)), None)

    def among(self, names: Iterable[str]) -> "NetworkSettings":
        """For just these columns in this order: rules about others are dropped, and the rest point forward in time."""
        columns = tuple(names)
        places = {spelling_key(name): at for at, name in enumerate(columns)}

        def forward(links: Iterable[NamedLink]) -> tuple[NamedLink, ...]:
            ends = (sorted(places.get(spelling_key(name), -1) for name in link) for link in links)
            return tuple((columns[start], columns[end]) for start, end in ends if 0 <= start < end)

        return replace(self, columns=columns, required=forward(self.required), forbidden=forward(self.forbidden))

    def banding(self, names: Collection[str], rule: BandRule | None) -> "NetworkSettings":
        keys = set(map(spelling_key, names))
        kept = (band for band in self.bands if spelling_key(band[0]) not in keys)
        return replace(self, bands=(*kept, *((name, rule) for name in names if rule)))

    def ruling(self, link: NamedLink, kind: Literal["required", "forbidden"] | None) -> "NetworkSettings":
        """With this rule, or none, in place of any other about the same two columns."""

        def revised(links: tuple[NamedLink, ...], gains_it: bool) -> tuple[NamedLink, ...]:
            kept = (other for other in links if set(map(spelling_key, other)) != set(map(spelling_key, link)))
            return (*kept, link) if gains_it else tuple(kept)

        return replace(
            self,
            required=revised(self.required, kind == "required"),
            forbidden=revised(self.forbidden, kind == "forbidden"),
        )
