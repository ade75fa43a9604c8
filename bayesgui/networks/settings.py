"""The user's choices about a network."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from bayesgui.prepare.bands import BandRule

Method: TypeAlias = Literal["score", "information", "none"]
NamedLink: TypeAlias = tuple[str, str]
"""From an earlier column to a later one."""


class NetworkSettings(Struct, frozen=True, kw_only=True, omit_defaults=True):
    columns: tuple[str, ...] = ()
    """In time order. Empty leaves the choice to the app, which keeps the order of the file."""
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
