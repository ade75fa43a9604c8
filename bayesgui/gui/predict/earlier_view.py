"""What has changed since an earlier export, in a sentence."""

from PySide6.QtWidgets import QWidget

from bayesgui.gui.predict.batch import Batch
from bayesgui.gui.widgets.controls import label, restyle
from bayesgui.gui.widgets.layout import column
from bayesgui.present.predict.list_changes import changes_sentence, overall_changes_sentence
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.roster import Roster


class EarlierView(QWidget):
    def __init__(self, batch: Batch) -> None:
        super().__init__()
        self._batch = batch
        self._words = label(wrap=True)
        self.setLayout(column(self._words))

    def show_listing(self, listing: Listing) -> None:
        problem = self._batch.outcome_run.earlier_problem if self._batch.outcome_run else None
        self._words.setText(changes_sentence(listing) if listing.changes else str(problem or ""))
        self.setVisible(bool(self._words.text()))
        restyle(self._words, "caution" if problem else "")

    def show_roster(self, roster: Roster) -> None:
        self.show_listing(roster.listings[0])
        if roster.listings[0].changes:
            sentences = [overall_changes_sentence(roster), "Choose a subject to see whose result moved."]
            self._words.setText(" ".join(filter(None, sentences)))
