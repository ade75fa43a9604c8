"""The Columns tab: the question on top, the list on the left, and the selected column on the right."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from bayesgui.basics.notice import Notice, problem_notice
from bayesgui.basics.problem import Problem
from bayesgui.gui.columns.bands_editor import BandsEditor
from bayesgui.gui.columns.categories_editor import CategoriesEditor
from bayesgui.gui.columns.column_list import ColumnList
from bayesgui.gui.columns.question import Question
from bayesgui.gui.jobs import Task
from bayesgui.gui.tab import Prompt, PromptView, Tab
from bayesgui.gui.widgets.controls import OneLine
from bayesgui.gui.widgets.layout import STRETCH, card, column, framed, row, squeezing
from bayesgui.gui.widgets.notices import NoticesView
from bayesgui.prepare.outcomes.outcome import NeedsBands
from bayesgui.prepare.roles import Unused
from bayesgui.present.columns import values_in_brief
from bayesgui.tables.column import Column
from bayesgui.workflow.studying.profile import ColumnProfiles, profile_of
from bayesgui.workflow.studying.study import Study

_LOOKING = Task("Looking at the columns")
_MOST_CATEGORIES_LISTED = 5000
_LABELS = "Labels say which row is which. Models never see them, and they are carried through to the predictions."


class ColumnsTab(Tab):
    title = "Columns"
    _interrupted: tuple[Study, Problem] | None = None

    def build(self) -> QLayout:
        self._study: Study | None = None
        self._profile: ColumnProfiles | None = None
        self._shown: tuple[ColumnProfiles, list[str]] | None = None
        self._question, self._notices = Question(self.state), NoticesView(self.state.overrule, most=2)
        self._list = ColumnList(self.state)
        self._name = OneLine(kind="title")
        self._about = OneLine(kind="muted")
        self._bands, self._categories = BandsEditor(self.state), CategoriesEditor(self.state)
        self._nothing, self._editors = PromptView(), (self._bands, self._categories)
        self._list.selection_changed.connect(self._show_selected)
        self._question.outcome_wanted.connect(self._list.select)
        self._question.bands_taken.connect(self.do.take_bands)
        detail = card(
            row(self._name, self._about, STRETCH, gap=12), (squeezing(column(self._nothing, *self._editors)), 1)
        )
        self._show_only(self._nothing)
        self._body = framed(row((self._list, 1), (detail, 1), gap=10))
        return column(self._question, self._notices, (self._body, 1), gap=10)

    def refresh(self) -> None:
        study = self.state.study
        if study and study is not self._study:
            self._study = study
            self._question.show_study(study)
            self._notices.show_notices([*_blocking(study.problem), *study.column_notices])
            self.state.jobs.run(
                self,
                _LOOKING,
                lambda: profile_of(study),
                self._profiled,
                partial(self._not_profiled, study),
                "preview",
            )
        # For a moment after another table is opened, the list is still of the last one.
        self._body.setEnabled(bool(self._profile and study and self._profile.study.table.names == study.table.names))

    def prompt(self) -> Prompt | None:
        if self._interrupted and self._interrupted[0] is self.state.study:  # The list is still of earlier choices.
            problem = self._interrupted[1]
            return Prompt(problem.headline, problem.advice, (("Try again", self._try_again),))
        return self.prompt_for_table()

    def _not_profiled(self, study: Study, problem: Problem) -> None:
        self._interrupted = (study, problem)
        self._study = None
        self.update_now()

    def _try_again(self) -> None:
        self._interrupted = None
        self.update_now()

    def _profiled(self, profile: ColumnProfiles) -> None:
        self._profile = profile
        self._list.show_profile(profile)
        self.update_now()

    def _show_selected(self) -> None:
        profile = self._profile
        names = self._list.selected
        if profile is None or self.state.history is None or (profile, names) == self._shown:
            return None
        self._shown = (profile, names)
        table = profile.study.table
        if not names:
            self._name.setText("")
            self._about.setText("")
            return self._show_nothing(
                Prompt("Select a column", "Its values will show here, split by outcome.", icon="chart")
            )
        shown = table[names[0]]
        numbers = [name for name in names if table[name].kind == "number"]
        self._name.setText(shown.name)
        self._about.setText(_about(shown, profile.study.roles.unused.get(shown.name), len(numbers)))
        if profile.study.roles.role_of[shown.name] == "label":
            return self._show_nothing(Prompt("This column is a label", _LABELS))
        if not shown.distinct:
            return self._show_nothing(Prompt("This column is empty", f"No cell in it reads as a {shown.kind}."))
        if not shown.is_measured and shown.distinct > _MOST_CATEGORIES_LISTED:
            headline = f"This column has {shown.distinct:,} different values"
            return self._show_nothing(Prompt(headline, "That is too many to list, or to learn much from."))
        return self._show_editor(profile, shown, numbers)

    def _show_editor(self, profile: ColumnProfiles, shown: Column, numbers: list[str]) -> None:
        try:
            if shown.is_measured:
                self._bands.show_column(profile, shown, numbers)
            else:
                self._categories.show_column(profile, shown)
        except Problem as problem:
            cleared = self.state.recipe.columns.changed([shown.name], bands=None)
            mend = ("Remove its bands", lambda: self.state.apply("removing bands", cleared))
            return self._show_nothing(Prompt(problem.headline, problem.advice, (mend,), "warning"))
        return self._show_only(self._bands if shown.is_measured else self._categories)

    def _show_nothing(self, prompt: Prompt) -> None:
        self._nothing.show_prompt(prompt)
        self._show_only(self._nothing)

    def _show_only(self, wanted: QWidget) -> None:
        """A stack would be as tall as its tallest page."""
        for editor in (self._nothing, *self._editors):
            if editor is not wanted:
                editor.hide()
        wanted.show()


def _blocking(problem: Problem | None) -> list[Notice]:
    """The need for bands is left to the question above, which offers them."""
    return [problem_notice(problem)] if problem and not isinstance(problem, NeedsBands) else []


def _about(shown: Column, unused: Unused | None, numbers_selected: int) -> str:
    if shown.kind == "number" and numbers_selected > 1:
        return f"Bands will apply to all {numbers_selected} selected numbers"
    if unused:
        return f"Not used: {unused.tag}"
    return values_in_brief(shown) if shown.is_measured else ""
