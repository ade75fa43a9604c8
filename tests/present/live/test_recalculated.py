"""Live workbooks, recalculated by LibreOffice, against the program's own exports of the same rows."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

import pandas as pd
import pytest
from msgspec.structs import replace
from openpyxl import load_workbook
from openpyxl.formula.translate import Translator

from bayesgui.learners.settings import parse_spec
from bayesgui.prepare.bands import parse_band_rule
from bayesgui.prepare.choices import ColumnChoices, Group, Grouping
from bayesgui.prepare.steps.definitions import Formula, Indicator, Scorecard
from bayesgui.present.live.answers import NOT_UPDATED
from bayesgui.present.predict.export import Export
from bayesgui.tables.source import Source
from bayesgui.workflow.comparing.compare import compare
from bayesgui.workflow.model import Trained
from bayesgui.workflow.predicting.listing import ListOptions
from bayesgui.workflow.predicting.match_choices import Answer, MatchChoices
from bayesgui.workflow.predicting.rescaling import Totals
from bayesgui.workflow.predicting.roster import roster_of
from bayesgui.workflow.predicting.run import PredictionRequest, run_prediction
from bayesgui.workflow.predicting.support import Borderline, Places, Threshold
from bayesgui.workflow.predicting.targets import TargetColumn, TargetLevel
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import studies_of
from tests.present.live.pupils import as_people_type, with_electives, with_grades, year_group
from tests.tables.office import recalculated

EXPORTED_ROWS, LATER_ROWS = 25, 40
HABITS = (
    Group("Seldom", ("Never", "Rarely")),
    Group("Sometimes", ("Sometimes",)),
    Group("Mostly", ("Often", "Always")),
)
REGROUPED = (
    ColumnChoices()
    .changed(["Homework"], grouping=Grouping(HABITS, ordered=True))
    .changed(["Mock"], bands=parse_band_rule("45,55,65"))
    .changed(["Attendance"], bands=parse_band_rule("85,90"))
)
STEPS = (
    Formula("Mean", "ROUND(AVERAGE([Mock], [Essay]) * 90% + MAX([Mock], [Essay], 20) / 10, 3)"),
    Formula("Away", 'IF([Attendance] < 87%, "Much", "Little")'),
    Formula("Gap", "-[Mean] + SUM([Essay], 1) ^ 2 / [Attendance]"),
    Scorecard((Indicator("Essay"), Indicator("Attendance"))),
)


@dataclass(frozen=True)
class Case:
    spec: str
    outcomes: tuple[str, ...] = ("Result",)
    columns: ColumnChoices = field(default_factory=ColumnChoices)
    options: ListOptions = field(default_factory=ListOptions)
    answers: dict = field(default_factory=dict)
    steps: tuple = ()
    pupils: Callable = year_group


GRADE_4 = ListOptions(Places(6), {"Grade": TargetLevel("4")})
SUBJECTS = ("Maths GCSE", "French GCSE")
OWN_TARGETS = {name: TargetColumn(name.replace("GCSE", "Target")) for name in SUBJECTS}
ANSWERS = {"Essay": Answer(totals=Totals(80, 100)), "Mock": Answer(not_yet=True), "Homework": Answer(without=True)}
CASES = {
    **{
        spec: Case(spec, options=ListOptions(Places(5)))
        for spec in ("nb", "nb:textbook", "points", "c45", "c45:textbook")
    },
    **{f"{spec} regrouped": Case(spec, columns=REGROUPED) for spec in ("nb", "nb:textbook", "points", "c45")},
    **{
        f"{spec} unordered": Case(spec, ("Destination",), ColumnChoices(catch=("Left", "Work")), ListOptions(rule))
        for spec, rule in (("nb", Threshold(0.4)), ("points", Borderline(0.3, 0.7)), ("c45", Places(7)))
    },
    **{f"{spec} grades": Case(spec, ("Grade",), options=GRADE_4) for spec in ("nb", "points", "c45")},
    "nb marks": Case("nb", ("Mark",)),
    "c45 percentages": Case("c45", ("Score",), options=ListOptions(None, {"Score": TargetColumn("Attendance")})),
    "points marks": Case("points", ("Mark",), options=ListOptions(Places(6), {"Mark": TargetLevel("50")})),
    "answered": Case("points", answers=ANSWERS),
    "steps": Case("nb:textbook", steps=STEPS),
    "subjects": Case("points", SUBJECTS, options=ListOptions(Places(6), OWN_TARGETS), pupils=with_electives),
    "unseen grades": Case("nb", pupils=with_grades),
}


def trained_for(case, seed, folder):
    frame, results = case.pupils(seed)
    pd.concat([frame, results[list(case.outcomes)]], axis=1).to_csv(folder / "past.csv", index=False)
    columns = replace(case.columns.predicting(*case.outcomes, each=len(case.outcomes) > 1), catch=case.columns.catch)
    recipe = Recipe(Source(str(folder / "past.csv")), case.steps, columns)
    testing = replace(recipe.testing, folds=2)
    return [
        Trained(compare(study, [parse_spec(case.spec)], testing).best.trained.model) for study in studies_of(recipe)
    ]


def export(case, models, frame, path, *, live=False):
    frame.to_csv(path.with_suffix(".csv"), index=False)
    answers = {name: Answer(accepted=True) for name in frame} | case.answers
    run = run_prediction(models, PredictionRequest(Source(str(path.with_suffix(".csv"))), MatchChoices(answers)))
    Export(roster_of(run, case.options), live=live).write(path, [])
    return path


def new_pupils(case, seed, rows):
    frame, _ = case.pupils(seed, rows)
    return as_people_type(frame, seed) if case.pupils is year_group else frame


def type_over(live, usual, path):
    """Fill the formulas down past the last pupil, and put the other file's cells in place of all that are typed."""
    book, source = load_workbook(live), load_workbook(usual).worksheets[0]
    sheet = book.worksheets[0]
    for row in range(2, source.max_row + 3):
        for model_cell in sheet[EXPORTED_ROWS + 1]:
            cell = sheet.cell(row, model_cell.column)
            if model_cell.data_type != "f":
                cell.value = source.cell(row, cell.column).value
                cell.data_type = source.cell(row, cell.column).data_type
            elif row > model_cell.row:
                cell.value = Translator(model_cell.value, model_cell.coordinate).translate_formula(cell.coordinate)
    book.save(path)
    return path


