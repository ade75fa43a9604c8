"""The rest of the year, from the list: what changed since the last drop, how early to trust it, and results day."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from bayesgui.gui.actions import Actions
from bayesgui.gui.predict.batch import Batch
from bayesgui.gui.predict.drop_views import can_show_earliness, show_earliness
from bayesgui.gui.predict.issued_lists import latest_export
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.controls import button, label, tip
from bayesgui.gui.widgets.layout import STRETCH, column, row
from bayesgui.tables.source import Source

_LETTERS_OF_A_NAME = 26
_ABOUT_CHANGES = "See who is new on the list, who came off it, and whose prediction moved most"


class YearView(QWidget):
    def __init__(self, do: Actions, batch: Batch, open_results_day: Callable[[], object]) -> None:
        super().__init__()
        self._do, self._batch = do, batch
        self._latest: Path | None = None
        self._looked_for: object = None
        self._since = button("Changes since the last export", self._compare_with_latest, "link")
        self._another = button("Another…", self._choose_export, "link", hint="Compare with another export")
        self._choose = button("Compare with an earlier export…", self._choose_export, "link", hint=_ABOUT_CHANGES)
        self._stop = button("Stop comparing", lambda: batch.compare_with(None), "link")
        hint = "How well the model does after each data drop"
        self._early = button("How early can we tell?", lambda: show_earliness(do), "link", hint=hint)
        hint = "Set an exported list against the real results"
        results_day = button("Results day", open_results_day, "link", hint=hint)
        changes = row(self._since, self._choose, self._stop, STRETCH, self._another, gap=0)
        later = row(self._early, results_day, STRETCH)
        self.setLayout(column(label("Through the year", "heading"), changes, later, gap=0))

    def refresh(self) -> None:
        if self._looked_for is not self._batch.opening:  # Not later, or today's own export would be offered.
            self._looked_for = self._batch.opening
            self._latest = latest_export(self._do.state)
        is_comparing = self._batch.earlier is not None
        for control in (self._since, self._another):
            control.setVisible(not is_comparing and self._latest is not None)
        self._choose.setVisible(not is_comparing and self._latest is None)
        self._stop.setVisible(is_comparing)
        self._early.setVisible(can_show_earliness(self._do.state))
        if self._latest:
            self._since.setToolTip(tip(f"{self._latest.name}\n{_ABOUT_CHANGES}"))

    def _compare_with_latest(self) -> None:
        self._batch.compare_with(Source(str(self._latest)))

    def _choose_export(self) -> None:
        assert self._batch.source
        path = dialogs.file_to_open(self, "Choose the earlier export", beside=self._batch.source.path)
        if path:
            self._batch.compare_with(Source(str(path)))
