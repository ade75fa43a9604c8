"""All that is done with a list through the year, as one group: set it against others, and give it to people."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from bayesgui.gui.actions import Actions
from bayesgui.gui.predict.batch import Batch
from bayesgui.gui.predict.drop_views import can_show_earliness, show_earliness
from bayesgui.gui.predict.exporting import ABOUT_LIVE
from bayesgui.gui.predict.issued_lists import latest_export
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.controls import button, label, tip
from bayesgui.gui.widgets.layout import GAP, STRETCH, WIDE, card, column, row
from bayesgui.gui.widgets.menu_button import menu_button
from bayesgui.tables.source import Source

_ABOUT_CHANGES = "See who is new on the list, who came off it, and whose prediction moved most"
_ABOUT_EARLINESS = "How well the model does after each data drop"
_ABOUT_RESULTS_DAY = "Set an exported list against the real results"
_ABOUT_HAND_OUTS = "Pages for tutors, parents and governors"


@dataclass(frozen=True)
class ListActions:
    export: Callable[[], object]
    hand_out: Callable[[], object]
    split_or_rename: Callable[[], object]
    live_workbook: Callable[[], object]
    results_day: Callable[[], object]


class YearView(QWidget):
    def __init__(self, do: Actions, batch: Batch, actions: ListActions) -> None:
        super().__init__()
        self._do = do
        self._batch = batch
        self._actions = actions
        self._latest: Path | None = None
        self._looked_for: object = None
        self._since = button("Changes since the last export", self._compare_with_latest, "link")
        self._another = button("Another…", self._choose_export, "link", hint="Compare with another export")
        self._choose = button("Compare with an earlier export…", self._choose_export, "link", hint=_ABOUT_CHANGES)
        self._stop = button("Stop comparing", lambda: batch.compare_with(None), "link")
        self._early = button("How early can we tell?", lambda: show_earliness(do), "link", hint=_ABOUT_EARLINESS)
        self._export = button("Export…", actions.export, "primary", hint="Ctrl+E")
        self._export.setShortcut("Ctrl+E")
        self._hand_out = button("Hand out…", actions.hand_out, hint=_ABOUT_HAND_OUTS)
        self._more = menu_button("More", self._list_other_exports)
        self._lay_out()

    def refresh(self) -> None:
        batch = self._batch
        if self._looked_for is not batch.opening:  # Not later, or today's own export would be offered.
            self._looked_for = batch.opening
            self._latest = latest_export(self._do.state)
        is_comparing = batch.outcome_run is not None and batch.outcome_run.changes is not None
        for control in (self._since, self._another):
            control.setVisible(not is_comparing and self._latest is not None)
        self._choose.setVisible(not is_comparing and self._latest is None)
        self._stop.setVisible(is_comparing)
        self._early.setVisible(can_show_earliness(self._do.state))
        if self._latest:
            self._since.setToolTip(tip(f"{self._latest.name}\n{_ABOUT_CHANGES}"))
        for control in (self._export, self._hand_out, self._more):
            control.setEnabled(batch.ready_run is not None and self._do.has_current_model())

    def _lay_out(self) -> None:
        results_day = button("Results day", self._actions.results_day, "link", hint=_ABOUT_RESULTS_DAY)
        changes = row(self._since, self._choose, self._stop, STRETCH, self._another, gap=0)
        links = column(changes, row(self._early, results_day, STRETCH, gap=0), gap=0)
        # A link has room for its focus ring, so the rest is set in by as much to line up with its words.
        inset = WIDE - GAP
        heading = row(label("Through the year", "heading"))
        outputs = row(self._export, self._hand_out, self._more, STRETCH, gap=inset)
        heading.setContentsMargins(inset, 0, inset, 0)
        outputs.setContentsMargins(inset, inset, 0, 2)
        self.setLayout(column(card(heading, links, outputs, gap=2, margin=GAP)))

    def _list_other_exports(self, menu: QMenu) -> None:
        menu.addAction("Split or rename…", self._actions.split_or_rename)
        menu.addAction("Live workbook…", self._actions.live_workbook).setToolTip(tip(ABOUT_LIVE))

    def _compare_with_latest(self) -> None:
        self._batch.compare_with(Source(str(self._latest)))

    def _choose_export(self) -> None:
        assert self._batch.source
        path = dialogs.file_to_open(self, "Choose the earlier export", beside=self._batch.source.path)
        if path:
            self._batch.compare_with(Source(str(path)))
