"""Which model predicts, and whether it is for a spreadsheet, one case, or results day."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout

from bayesgui.basics.wording import listed
from bayesgui.gui.actions import Actions
from bayesgui.gui.predict.batch import Batch
from bayesgui.gui.predict.case_page import CasePage
from bayesgui.gui.predict.results_day.page import ResultsDayPage
from bayesgui.gui.predict.sheet_page import SheetPage
from bayesgui.gui.predict.start import choose_table, this_years_offer
from bayesgui.gui.shell.tab_id import TabId
from bayesgui.gui.subject_chooser import SubjectChooser
from bayesgui.gui.tab import Prompt, Tab
from bayesgui.gui.widgets.controls import Chooser, OneLine, button, label, restyle
from bayesgui.gui.widgets.layout import STRETCH, column, framed, row
from bayesgui.gui.widgets.pages import Pages
from bayesgui.present.models import how_it_tested, origin
from bayesgui.tables.source import Source
from bayesgui.workflow.model import Trained

_SHEET, _CASE, _RESULTS_DAY = range(3)
_FILE_CHECK_MILLISECONDS = 2000


class PredictTab(Tab):
    title = "Predict"
    shows_results = True

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions)
        self.batch = Batch(self, self.state)
        self.batch.changed.connect(self.update_now)
        self.batch.training_wanted.connect(actions.train_for)
        actions.table_to_predict.connect(self._open)
        actions.table_dropped_on_predict.connect(self._receive)
        watch = QTimer(self, interval=_FILE_CHECK_MILLISECONDS)
        watch.timeout.connect(self._check_files)
        watch.start()

    def prompt(self) -> Prompt | None:
        if self.state.model:
            return None
        prompt = self.prompt_for_results("Train a model on past results, or open one that was saved.")
        if self.state.history is None:
            advice = "Open a model that was saved, or open past results and train one."
            prompt = replace(prompt, headline="There is no model to predict with", advice=advice, icon="model")
        elif not self.state.is_training and self.prompt_for_table() is None:
            ways = (*this_years_offer(self.do), ("Choose a spreadsheet…", lambda: choose_table(self.do)))
            advice = "Choose the spreadsheet to predict, and models are trained on as much of the year as it has."
            prompt = replace(prompt, advice=advice, buttons=(*ways, *prompt.buttons))
        saved = () if self.state.is_training else (("Use a saved model…", self.do.choose_model),)
        return replace(prompt, buttons=(*prompt.buttons, *saved))

    def build(self) -> QLayout:
        self._pages: Pages[SheetPage | CasePage | ResultsDayPage] = Pages(
            "What to predict",
            {
                "A spreadsheet": partial(SheetPage, self.do, self.batch, self._open_row, self._open_results_day),
                "One case": partial(CasePage, self.state.jobs),
                "Results day": partial(ResultsDayPage, self.do, self.batch),
            },
        )
        self._bar = self._pages.bar
        self._bar.currentChanged.connect(self.refresh)
        self._another = button("Another spreadsheet…", lambda: choose_table(self.do), icon="table")
        self._models = Chooser("Model", self.state.pick, 22)
        self._saved = OneLine(kind="heading")
        self._about = label(kind="muted", wrap=True)
        self._subject = SubjectChooser(self.state)
        self._model_part = framed(row(label("Model"), self._models, self._saved))
        top = row(self._bar, STRETCH, self._subject, self._model_part, self._another)
        return column(top, self._about, (self._pages, 1))

    def start_afresh(self) -> None:
        """The size of the support list and the names of exported columns were for other rows."""
        self._pages.forget()
        self.batch.renamed = {}
        self._bar.setCurrentIndex(_SHEET)

    def refresh(self) -> None:
        trained = self.state.model
        at = self._bar.currentIndex()
        assert trained
        self.batch.catch_up()
        self._subject.show_subjects(self.state.subjects, offers_all=at != _CASE)
        self._describe(trained)
        self._another.setVisible(at == _SHEET and self.batch.run is not None)
        if at == _RESULTS_DAY:  # The list speaks for itself, whichever model made it.
            self._about.hide()
            self._model_part.hide()
        page = self._pages.turn_to(at)
        if isinstance(page, SheetPage | ResultsDayPage):
            page.refresh()
        elif not self.batch.is_busy or not page.has_a_row:
            page.show_model(trained.model, self.batch.predictions)
        else:
            page.wait()

    def _describe(self, trained: Trained) -> None:
        model = trained.model
        path = self.state.saved_model_path
        self._models.offer(((one.model.title, one) for one in self.state.models), trained)
        self._models.setVisible(path is None)
        self._saved.setText(path.name if path else "")
        self._saved.setVisible(path is not None)
        history = f" {origin(model)}" if path else ""
        self._about.setText(f"{model.title} predicts {model.outcome.name}.{history} {how_it_tested(model)}")
        is_trusted = model.record is not None and model.record.beats_guessing
        restyle(self._about, "muted" if is_trusted else "caution")
        # Beside a list, the side panel says how it tested, and the list has the room.
        shows_a_list = self._bar.currentIndex() == _SHEET and self.batch.run is not None
        self._about.setVisible(not (shows_a_list and is_trusted))
        shows_all = self._bar.currentIndex() == _SHEET and self.state.shows_all_subjects
        self._model_part.setVisible(path is not None or not shows_all)
        if shows_all:
            self._describe_all(shows_a_list=shows_a_list)

    def _describe_all(self, *, shows_a_list: bool) -> None:
        models = [trained.model for trained in self.state.chosen_models]
        doubted = [model.outcome.name for model in models if not (model.record and model.record.beats_guessing)]
        if doubted:
            self._about.setText(f"The model is not known to beat guessing for {listed(doubted, 'or')}.")
        else:
            self._about.setText(f"There is a model for each of {listed(self.state.subjects, most=12)}.")
        restyle(self._about, "caution" if doubted else "muted")
        self._about.setVisible(bool(doubted) or not shows_a_list)

    def _check_files(self) -> None:
        if self.isVisible():
            self.batch.catch_up()
            for page in self.findChildren(ResultsDayPage):
                if page.isVisible():
                    page.catch_up()

    def _open_results_day(self) -> None:
        self._bar.setCurrentIndex(_RESULTS_DAY)

    def _receive(self, path: Path) -> None:
        review = self.findChild(ResultsDayPage)
        if review is not None and review.isVisible():
            review.receive(path)
        else:
            self._open(path)

    def _open(self, path: Path) -> None:
        self.state.look_at(None)
        # The page is built before the work starts, which would compete with it and hold the window up.
        self.state.tab_wanted.emit(TabId.PREDICT)
        if self.state.model:
            self._bar.setCurrentIndex(_SHEET)
        self.batch.open(Source(str(path.absolute())))

    def _open_row(self, at: int) -> None:
        predictions = self.batch.predictions
        if predictions is not None:
            page = self._pages.turn_to(_CASE)
            assert isinstance(page, CasePage)
            page.open_row(predictions, at)
            self._bar.setCurrentIndex(_CASE)
