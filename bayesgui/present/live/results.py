"""From a learner's chances to the predicted result."""

from dataclasses import dataclass

from bayesgui.present.live.calculation import Calculation, LearnerFormulas
from bayesgui.present.live.formulas import Area, figure
from bayesgui.present.live.model_sheet import Entry
from bayesgui.present.live.values import names_as_stored
from bayesgui.stats.scores import TIE
from bayesgui.workflow.predicting.headings import chance_heading

_NOTE = "Caught or not is decided first, by the chances of all the results to catch. The likeliest on that side wins."


@dataclass(frozen=True)
class ResultCells:
    chances: list[str]
    """Side by side, for each class."""

    @property
    def all_chances(self) -> str:
        return f"{self.chances[0]}:{self.chances[-1]}"


@dataclass(frozen=True)
class LabelFormulas:
    prediction: str
    catch_chance: str


def chance_cells(formulas: LearnerFormulas, calculation: Calculation) -> ResultCells:
    pairs = zip(calculation.model.outcome.classes, formulas.chances, strict=True)
    return ResultCells([calculation.working.add(chance_heading(name), formula) for name, formula in pairs])


def label_formulas(results: ResultCells, calculation: Calculation) -> LabelFormulas:
    outcome = calculation.model.outcome
    working = calculation.working
    calculation.sheet.add_title("The prediction", _NOTE if outcome.catch else "The likeliest result is predicted.")
    lines: list[list[Entry]] = [
        ["Shown as", *names_as_stored(outcome.classes)],
        ["To catch (1 is yes)", *outcome.is_caught.astype(float)],
    ]
    table = calculation.sheet.add_table(["Result", *outcome.classes], lines).columns(1)
    names = table.line(0)
    is_caught = table.line(1)
    caught = working.add("Chance of a result to catch", f"SUMPRODUCT({results.all_chances}*{is_caught})")
    may_win = f"({is_caught}*({caught}>={figure(0.5 - TIE)})+(1-{is_caught})*({caught}<={figure(0.5 + TIE)}))"
    standings = f"(1+{results.all_chances})*{may_win}"
    best = working.add("Best standing", f"SUMPRODUCT(MAX({standings}))")
    first_best = _first_where(f"{standings}>={best}-{figure(TIE)}", names)
    return LabelFormulas(f"INDEX({names},1,{working.add('Number of the result', first_best)})", caught)


def _first_where(condition: str, line: Area) -> str:
    after_the_last = f"(COLUMN({line.columns(-1)})+1)"
    return f"COLUMNS({line})+1-SUMPRODUCT(MAX(({condition})*({after_the_last}-COLUMN({line}))))"
