"""Any network to explore: its diagram, evidence on any nodes, and a side panel of tables and findings."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSplitter, QTabWidget

from bayesgui.basics.arrays import Ints
from bayesgui.basics.files import write_bytes
from bayesgui.basics.notice import Notice, problem_notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.row_noun import RowNoun
from bayesgui.basics.wording import listed
from bayesgui.gui.actions import Actions
from bayesgui.gui.jobs import Task
from bayesgui.gui.relationships.diagram import NetworkDiagram
from bayesgui.gui.relationships.node_panel import NetworkNodePanel, NodeTable
from bayesgui.gui.relationships.picture import Beliefs
from bayesgui.gui.widgets.blocks_view import BlocksView
from bayesgui.gui.widgets.controls import Chooser, OneLine, button, named
from bayesgui.gui.widgets.layout import GAP, card, column, framed, row
from bayesgui.gui.widgets.notices import NoticesView
from bayesgui.networks.bif import bif_text
from bayesgui.networks.inference import chances_given
from bayesgui.networks.matching_rows import matching_rows
from bayesgui.networks.network import Link, Network
from bayesgui.present.blocks import Block, Paragraph
from bayesgui.present.relationships.findings import findings, size_sentence
from bayesgui.present.relationships.what_if import disagreement_notices
from bayesgui.workflow.studying.relationships import MOST_COLUMNS

_INFERRING = Task("Working out the chances")
_SIDE_WIDTH = 456
_MOST_LINKS_AT_A_GLANCE = 20
_MOST_BOXES_AT_A_GLANCE = 20
_MOST_COLUMNS_IN_THE_SIDE = 6


class Explorer(QSplitter):
    def __init__(self, actions: Actions) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=10)
        self.do = actions
        self.network: Network | None = None
        self._given: dict[str, str] = {}
        """Evidence and the chosen node are kept by name, so that they outlast a change of links or order."""
        self._chosen = ""
        self._centre = ""
        """The column whose neighbours are drawn, when not all are."""
        self._outcome = ""
        self._noun = RowNoun.ROW
        self._wants_whole = False
        self._links: Sequence[Link] = ()
        self._drawn: Sequence[int] = ()
        self._beliefs = Beliefs()
        self._trouble: Problem | None = None
        self._standing_notices: Sequence[Notice] = ()
        self._words: Sequence[Block] | None = None
        self._codes: Sequence[Ints] = ()
        self.diagram = NetworkDiagram()
        self.side = named(QTabWidget(), "About the network")
        self._node = NetworkNodePanel(self.choose, self._suppose)
        self._findings = BlocksView("Findings")
        self.side.addTab(self._node, "Table")
        self.side.addTab(self._findings, "Findings")
        self._findings.setViewportMargins(2, 10, 0, 0)
        self._notices = NoticesView(most=1)
        self._caption = OneLine(kind="muted")
        self._clear = button(
            "Clear evidence", self._forget, "link", hint="The line under each bar is its chance without evidence"
        )
        self._extent = Chooser("Draw", self._choose_extent, letters=13)
        self._wide_table = NodeTable()
        """A few boxes leave room beneath them, where every chance can be seen without scrolling across."""
        self.under_diagram = column()
        self.addWidget(
            card(
                self._header(),
                self._notices,
                (self.diagram, 1),
                (self._wide_table, 1),
                self.under_diagram,
                gap=2,
                margin=GAP,
            )
        )
        self.addWidget(framed(column(self.side, margin=GAP), "card"))
        self.setStretchFactor(0, 1)
        self.setSizes([860, _SIDE_WIDTH])
        self.diagram.node_chosen.connect(self._open_table)
        self.diagram.evidence_wanted.connect(self._suppose)
        self.side.currentChanged.connect(self._show_findings)

    def show_network(
        self,
        network: Network | None,
        notices: Sequence[Notice] = (),
        links: Sequence[Link] | None = None,
        words: Sequence[Block] | None = None,
        codes: Sequence[Ints] = (),
        outcome: str = "",
        noun: RowNoun = RowNoun.ROW,
    ) -> None:
        """`links` are those to draw, if not all. `words` replace the findings of a network that has no time order.

        `codes` has each node's value in each row that it learned from, where those rows are at hand.
        It opens on the `outcome`, and on just its neighbours if the whole would be a tangle.
        """
        self.network = network
        self._standing_notices = notices
        self._words = words
        self._codes = codes
        self._noun = noun
        values = {node.name: node.values for node in network.nodes} if network else {}
        if network:
            self._given = {name: value for name, value in self._given.items() if value in values.get(name, ())}
            self._links = network.links if links is None else links
            if outcome in values and (outcome != self._outcome or self._chosen not in values):
                self._chosen = self._centre = self._outcome = outcome
        self._draw()
        self._show(Beliefs())
        self._show_findings()
        self._infer()

    def export_button(
        self, name: Callable[[], str], also_reading: Callable[[], tuple[Path, ...]] = tuple
    ) -> QPushButton:
        def export() -> None:
            network = self.network
            if network:
                kinds = {".bif": "Bayesian network"}
                self.do.save(
                    "Export the network",
                    name(),
                    kinds,
                    lambda path: write_bytes(path, bif_text(network).encode()),
                    also_reading(),
                )

        return button("Export as BIF…", export, "link", hint="For other Bayesian network programs")

    def _header(self) -> QHBoxLayout:
        return row(
            self._extent,
            (self._caption, 1),
            self._clear,
            button("", partial(self.diagram.zoom, -1), "link", "zoom-out", "Zoom out"),
            button("", partial(self.diagram.zoom, 1), "link", "zoom-in", "Zoom in"),
            button("Fit", partial(self.diagram.zoom, 0), "link"),
            button("Save picture…", self.diagram.save, "link"),
            gap=4,
        )

    def choose(self, at: int) -> None:
        assert self.network
        self._chosen = self.network.names[at]
        if at not in self._drawn:
            self._centre = self._chosen
            self._draw()
        self._show(self._beliefs, self._trouble)

    def _choose_extent(self, wants_whole: bool) -> None:
        assert self.network
        self._wants_whole = wants_whole
        self._centre = self._chosen if self._chosen in self.network.names else self.network.names[-1]
        self._draw()
        self._show(self._beliefs, self._trouble)

    def _draw(self) -> None:
        network = self.network
        is_tangled = network is not None and self._is_tangled(network)
        self._extent.setVisible(is_tangled)
        self._drawn = range(len(network.nodes) if network else 0)
        is_whole = True
        if network and is_tangled and self._centre in network.names and not self._wants_whole:
            centre = network.names.index(self._centre)
            self._drawn = sorted({centre, *(at for link in network.links if centre in link for at in link)})
            is_whole = False
        self._extent.offer([("Neighbours only", False), ("Whole network", True)], is_whole)
        self._wide_table.setVisible(not is_whole)
        self._node.show_its_table(is_whole)
        self.diagram.show_network(network, self._links, self._drawn)

    def _is_tangled(self, network: Network) -> bool:
        """Or its outcome's table needs the room beneath the diagram."""
        if len(self._links) > _MOST_LINKS_AT_A_GLANCE or len(network.nodes) > _MOST_BOXES_AT_A_GLANCE:
            return True
        outcomes = [node for node in network.nodes if node.name == self._outcome]
        return any(len(node.parents) + len(node.values) > _MOST_COLUMNS_IN_THE_SIDE for node in outcomes)

    def _usual_caption(self, network: Network) -> str:
        if len(self._drawn) < len(network.nodes):
            return "Click a bar to ask “what if?”"
        return f"{size_sentence(network)} Click one for its table, and to ask “what if?”"

    def _open_table(self, at: int) -> None:
        self.side.setCurrentWidget(self._node)
        self.choose(at)

    def _suppose(self, at: int, code: int | None) -> None:
        assert self.network
        node = self.network.nodes[at]
        self._given.pop(node.name, None)
        if code is not None:
            self._given[node.name] = node.values[code]
        self._infer()

    def start_afresh(self) -> None:
        self._given = {}
        self._chosen = self._centre = self._outcome = ""
        self._wants_whole = False
        self.show_network(None)

    def _forget(self) -> None:
        self._given.clear()
        self.diagram.setFocus()
        self._infer()

    def _infer(self) -> None:
        jobs = self.do.state.jobs
        network = self.network
        before = self._beliefs.before
        if network is None:
            return jobs.drop(self, _INFERRING)
        evidence = network.evidence(self._given.items())

        codes = self._codes

        def beliefs() -> Beliefs:
            chances = chances_given(network, evidence)
            matching = matching_rows(network, codes, evidence, chances) if codes and evidence else None
            with suppress(Problem):  # Evidence can make a network simple enough that is too dense without it.
                return Beliefs(evidence, chances, before or chances_given(network, {}), matching)
            return Beliefs(evidence, chances, matching=matching)

        return jobs.run(
            self, _INFERRING, beliefs, self._show, partial(self._show, Beliefs(evidence, (), before)), "preview"
        )

    def _show(self, beliefs: Beliefs, trouble: Problem | None = None) -> None:
        self._beliefs, self._trouble, network = beliefs, trouble, self.network
        chosen = network.names.index(self._chosen) if network and self._chosen in network.names else None
        self.diagram.show_beliefs(beliefs, chosen)
        self._node.show_node(network, chosen, beliefs, self._noun, in_time_order=self._words is None)
        if network and chosen is not None and not self._wide_table.isHidden():
            self._wide_table.show_node(network, chosen, self._noun)
        notices = [problem_notice(trouble)] if trouble else []
        if network:
            notices += disagreement_notices(network, beliefs.matching, chosen)
        self._notices.show_notices([*notices, *self._standing_notices])
        self._clear.setVisible(bool(network and self._given))
        given = listed((f"{name} is {value}" for name, value in self._given.items()), most=20)
        usual = self._usual_caption(network) if network else ""
        self._caption.setText(f"What if {given}?" if network and given else usual)

    def _show_findings(self) -> None:
        if self.side.currentWidget() is self._findings:
            self._findings.show_blocks(self._sentences(self.network) if self.network else ())

    def _sentences(self, network: Network) -> Sequence[Block]:
        if self._words is None and len(network.nodes) > MOST_COLUMNS:
            return [Paragraph("There are too many columns to list. Choose one under Table to read about it.")]
        return self._words or findings(network)
