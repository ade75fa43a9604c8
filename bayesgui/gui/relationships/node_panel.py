"""One node: its evidence, its chances now, its place among the others and its table."""

from collections.abc import Callable

from PySide6.QtWidgets import QScrollArea, QWidget

from bayesgui.basics.row_noun import RowNoun
from bayesgui.basics.short_names import ShortNames
from bayesgui.gui.relationships.picture import Beliefs
from bayesgui.gui.widgets.controls import Chooser, button, label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, column, framed, row
from bayesgui.gui.widgets.rows_dialog import show_rows
from bayesgui.networks.network import Network
from bayesgui.present.relationships.findings import effect_lines, place_sentences
from bayesgui.present.relationships.grids import NodeGrid, now_grid


class NodeTable(QWidget):
    """A node's chances for each combination of its parents' values."""

    def __init__(self, fit_rows: int = 0) -> None:
        super().__init__()
        self._shown: tuple[Network, int] | None = None
        self._grid = GridView("Probability table", sortable=False, fit_rows=fit_rows)
        self._title = label(kind="heading", wrap=True)
        enlarge = button("Enlarge", lambda: show_rows(self, self._grid.grid), "link")
        self.setLayout(column(row((self._title, 1), enlarge), (self._grid, 1), gap=4))

    def show_node(self, network: Network, at: int, noun: RowNoun) -> None:
        if self._shown != (network, at):
            self._shown = (network, at)
            self._grid.show_grid(NodeGrid(network, at, noun))
            self._title.setText(ShortNames(network.names).within(self._grid.grid.title))


class NetworkNodePanel(QScrollArea):
    def __init__(self, chosen: Callable[[int], object], supposed: Callable[[int, int | None], object]) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("The chosen column")
        self._shown: tuple[Network | None, int | None] = (None, None)
        self._column = Chooser("Column", chosen, letters=10)
        self._column.setPlaceholderText("Choose a column")
        self._value = Chooser("What if it is", lambda code: supposed(self._column.value, code), letters=8)
        self._now = GridView("Chances now", sortable=False, fit_rows=12)
        self._table = NodeTable(fit_rows=12)
        self._effects = label(wrap=True)
        self._place = label(kind="muted", wrap=True)
        self._details = framed(column(self._now, self._effects, self._table, self._place))
        page = column(
            row(label("What if"), (self._column, 3), label("is"), (self._value, 2)), self._details, STRETCH, gap=10
        )
        page.setContentsMargins(2, 10, 2, 0)
        self.setWidget(framed(page, "page"))
        self._details.hide()

    def show_node(
        self, network: Network | None, at: int | None, beliefs: Beliefs, noun: RowNoun, *, in_time_order: bool
    ) -> None:
        self._column.offer([(name, place) for place, name in enumerate(network.names if network else ())], at)
        self._value.setEnabled(at is not None)
        self._place.setVisible(in_time_order)
        self._details.setVisible(at is not None)
        if network is None or at is None:
            return self._value.offer([])
        node = network.nodes[at]
        options = [("not known", None), *((value, code) for code, value in enumerate(node.values))]
        self._value.offer(options, beliefs.evidence.get(at))
        before, now = (chances[at] if chances else None for chances in (beliefs.before, beliefs.chances))
        counts = beliefs.matching.counts[at] if beliefs.matching else None
        self._now.show_grid(now_grid(node, before, now if beliefs.evidence else None, counts))
        if self._shown != (network, at):
            self._shown = (network, at)
            self._show_table(network, at, noun)
        return None

    def show_its_table(self, shown: bool) -> None:
        self._table.setVisible(shown)

    def _show_table(self, network: Network, at: int, noun: RowNoun) -> None:
        node = network.nodes[at]
        self._table.show_node(network, at, noun)
        self._effects.setText(effect_lines(network, node) if node.parents else "")
        self._effects.setVisible(bool(node.parents))
        self._place.setText(place_sentences(network, at))
