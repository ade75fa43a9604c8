"""The form for each kind of step, in the order that the menu offers them."""

from bayesgui.gui.steps.conditions import FilterForm
from bayesgui.gui.steps.form import Forms
from bayesgui.gui.steps.formula_form import FormulaForm
from bayesgui.gui.steps.look_up_form import LookUpForm
from bayesgui.gui.steps.scoring_forms import RfmForm, ScorecardForm
from bayesgui.gui.steps.spread_form import SpreadForm
from bayesgui.gui.steps.stack_form import StackForm
from bayesgui.gui.steps.summarise_form import SummariseForm
from bayesgui.gui.steps.years_form import YearsForm
from bayesgui.prepare.steps import Filter, Formula, LookUp, Rfm, Scorecard, Spread, Stack, Summarise, Years

FORMS: Forms = {
    LookUp: LookUpForm,
    Years: YearsForm,
    Stack: StackForm,
    Spread: SpreadForm,
    Summarise: SummariseForm,
    Filter: FilterForm,
    Formula: FormulaForm,
    Scorecard: ScorecardForm,
    Rfm: RfmForm,
}
