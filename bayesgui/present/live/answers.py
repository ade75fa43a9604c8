"""One outcome's formulas, for each of the columns that an export adds."""

from dataclasses import dataclass

from bayesgui.basics.arrays import Ints
from bayesgui.learners.c45 import Tree
from bayesgui.learners.naive_bayes import NaiveBayesFit
from bayesgui.learners.points import PointsFit
from bayesgui.present.live.as_exported import identifying_columns, shown_while, still_says, unchanged
from bayesgui.present.live.calculation import Calculation, LearnerFormulas
from bayesgui.present.live.estimates import estimate_formulas
from bayesgui.present.live.formulas import NOTHING, quoted
from bayesgui.present.live.inputs import InputCells
from bayesgui.present.live.model_sheet import ModelSheet
from bayesgui.present.live.naive_bayes import naive_bayes_formulas
from bayesgui.present.live.points import points_formulas
from bayesgui.present.live.results import chance_cells, label_formulas
from bayesgui.present.live.row_state import row_state
from bayesgui.present.live.support import SupportFormulas
from bayesgui.present.live.targets import target_cells
from bayesgui.present.live.tree import tree_formulas
from bayesgui.present.live.working import RowFormula, Working, for_each_row
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.workflow.predicting import headings
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.predictions import TOO_LITTLE
from bayesgui.workflow.predicting.targets import TargetColumn

NOT_UPDATED = "(not updated in Excel)"


@dataclass(frozen=True, eq=False)
class LiveBook:
    """What all the outcomes of a workbook share."""

    table: Table
    """The user's columns, with the file's rows."""
    sheet: ModelSheet
    working: Working
    has_pupil: str
    support: SupportFormulas | None


class LiveAnswers:
    def __init__(self, listing: Listing, places: Ints, book: LiveBook) -> None:
        """`places` gives each of the file's rows in the listing."""
        predictions = listing.predictions
        model = listing.predictions.model
        self._listing = listing
        self._book = book
        self._formulas: dict[str, str] = {}
        self._standing: str | None = None
        self.risk: str | None = None
        """The cell of the chance of missing the target, or else of the result to catch."""
        self.gap: str | None = None
        self._support_cell: str | None = None

        inputs = InputCells(predictions, book.table, book.sheet, book.working)
        calculation = Calculation(model, book.sheet, book.working, inputs)
        learner = _learner_formulas(calculation)
        self._state = row_state(predictions, book.table, book.has_pupil, calculation)
        self._add_answers(learner, calculation)
        self._add_support()
        inputs.write(places)
        self._is_unchanged = book.working.add("As exported", unchanged(book.table, self._columns_read(inputs)))

    def formula_for(self, heading: str, exported: dict[str, Column]) -> RowFormula:
        """`exported` has this outcome's added columns, by their usual headings."""
        if heading in self._formulas:
            return for_each_row(self._formulas[heading])
        column = exported[heading]
        if heading == headings.WARNINGS:
            return shown_while(self._is_unchanged, column, self._state.for_a_pupil(self._state.warnings))
        if heading in (headings.EARLIER_CHANCE, headings.EARLIER_EXPECTED):
            return shown_while(unchanged(self._book.table, identifying_columns(self._book.table)), column, NOTHING)
        not_updated = self._state.for_a_pupil(quoted(NOT_UPDATED))
        if heading == headings.LIST_CHANGE and self._support_cell:
            same_mark = still_says(self._support_cell, exported[headings.SUPPORT])
            return shown_while(lambda row: f"AND({self._is_unchanged},{same_mark(row)})", column, not_updated)
        return shown_while(self._is_unchanged, column, not_updated)

    def _add_answers(self, learner: LearnerFormulas, calculation: Calculation) -> None:
        outcome = calculation.model.outcome
        errors = calculation.model.errors
        targets = self._listing.targets
        state = self._state
        working = self._book.working
        results = chance_cells(learner, calculation)
        risk = None
        if not outcome.predicts_mark:
            label = label_formulas(results, calculation)
            self._formulas[headings.PREDICTION] = state.answer(label.prediction, quoted(TOO_LITTLE))
            for name, cell in zip(outcome.classes, results.chances, strict=True):
                self._formulas[headings.chance_heading(name)] = state.answer(cell)
            if outcome.catch:
                risk = label.catch_chance
        if errors and outcome.scale:
            estimates = estimate_formulas(errors, results, learner.mark, calculation)
            self._formulas |= {heading: state.answer(formula) for heading, formula in estimates.shown.items()}
            self._standing = f"-{estimates.expected}" if outcome.high_is_worse else estimates.expected
            if targets:
                cells = target_cells(targets, self._book.table, results, estimates, calculation)
                self._formulas[headings.GAP] = state.answer(cells.gap)
                self._formulas[headings.CHANCE_OF_TARGET] = state.answer(cells.chance)
                self.gap = working.add("Gap that counts", state.answer(cells.gap))
                self._standing = cells.gap
                risk = f"IF(ISNUMBER({cells.chance}),1-{cells.chance},{NOTHING})"
        if risk:
            self.risk = working.add("Risk", state.answer(risk))

    def _add_support(self) -> None:
        support = self._book.support
        if support and self._listing.support and self.risk:
            mark = self._state.for_a_pupil(support.mark(self.risk, self._standing))
            self._support_cell = self._book.working.add(headings.SUPPORT, mark)
            self._formulas[headings.SUPPORT] = self._state.for_a_pupil(self._support_cell)

    def _columns_read(self, inputs: InputCells) -> list[str]:
        names = [*identifying_columns(self._book.table), *inputs.columns.values()]
        targets = self._listing.targets
        if targets and isinstance(targets.target, TargetColumn):
            names.append(targets.target.name)
        return names


def _learner_formulas(calculation: Calculation) -> LearnerFormulas:
    fitted = calculation.model.fitted
    if isinstance(fitted, NaiveBayesFit):
        return naive_bayes_formulas(fitted, calculation)
    if isinstance(fitted, PointsFit):
        return points_formulas(fitted, calculation)
    assert isinstance(fitted, Tree)
    return tree_formulas(fitted, calculation)
