"""The tabs, in order."""

from bayesgui.gui.tab import Tab
from bayesgui.gui.unbuilt import unbuilt
from bayesgui.gui.understand.tab import UnderstandTab

TABS: tuple[type[Tab], ...] = (
    unbuilt("Data"),
    unbuilt("Columns"),
    unbuilt("Compare"),
    UnderstandTab,
    unbuilt("Predict"),
    unbuilt("Relationships"),
)
