"""How a tree is grown, once the preset has filled in the user's settings."""

from typing import Literal

from msgspec import Struct

EQUAL = 1e-6
"""C4.5 takes two figures this close to be the same."""


class Rules(Struct, frozen=True, kw_only=True):
    criterion: Literal["ratio", "gain"] = "ratio"
    min_rows: int = 2
    max_depth: int | None = None
    two_way: bool = False
    """Ordered categories are cut like numbers, and others are put in two groups."""
    least_gap: float = 1e-5
    """Numbers no further apart than this are never parted."""
    least_bits: float = 0.0
    """A question must save this much information over all its rows."""
