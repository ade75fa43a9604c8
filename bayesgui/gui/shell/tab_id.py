"""Names for the tabs, so that any part of the window can ask for one without importing it."""

from enum import Enum, auto


class TabId(Enum):
    DATA = auto()
    COLUMNS = auto()
    COMPARE = auto()
    UNDERSTAND = auto()
    PREDICT = auto()
    RELATIONSHIPS = auto()
