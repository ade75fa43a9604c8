"""The two files, and the review of them: its tables at the left and its findings at the right."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import shortened
from bayesgui.gui.actions import Actions
from bayesgui.gui.jobs import Task
from bayesgui.gui.predict.batch import Batch
from bayesgui.gui.predict.issued_lists import latest_export
from bayesgui.gui.predict.results_day.adding import add_the_year
from bayesgui.gui.predict.results_day.column_question import ColumnQuestion
from bayesgui.gui.predict.results_day.findings_view import FindingsView
from bayesgui.gui.predict.results_day.tables_view import TablesView
from bayesgui.gui.printing.printer import chosen_paper
from bayesgui.gui.tab import Prompt, PromptView
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.controls import Chooser, button, label, literal
from bayesgui.gui.widgets.layout import STRETCH, WIDE, card, column, framed, row
from bayesgui.gui.widgets.notices import NoticesView
from bayesgui.present.report import FORMS, save_report
from bayesgui.present.review.report import review_report
from bayesgui.tables.decisions.choices import on_sheet
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table
from bayesgui.workflow.predicting.match_choices import Answer
from bayesgui.workflow.reviewing.outcome_review import OutcomeReview
from bayesgui.workflow.reviewing.results import ResultsInDoubt, ResultsNotFound
from bayesgui.workflow.reviewing.review import Review, ReviewRequest, review_of
from bayesgui.workflow.studying.table_cache import stamp, table_at

_READING = Task("Reading the results")
_REVIEWING = Task("Setting the list against the results")
_SIDE_WIDTH = 340
_LETTERS_OF_A_NAME = 36


class ResultsDayPage(QWidget):
    def __init__(self, do: Actions, batch: Batch) -> None:
        super().__init__()
        self._do, self._batch = do, batch
        self._export: Source | None = None
        self._is_export_chosen = False
        self._results: Source | None = None
        self._sheets: tuple[str, ...] = ()
        self._answers: dict[str, Answer] = {}
        self._asked: object = None
        self._review: Review | None = None
        self._problem: Problem | None = None
        self._export_button = button("The list as issued", self._choose_export, icon="table")
        self._results_button = button("The real results", self._choose_results, icon="table")
        self._sheet = Chooser("Sheet of the results", self._choose_sheet, 12)
        self._question = ColumnQuestion(lambda name, heading: self._answer(name, Answer(heading)))
        self._notices = NoticesView(most=2)
        self._prompt = PromptView()
        self._tables = TablesView(do.state)
        self._findings = FindingsView()
        self._add = button("Add this year to the project", self._add_the_year, "primary")
        self._lay_out()

    def refresh(self) -> None:
        self.catch_up()
        self._show()

    def receive(self, path: Path) -> None:
        """A dropped file is what the page asks for: the list until it has one, and then the results."""
        if self._export is None:
            self._use_export(path)
        else:
            self._use_results(Source(str(path)))

    def catch_up(self) -> None:
        """Review again if the models, the files or the answers have changed."""
        state = self._do.state
        if not self._is_export_chosen and self._results is None:
            latest = latest_export(state)
            self._export = Source(str(latest)) if latest else None
        if self._export is None or self._results is None:
            return
        models = [trained.model for trained in state.chosen_models]
        request = ReviewRequest(self._export, self._results, self._answers, self._batch.renamed)
        asked = (models, request, stamp(self._export.path), stamp(self._results.path))
        if asked != self._asked:
            self._asked = asked
            self._review = None
            self._problem = None
            state.jobs.run(self, _REVIEWING, partial(review_of, models, request), self._reviewed, self._failed)
            self._show()

    def _lay_out(self) -> None:
        export = row(label("The list as issued"), self._export_button)
        results = row(label("The real results"), self._results_button, self._sheet)
        save = button("Save…", self._save, hint="As PDF, web page or workbook. It names pupils.")
        side = card((self._findings, 1), row(self._add, save, STRETCH))
        side.setFixedWidth(_SIDE_WIDTH)
        self._content = framed(row((self._tables, 1), side, gap=10))
        self._export_line = framed(export)
        self._results_line = framed(results)
        top = row(self._export_line, self._results_line, STRETCH, self._question, gap=2 * WIDE)
        self.setLayout(column(top, self._notices, (self._prompt, 1), (self._content, 1)))

    def _show(self) -> None:
        review, state = self._review, self._do.state
        self._export_line.setVisible(self._export is not None)
        self._results_line.setVisible(self._results is not None)
        for control, source in ((self._export_button, self._export), (self._results_button, self._results)):
            if source:
                control.setText(literal(shortened(Path(source.path).name, _LETTERS_OF_A_NAME)))
        self._sheet.setVisible(len(self._sheets) > 1)
        self._prompt.setVisible(review is None)
        self._content.setVisible(review is not None)
        self._notices.show_notices([notice for notice in review.notices if notice.urgent] if review else [])
        one = self._in_view()
        self._ask_for_a_column(one)
        if review is None:
            self._prompt.show_prompt(self._why_empty())
            return
        self._tables.show_review(review, one)
        self._findings.show_review(review, one)
        self._add.setVisible(state.history is not None and not state.saved_models)

    def _why_empty(self) -> Prompt:
        choose_export = ("Choose the list…", self._choose_export)
        choose_results = ("Choose the results…", self._choose_results)
        if self._export is None:
            advice = "Choose the list as you exported it. Then choose the real results, in any order."
            return Prompt("How did the predictions do?", advice, (choose_export,), "report")
        if self._results is None:
            advice = f"Choose the real results, in any order. They are matched by ID to {Path(self._export.path).name}."
            return Prompt("How did the predictions do?", advice, (choose_results,), "report")
        problem = self._problem
        if problem is None:
            return Prompt("Matching the results…", icon="report")
        ways: tuple[tuple[str, Callable[[], object]], ...] = (choose_results, choose_export)
        if isinstance(problem, ResultsNotFound):
            return Prompt(problem.headline, "Choose the column above.", (), "warning")
        if isinstance(problem, ResultsInDoubt):
            accepted = replace(self._answers.get(problem.name, Answer()), accepted=True)
            ways = (choose_results, ("Use them as they are", lambda: self._accept(accepted)))
        return Prompt(problem.headline, problem.advice, ways, "warning")

    def _in_view(self) -> OutcomeReview | None:
        """None for all the subjects, and for one whose results were not found."""
        state = self._do.state
        outcomes = self._review.outcomes if self._review else ()
        if len(state.subjects) > 1:
            outcomes = tuple(one for one in outcomes if one.outcome.name == state.subject)
        return next(iter(outcomes), None)

    def _ask_for_a_column(self, one: OutcomeReview | None) -> None:
        if one:
            self._question.show_choice(one.results)
        elif isinstance(self._problem, ResultsNotFound):
            self._question.ask(self._problem)
        elif self._review and self._review.not_found:
            subject = self._do.state.subject
            self._question.ask(min(self._review.not_found, key=lambda problem: problem.name != subject))
        else:
            self._question.hide()

    def _accept(self, answer: Answer) -> None:
        assert isinstance(self._problem, ResultsInDoubt)
        self._answer(self._problem.name, answer)

    def _answer(self, name: str, answer: Answer) -> None:
        self._answers = {**self._answers, name: answer}
        self.refresh()

    def _choose_export(self) -> None:
        path = dialogs.file_to_open(self, "Choose the list as it was exported")
        if path:
            self._use_export(path)

    def _use_export(self, path: Path) -> None:
        self._export = Source(str(path))
        self._is_export_chosen = True
        self.refresh()

    def _choose_results(self) -> None:
        path = dialogs.file_to_open(self, "Choose the real results")
        if path:
            self._use_results(Source(str(path)))

    def _use_results(self, source: Source) -> None:
        self._results = source
        self._answers = {}
        self._sheets = ()
        self._do.state.jobs.run(self, _READING, partial(table_at, source), self._offer_sheets, lambda _: None)
        self.refresh()

    def _offer_sheets(self, results: Table) -> None:
        self._sheets = results.sheets
        self._sheet.offer(zip(results.sheets, results.sheets, strict=True), results.sheet)
        self._show()

    def _choose_sheet(self, sheet: str) -> None:
        assert self._results
        self._use_results(Source(self._results.path, on_sheet(self._results.reading, sheet)))

    def _reviewed(self, review: Review) -> None:
        self._review = review
        self._show()

    def _failed(self, problem: Problem) -> None:
        self._problem = problem
        self._show()

    def _add_the_year(self) -> None:
        assert self._review
        add_the_year(self._do, self._review)

    def _save(self) -> None:
        review = self._review
        groups = self._tables.groups
        helped = self._findings.helped
        assert review
        paper = chosen_paper()

        def write(path: Path) -> None:
            save_report(review_report(review, groups, helped), path, paper)

        inputs = (review.request.export.path, review.request.results.path)
        self._do.save("Save the review", "Results day", FORMS, write, inputs)
