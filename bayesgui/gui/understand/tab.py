"""A sub-tab for each trained model."""

from PySide6.QtWidgets import QLayout, QStackedWidget, QTabBar

from bayesgui.gui.subject_chooser import SubjectChooser
from bayesgui.gui.tab import Prompt, Tab
from bayesgui.gui.understand.view import ModelView
from bayesgui.gui.understand.views import VIEWS
from bayesgui.gui.widgets.controls import OneLine, named
from bayesgui.gui.widgets.layout import STRETCH, column, row
from bayesgui.workflow.model import Trained


class UnderstandTab(Tab):
    title = "Understand"
    shows_results = True

    def prompt(self) -> Prompt | None:
        advice = "Train the models to read their points, probability tables, decision tree and neighbours."
        return None if self.state.models else self.prompt_for_results(advice)

    def build(self) -> QLayout:
        self._models: list[Trained] = []
        self._views: dict[type[ModelView], ModelView] = {}
        self._showing: dict[type[ModelView], Trained] = {}
        self._bar = named(QTabBar(expanding=False, usesScrollButtons=False), "Models")
        self._pages = QStackedWidget()
        self._summary = OneLine(kind="muted")
        self._bar.currentChanged.connect(self._show_current)
        self._subject = SubjectChooser(self.state)
        return column(row(self._subject, self._bar, STRETCH, self._summary), (self._pages, 1))

    def refresh(self) -> None:
        self._subject.show_subjects(self.state.subjects)
        if self.state.models == self._models:
            return
        self._models = self.state.models
        kinds = [VIEWS[type(trained.model.fitted)] for trained in self._models]
        self._bar.blockSignals(True)
        while self._bar.count():
            self._bar.removeTab(0)
        for kind in kinds:
            self._bar.addTab(kind.title)
        self._bar.setCurrentIndex(self._place_to_open(kinds))
        self._bar.blockSignals(False)
        self._show_current()

    def _place_to_open(self, kinds: list[type[ModelView]]) -> int:
        """The kind that was being looked at, or else the model that makes the predictions."""
        shown = type(self._pages.currentWidget())
        if shown in kinds:
            return kinds.index(shown)
        return next((place for place, trained in enumerate(self._models) if trained is self.state.model), 0)

    def _show_current(self) -> None:
        trained = self._models[self._bar.currentIndex()]
        kind = VIEWS[type(trained.model.fitted)]
        if kind not in self._views:
            self._views[kind] = kind(self.do)
            self._pages.addWidget(self._views[kind])
        self._pages.setCurrentWidget(self._views[kind])
        self._summary.setText(f"{trained.model.title}: {trained.model.summary}")
        if self._showing.get(kind) is not trained:
            self._showing[kind] = trained
            self._views[kind].show_model(trained)
