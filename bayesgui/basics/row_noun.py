"""What the rows of a table are called in sentences."""

from enum import StrEnum, auto


class RowNoun(StrEnum):
    """Each reads as its singular, so `counted(3, noun)` gives `3 pupils`."""

    ROW = auto()
    PUPIL = auto()
    STUDENT = auto()

    @property
    def plural(self) -> str:
        return f"{self}s"

    @property
    def heading(self) -> str:
        """Over a column of counts."""
        return self.plural.capitalize()
