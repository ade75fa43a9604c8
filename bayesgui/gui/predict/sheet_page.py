"""A spreadsheet being predicted: its lists, with the forecast and the support list beside them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.gui.actions import Actions
from bayesgui.gui.predict.batch import Batch
from bayesgui.gui.predict.drop_views import CostView, DropOffer
from bayesgui.gui.predict.earlier_view import EarlierView
from bayesgui.gui.predict.exporting import ExportOptions, save_export
from bayesgui.gui.predict.hand_out_dialog import hand_out
from bayesgui.gui.predict.lists_view import ListsView
from bayesgui.gui.predict.start import choose_table, this_years_offer
from bayesgui.gui.predict.support_view import SupportView
from bayesgui.gui.predict.target_view import TargetView
from bayesgui.gui.predict.year_view import ListActions, YearView
from bayesgui.gui.tab import Prompt, PromptView
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.controls import label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, WIDE, card, column, framed, row, scrolling
from bayesgui.present.models import how_it_tested
from bayesgui.present.predict.export import Export
from bayesgui.present.predict.forecasts import headline, shares_chart
from bayesgui.present.predict.match_report import other_files_sentence
from bayesgui.present.predict.predictions import score_sentence
from bayesgui.present.predict.roster import roster_headline, subjects_grid
from bayesgui.present.predict.targets import targets_sentence
from bayesgui.tables.source import Reading
from bayesgui.workflow.predicting.listing import Listing, ListOptions
from bayesgui.workflow.predicting.predictions import Predictions, inputs_of
from bayesgui.workflow.predicting.roster import Roster, roster_of
from bayesgui.workflow.predicting.run import PredictionRun

_SIDE_WIDTH = 320
_MOST_SUBJECT_LINES = 30


class SheetPage(QWidget):
    def __init__(
        self, do: Actions, batch: Batch, open_in_form: Callable[[int], object], open_results_day: Callable[[], object]
    ) -> None:
        super().__init__()
        self._do, self._batch = do, batch
        self._roster: Roster | None = None
        self._drawn_for: PredictionRun | None = None
        self._charted: Predictions | None = None
        self._prompt = PromptView()
        self._lists = ListsView(batch, open_in_form, self._open_subject)
        actions = ListActions(
            export=self._save,
            hand_out=self._hand_out,
            split_or_rename=lambda: self._save(with_options=True),
            live_workbook=lambda: self._save(live=True),
            results_day=open_results_day,
        )
        self._offer = DropOffer(do, batch)
        self._year = YearView(do, batch, actions)
        self._side = self._side_card()
        self._content = framed(row((self._lists, 1), self._side, gap=10))
        self.setLayout(column(self._offer, (self._prompt, 1), (self._content, 1)))

    def refresh(self) -> None:
        run = self._batch.run
        self._offer.refresh()
        self._prompt.setVisible(run is None)
        self._content.setVisible(run is not None)
        if run is None:
            self._lists.forget_run()
            self._prompt.show_prompt(self._why_empty())
        else:
            self._show_run(run)

    def _side_card(self) -> QWidget:
        self._headline = label(kind="lead", wrap=True)
        self._score = label(wrap=True)
        self._chart = ChartView(fixed_height=True)
        self._support = SupportView()
        self._support.changed.connect(self._change_options)
        self._target = TargetView()
        self._target.changed.connect(self._change_options)
        self._by_subject = GridView("By subject", fit_rows=_MOST_SUBJECT_LINES)
        self._by_subject.cell_pressed.connect(lambda at, _: self._open_subject(at))
        self._earlier = EarlierView(self._batch)
        self._cost = CostView(self._do.state)
        self._tested = label(kind="muted", wrap=True)
        self._also_read = label(kind="muted", wrap=True)
        self._forecast = framed(column(label("Forecast", "heading"), self._chart, gap=0))
        answers = column(self._headline, self._score, self._earlier, self._cost, self._also_read)
        details = (self._target, self._support, self._by_subject, self._forecast, self._tested)
        self._findings = scrolling(column(answers, *details, STRETCH, gap=WIDE))
        side = framed(column((card((self._findings, 100), STRETCH, gap=0), 1), self._year))
        side.setFixedWidth(_SIDE_WIDTH)
        return side

    def _why_empty(self) -> Prompt:
        batch = self._batch
        choose = ("Choose a spreadsheet…", lambda: choose_table(self._do))
        if batch.source is None:
            models = [trained.model for trained in self._do.state.chosen_models]
            needed = list(dict.fromkeys(name for model in models for name in inputs_of(model)))
            advice = "You can also drop the file here."
            if len(needed) > 1:
                advice = f"It needs {listed(needed, most=8)}, in any order. {advice}"
            elif needed:
                advice = f"It needs {needed[0]}. {advice}"
            ways: tuple[tuple[str, Callable[[], object]], ...] = choose, ("Paste a table", self._paste)
            ways = (*this_years_offer(self._do), *ways)
            other = batch.suggestion
            if other:
                ways = (f"Predict the sheet '{other.reading.sheet}'", partial(batch.open, other)), *ways
            return Prompt("Choose the spreadsheet to predict", advice, ways)
        problem = batch.problem
        if problem:
            ways = choose, ("Try again", batch.start)
            if batch.source.reading != Reading():
                ways = ("Forget my choices", lambda: batch.read_as(Reading())), *ways
            return Prompt(problem.headline, problem.advice, ways, "warning")
        return Prompt(f"Predicting {Path(batch.source.path).name}…", icon="model")

    def _show_run(self, run: PredictionRun) -> None:
        is_ready = self._batch.ready_run is not None
        self._side.setVisible(run.is_ready)
        self._findings.setVisible(is_ready)
        self._year.refresh()
        self._cost.refresh()
        self._also_read.setText(other_files_sentence(run))
        self._also_read.setVisible(bool(self._also_read.text()))
        if not is_ready:
            self._roster = None
        elif self._roster is None or self._drawn_for is not run:
            self._drawn_for = run
            self._target.offer_for(run.predictions)
            changes = run.first.changes
            if changes and changes.earlier_places:
                self._support.start_from(changes.earlier_places)
            self._draw_up()
        self._show_findings()
        self._lists.show_run(run, self._in_view)

    def _change_options(self) -> None:
        self._draw_up()
        self._show_findings()
        self._lists.show_lists(self._in_view)

    def _draw_up(self) -> None:
        run = self._batch.ready_run
        if run is None:
            return
        targets = self._target.targets
        can_list = bool(targets) or any(outcome.model.outcome.catch for outcome in run.outcomes)
        self._roster = roster_of(run, ListOptions(self._support.rule if can_list else None, targets))

    @property
    def _listing(self) -> Listing | None:
        """Of the subject in view."""
        listings = self._roster.listings if self._roster else ()
        return self._do.state.in_view(listings, lambda listing: listing.outcome.name)

    @property
    def _in_view(self) -> Listing | Roster | None:
        return self._roster if self._do.state.shows_all_subjects else self._listing

    def _show_findings(self) -> None:
        shown = self._in_view
        self._by_subject.setVisible(isinstance(shown, Roster))
        for part in (self._forecast, self._tested):
            part.setVisible(isinstance(shown, Listing))
        if isinstance(shown, Roster):
            self._show_roster(shown)
        elif shown:
            self._show_listing(shown)

    def _show_roster(self, roster: Roster) -> None:
        self._headline.setText(roster_headline(roster))
        self._score.hide()
        self._target.show_finding("")
        self._support.show_roster(roster)
        self._earlier.show_roster(roster)
        self._by_subject.show_grid(subjects_grid(roster))

    def _show_listing(self, listing: Listing) -> None:
        predictions = listing.predictions
        self._headline.setText(headline(predictions))
        self._score.setText(score_sentence(predictions))
        self._score.setVisible(predictions.scored is not None)
        if predictions is not self._charted:
            self._charted = predictions
            self._chart.show_chart(shares_chart(predictions))
        self._tested.setText(how_it_tested(predictions.model))
        self._target.show_finding(targets_sentence(listing.targets) if listing.targets else "")
        self._support.show_listing(listing)
        self._earlier.show_listing(listing)

    def _open_subject(self, at: int) -> None:
        if self._roster:
            self._do.state.look_at(self._roster.listings[at].outcome.name)

    def _paste(self) -> None:
        path = self._do.project.pasted_table()
        if path:
            self._do.table_to_predict.emit(path)

    def _save(self, *, with_options: bool = False, live: bool = False) -> None:
        predictions = self._current()
        if predictions is None:
            return
        assert self._roster
        export: Export | None = Export(self._roster, self._batch.renamed, live=live)
        if with_options and export:
            export = ExportOptions(self, export).chosen()
        if export and self._current() is predictions:
            self._batch.renamed = export.headings
            save_export(self._do, export, self._batch.paths)

    def _hand_out(self) -> None:
        predictions = self._current()
        if predictions is not None:
            assert self._roster
            hand_out(self._do, self._roster, self._batch.paths, lambda: self._current() is predictions)

    def _current(self) -> Predictions | None:
        """A file may have changed a moment ago."""
        self._do.state.check_files()
        self._batch.catch_up()
        if self._batch.predictions is None or not self._do.has_current_model():
            advice = "Look at the new predictions, then export again."
            dialogs.show_problem(self, Problem("Nothing was exported, because a spreadsheet has just changed.", advice))
            return None
        return self._batch.predictions
