"""The Compare tab: the results on a few pages, under the notices that bear on them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLayout

from bayesgui.basics.notice import Notice
from bayesgui.basics.wording import listed
from bayesgui.gui.compare.detail_pages import ChecksPage, DetailPage
from bayesgui.gui.compare.earlier_page import EarlierPage
from bayesgui.gui.compare.page import Page
from bayesgui.gui.compare.reporting import Reporter
from bayesgui.gui.compare.settings import edit_settings
from bayesgui.gui.compare.subjects_page import SubjectsPage
from bayesgui.gui.compare.verdict_page import VerdictPage
from bayesgui.gui.subject_chooser import SubjectChooser
from bayesgui.gui.tab import Prompt, Tab
from bayesgui.gui.widgets.controls import Chooser, OneLine, button
from bayesgui.gui.widgets.layout import STRETCH, column, framed, row
from bayesgui.gui.widgets.notices import NoticesView
from bayesgui.gui.widgets.pages import Pages, offer_tab
from bayesgui.gui.widgets.specialist import specialist_tab
from bayesgui.present.predict.drops import what_it_lacks
from bayesgui.workflow.comparing.compare import Comparison, ModelResult
from bayesgui.workflow.comparing.validation import ValidationCaution
from bayesgui.workflow.drops.data_drop import DropNotice
from bayesgui.workflow.outcome_notices import across_outcomes

_PAGES: tuple[type[Page], ...] = VerdictPage, ChecksPage, EarlierPage, DetailPage


class CompareTab(Tab):
    title = "Compare"

    def prompt(self) -> Prompt | None:
        if self.state.comparison:
            return None
        prompt = self.prompt_for_results("Each model is tested on rows that it has not seen, and set against guessing.")
        if self.state.is_training or self.prompt_for_table():
            return prompt
        return replace(prompt, buttons=(*prompt.buttons, ("Settings…", self._edit_settings)))

    def is_out_of_date(self) -> bool:
        """Even while a saved model is open, since this tab still shows the comparison."""
        return self.state.is_stale

    def build(self) -> QLayout:
        self._reporter = Reporter(self.do)
        self._pages = Pages("Results", {kind.title: partial(kind, self.do) for kind in _PAGES})
        specialist_tab(self._pages.bar, _PAGES.index(DetailPage))
        self._pages.bar.currentChanged.connect(lambda _: self.refresh())
        self._notices = NoticesView(self.state.overrule, most=2)
        self._in_use = Chooser("Model to save and predict with", self.state.pick, letters=28)
        self._in_use.setMinimumWidth(150)
        self._picking = framed(row(OneLine("Save and predict with", "muted"), self._in_use))
        self._report = button("Report…", self._reporter.preview, icon="report", hint="See, save or print it")
        settings = button("Settings…", self._edit_settings, icon="settings", hint="The models and how they are tested")
        self._subject, self._overview = SubjectChooser(self.state), SubjectsPage(self.do)
        top = row(self._subject, self._pages.bar, STRETCH, self._picking, settings, self._report)
        return column(top, self._notices, (self._pages, 1), (self._overview, 1))

    def start_afresh(self) -> None:
        self._pages.bar.setCurrentIndex(0)  # The verdict, which may open with a warning.

    def refresh(self) -> None:
        comparison = self.state.comparison
        assert comparison
        subjects = [one.outcome.name for one in self.state.comparisons]
        shows_all = len(subjects) > 1 and self.state.subject not in subjects
        self._subject.show_subjects(subjects, offers_all=True)
        self._report.setEnabled(self._reporter.is_ready())
        self._picking.setVisible(self.state.saved_model is None and not shows_all)
        self._overview.setVisible(shows_all)
        for detail in (self._pages, self._pages.bar):
            detail.setVisible(not shows_all)
        if shows_all:
            notices = {one.outcome.name: self._notices_for(one) for one in self.state.comparisons}
            self._notices.show_notices(across_outcomes(notices))
            self._overview.refresh()
            return
        self._notices.show_notices(self._notices_for(comparison))
        self._in_use.offer(((_name(comparison, one), one.trained) for one in comparison.results), self.state.model)
        self._offer_earlier_results(comparison)
        self._pages.turn_to(self._pages.bar.currentIndex()).show_comparison(comparison)

    def _offer_earlier_results(self, comparison: Comparison) -> None:
        """From the second training on. An unfinished one has no result to set beside them."""
        results = self.state.sitting.results_for(comparison.outcome.name)
        is_offered = len(results) > 1 and not self.state.comparisons[-1].pending
        offer_tab(self._pages.bar, _PAGES.index(EarlierPage), is_offered)

    def _notices_for(self, comparison: Comparison) -> Iterator[Notice]:
        waiting = listed(map(comparison.name_of, comparison.pending))
        if waiting:
            text = f"Still testing {waiting}…" if self.state.is_training else f"Stopped before testing {waiting}."
            yield Notice(text, kind=ValidationCaution.UNFINISHED)
        if not self.state.drop.is_whole_year:
            text = f"These models are for a data drop. {what_it_lacks(self.state.drop)}"
            yield Notice(text, kind=DropNotice.PART_OF_THE_YEAR)
        # An overrule holds a whole set of choices, so one made for older choices would undo the newer.
        if self.state.is_settled:
            own = [study for study in self.state.studies if study.outcomes == comparison.study.outcomes]
            yield from (notice for study in own or self.state.studies for notice in study.notices if notice.urgent)
        yield from comparison.notices

    def _edit_settings(self) -> None:
        edit_settings(self.do)


def _name(comparison: Comparison, result: ModelResult) -> str:
    name = comparison.name_of(result.learner)
    if result is comparison.recommended:
        return f"{name} (recommended)"
    return name
