"""The tabs, in order."""

from bayesgui.gui.columns.tab import ColumnsTab
from bayesgui.gui.compare.tab import CompareTab
from bayesgui.gui.data.tab import DataTab
from bayesgui.gui.predict.tab import PredictTab
from bayesgui.gui.relationships.tab import RelationshipsTab
from bayesgui.gui.tab import Tab
from bayesgui.gui.understand.tab import UnderstandTab

TABS: tuple[type[Tab], ...] = (
    DataTab,
    ColumnsTab,
    CompareTab,
    UnderstandTab,
    PredictTab,
    RelationshipsTab,
)