def columns_of(path):
    headings, *rows = load_workbook(path, data_only=True).worksheets[0].iter_rows(values_only=True)
    return {heading: [comparable(row[place]) for row in rows] for place, heading in enumerate(headings)}


def comparable(value):
    if isinstance(value, datetime):
        return value.isoformat()
    return None if value == "" else value


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    """By case: the first sheet of each workbook, as columns. LibreOffice is slow to start, so it is run once."""
    root = tmp_path_factory.mktemp("live")
    found, paths = {}, []
    for seed, (name, case) in enumerate(CASES.items()):
        folder = root / str(seed)
        folder.mkdir()
        models = trained_for(case, seed, folder)
        first, later = new_pupils(case, 100 + seed, EXPORTED_ROWS), new_pupils(case, 200 + seed, LATER_ROWS)
        live = export(case, models, first, folder / f"live{seed}.xlsx", live=True)
        usual_of_later = export(case, models, later, folder / "later.xlsx")
        usual = export(case, models, first, folder / "usual.xlsx")
        found[name] = {"saved": columns_of(live), "usual": columns_of(usual), "later": columns_of(usual_of_later)}
        paths += [live, type_over(live, usual_of_later, folder / f"edited{seed}.xlsx")]
    calculated = recalculated(paths, root / "calculated")
    for name, live, edited in zip(CASES, calculated[::2], calculated[1::2], strict=True):
        found[name] |= {"calculated": columns_of(live), "edited": columns_of(edited)}
    return found


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("stage", ["saved", "calculated"])
def test_it_shows_the_usual_export_before_and_after_calculating(sheets, name, stage):
    live = sheets[name][stage]
    assert [heading for heading in live if not heading.startswith("Working: ")] == list(sheets[name]["usual"])
    for heading, cells in sheets[name]["usual"].items():
        assert live[heading] == pytest.approx(cells, abs=1e-7), heading


@pytest.mark.parametrize("name", CASES)
def test_other_pupils_typed_in_and_filled_down_get_the_models_answers(sheets, name):
    edited = sheets[name]["edited"]
    for heading, cells in sheets[name]["later"].items():
        if heading.endswith("Main reasons"):
            assert set(edited[heading]) == {NOT_UPDATED, None}
        elif not heading.endswith("Warnings"):
            assert edited[heading] == pytest.approx([*cells, None, None], abs=1e-7), heading


@pytest.mark.parametrize("name", ["nb", "points", "c45"])
def test_warnings_follow_the_typed_cells(sheets, name):
    pairs = list(zip(sheets[name]["edited"]["Warnings"], sheets[name]["later"]["Warnings"], strict=False))
    for words in ("Too little information", "stands in for it"):
        assert [words in (live or "") for live, _ in pairs] == [words in (usual or "") for _, usual in pairs]
