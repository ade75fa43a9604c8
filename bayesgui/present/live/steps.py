"""Columns that steps make.

Those from other tables, or from a log's many rows, are plain values that the user may type over. Those worked out
from other cells of the same row must follow them, so they become formulas, or the model is refused.
"""

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import spelling_key
from bayesgui.prepare.scales.notation import PER_CENT
from bayesgui.prepare.steps.definitions import RFM_FIGURES, Formula, GroupingStep, Rfm, Scorecard, Step
from bayesgui.prepare.steps.formula.parse import tree_of
from bayesgui.prepare.steps.lineage import origins
from bayesgui.present.live.formulas import NOTHING, cell_of, figure, quoted
from bayesgui.present.live.spellings import conversion_factor
from bayesgui.present.live.step_formula import Untranslatable, number_in, translated
from bayesgui.tables.table import Table
from bayesgui.workflow.predicting.column_match import Status
from bayesgui.workflow.predicting.predictions import Predictions
from bayesgui.workflow.predicting.roster import Roster


def step_formulas(roster: Roster, table: Table) -> dict[str, str]:
    """By the name of the column that each fills."""
    formulas: dict[str, str] = {}
    for listing in roster.listings:
        formulas |= _CalculatedColumns(listing.predictions, table).formulas
    return formulas


class _CalculatedColumns:
    def __init__(self, predictions: Predictions, table: Table) -> None:
        matched = predictions.matched
        preparation = predictions.model.preparation
        self._table = table
        self._matched = matched
        self._codings = {coding.name: coding for coding in preparation.codings}
        self._matches = {spelling_key(match.name): match for match in (*matched.columns, *matched.spares)}
        self._steps = _steps_within_a_row(preparation.steps)
        self.formulas: dict[str, str] = {}
        for match in self._matches.values():
            if match.coded:
                self._add(match.name)

    def _add(self, name: str) -> None:
        """With whatever it is worked out from."""
        match = self._matches.get(spelling_key(name))
        step = self._steps.get(spelling_key(name))
        if step is None or (match and match.found) or self._table.find(name) is None:
            return
        column = self._table[name]
        if column.name in self.formulas:
            return
        self.formulas[column.name] = ""
        try:
            formula = self._formula(name, step)
        except Untranslatable as cause:
            raise Problem(
                f"A step works out {name} from the row's other cells, and Excel could not keep it up to date. {cause}",
                f"Add {name} to your own spreadsheet, train without it, or export without formulas.",
            ) from None
        if column.kind == "number":
            formula = _tidied(formula)
        if column.unit == "%":
            formula = f"({formula})/{PER_CENT}"
        self.formulas[column.name] = f"IFERROR({formula},{NOTHING})"

    def _formula(self, name: str, step: Step) -> str:
        if isinstance(step, Formula):
            return translated(tree_of(step), self._number, self._is_percentage)
        if isinstance(step, Scorecard):
            return self._of_scorecard(spelling_key(name), step)
        raise Untranslatable("It comes from the ranks of recency, frequency and money.")

    def _of_scorecard(self, key: str, step: Scorecard) -> str:
        if key == spelling_key(step.total_name):
            return "+".join(self._number(indicator.points_name) for indicator in step.indicators)
        if key == spelling_key(step.name):
            return _by_band(self._number(step.total_name), step.rating_starts, list(map(quoted, step.ratings)))
        (indicator,) = (one for one in step.indicators if spelling_key(one.points_name) == key)
        assert indicator.scale
        return _by_band(self._number(indicator.column), indicator.scale.cuts, list(map(str, indicator.scale.scores)))

    def _number(self, name: str) -> str:
        """An error where the cell is blank, which leaves blank whatever needs it."""
        match = self._matches.get(spelling_key(name))
        if match and match.status is Status.WITHOUT:
            return "NA()"
        self._add(name)
        column = self._table[self._heading(name)]
        if self._is_converted(name):
            raise Untranslatable(f"{column.name} is not used as it is written.")
        return number_in(column, cell_of(self._table, column.name))

    def _is_percentage(self, name: str) -> bool:
        column = self._table.find(self._heading(name))
        return column is not None and column.unit == "%"

    def _heading(self, name: str) -> str:
        match = self._matches.get(spelling_key(name))
        return match.found if match and match.found else name

    def _is_converted(self, name: str) -> bool:
        match = self._matches.get(spelling_key(name))
        if match is None:
            return False
        if match.coded is None:
            return bool(match.remark)
        return conversion_factor(self._codings[match.name], self._matched.table[self._heading(name)], match) != 1


def _steps_within_a_row(steps: tuple[Step, ...]) -> dict[str, Step]:
    """By the key of each column that is worked out from others in the exported row."""
    found: dict[str, Step] = {}
    for step in steps:
        if isinstance(step, GroupingStep):
            found.clear()
        if isinstance(step, Formula | Scorecard | Rfm):
            names = [name for name in origins(step) if not (isinstance(step, Rfm) and name in RFM_FIGURES)]
            found |= dict.fromkeys(map(spelling_key, names), step)
    return found


def _tidied(number: str) -> str:
    """To the step's 12 significant figures, since a tree may cut at exactly such a value."""
    return f"ROUND({number},11-INT(LOG10(MAX(ABS({number}),1E-11))))"


def _by_band(number: str, cuts: tuple[float, ...], results: list[str]) -> str:
    passed = "".join(f"+({number}>={figure(cut)})" for cut in cuts) or f"+0*{number}"
    return f"CHOOSE(1{passed},{','.join(results)})"
