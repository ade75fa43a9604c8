"""Choosing an earlier export, and what has changed since it."""

from PySide6.QtWidgets import QWidget

from bayesgui.gui.predict.batch import Batch
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.controls import button, label, restyle
from bayesgui.gui.widgets.layout import STRETCH, column, row
from bayesgui.present.list_changes import changes_sentence
from bayesgui.tables.source import Source
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.roster import Roster


class EarlierView(QWidget):
    def __init__(self, batch: Batch) -> None:
        super().__init__()
        self._batch = batch
        self._words = label(wrap=True)
        hint = "See who is new on the list, who came off it, and whose prediction moved most"
        self._choose = button("Compare with an earlier export…", self._choose_export, "link", hint=hint)
        self._stop = button("Stop comparing", lambda: batch.compare_with(None), "link")
        self.setLayout(column(self._words, row(self._choose, self._stop, STRETCH), gap=2))

    def show_listing(self, listing: Listing) -> None:
        problem = self._batch.outcome_run.earlier_problem if self._batch.outcome_run else None
        self._words.setText(changes_sentence(listing) if listing.changes else str(problem or ""))
        self._words.setVisible(bool(self._words.text()))
        restyle(self._words, "caution" if problem else "")
        self._choose.setVisible(listing.changes is None)
        self._stop.setVisible(listing.changes is not None)

    def show_roster(self, roster: Roster) -> None:
        """The changes themselves are each subject's own."""
        self.show_listing(roster.listings[0])
        if roster.listings[0].changes:
            self._words.setText("Choose a subject to see what has changed in it.")

    def _choose_export(self) -> None:
        assert self._batch.source
        path = dialogs.file_to_open(self, "Choose the earlier export", beside=self._batch.source.path)
        if path:
            self._batch.compare_with(Source(str(path)))
