"""The tabs, in order."""

from bayesgui.gui.columns.tab import ColumnsTab
from bayesgui.gui.compare.tab import CompareTab
from bayesgui.gui.data.tab import DataTab
from bayesgui.gui.predict.tab import PredictTab
from bayesgui.gui.relationships.tab import RelationshipsTab
from bayesgui.gui.shell.tab_id import TabId
from bayesgui.gui.tab import Tab
from bayesgui.gui.understand.tab import UnderstandTab

TABS: dict[TabId, type[Tab]] = {
    TabId.DATA: DataTab,
    TabId.COLUMNS: ColumnsTab,
    TabId.COMPARE: CompareTab,
    TabId.UNDERSTAND: UnderstandTab,
    TabId.PREDICT: PredictTab,
    TabId.RELATIONSHIPS: RelationshipsTab,
}
