import shutil

import numpy as np
import pytest
from msgspec.structs import replace

from bayesgui.basics.problem import Problem
from bayesgui.learners.naive_bayes import NaiveBayes
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.steps import Formula, LookUp, Spread, Years, sources_of
from bayesgui.prepare.steps.periods import FewerPeriods
from bayesgui.tables.source import Reading, Source
from bayesgui.workflow import recipe as recipes
from bayesgui.workflow.comparing.validation import validation_for
from bayesgui.workflow.files.model_file import as_saved
from bayesgui.workflow.files.project_file import open_project, save_project
from bayesgui.workflow.model import Trained, fit_model
from bayesgui.workflow.predicting.match_choices import MatchChoices
from bayesgui.workflow.predicting.run import PredictionRequest, run_prediction
from bayesgui.workflow.studying.study import study_of
from bayesgui.workflow.studying.year_files import counterparts
from bayesgui.workflow.studying.years import add_year, with_steps
from tests.support import CASES

SCHOOL = CASES / "school-year"


def file(name, folder=SCHOOL):
    return Source(str(folder / f"{name}.xlsx"))


def one_year(folder=SCHOOL):
    def look_up(name, columns, *steps):
        return LookUp(file(name, folder), (("UPN", "UPN"),), tuple(zip(columns, columns, strict=True)), steps)

    spread = Spread(("UPN",), ("Subject", "Term"), ("Working At Grade",))
    steps = (
        look_up("Assessments 2025", ["Maths Autumn 1", "Maths Spring"], spread),
        look_up("Results 2025", ["English", "Maths", "Art"]),
        Formula("Result", 'IF([Maths] >= 4, "Pass", "Fail")'),
    )
    return recipes.Recipe(file("Attendance 2025", folder), steps, ColumnChoices().predicting("Result"))


def saved_model(recipe):
    return Trained(as_saved(fit_model(study_of(recipe), NaiveBayes())))


def test_another_year_is_found_by_name_and_is_neither_attribute_nor_outcome(tmp_path):
    recipe = add_year(one_year())
    save_project(recipe, tmp_path / "p.bayesproject")
    assert open_project(tmp_path / "p.bayesproject") == recipe
    assert [type(step) for step in recipe.steps] == [LookUp, LookUp, Years, Formula]
    study = study_of(recipe)
    assert list(study.table["School year"].texts) == ["2025"] * 240 + ["2026"] * 240
    assert not study.table["Maths Spring"].blank.any()
    assert {"School year", "English", "Art"}.isdisjoint(study.roles.names("attribute"))
    with pytest.raises(Problem, match="only says which year"):
        study_of(recipe.applying(recipe.columns.predicting("School year"))).ready()


def test_each_later_year_is_tested_on_the_years_before_it_in_whatever_order_they_were_added():
    recipe = add_year(one_year(), file("Attendance 2027"), [file("Assessments 2027 Mar")])
    recipe = add_year(recipe)
    study = study_of(recipe)
    validation = validation_for(study, recipe.testing)
    years = study.table["School year"].texts
    learned = [set(years[study.ready().rows[validation.learns_from(round_)]]) for round_ in validation.rounds]
    tested = [set(years[validation.rows[validation.round_of == round_]]) for round_ in validation.rounds]
    assert (learned, tested) == ([{"2025"}, {"2025", "2026"}], [{"2026"}, {"2027"}])


def test_a_later_look_up_gets_each_years_file_and_removing_the_years_restores_the_test():
    whole = one_year()
    recipe = add_year(replace(whole, steps=whole.steps[:1]))
    recipe = with_steps(recipe, (*whole.steps[:2], recipe.steps[1]))
    assert file("Results 2026") in sources_of(recipe.steps)
    assert with_steps(recipe, recipe.steps[:2]).testing.method == "cv"


def test_a_file_that_is_not_there_is_named(tmp_path):
    for name in ("Attendance 2025", "Assessments 2025", "Results 2025", "Attendance 2026", "Assessments 2026"):
        shutil.copy(file(name).path, tmp_path)
    with pytest.raises(Problem, match=r"No file like Results 2025.xlsx was found for 2026"):
        add_year(one_year(tmp_path))


@pytest.mark.parametrize(
    ("first", "other", "usual", "expected"),
    [
        ("Pupils 2024-25.csv", "Pupils 2025-26.csv", "Marks_24_25.csv", "Marks_25_26.csv"),
        ("Pupils 2025.csv", "Pupils 2026.csv", "KS2 2020.csv", "KS2 2021.csv"),
        ("2025/Pupils.csv", "2026/Pupils.csv", "2025/Marks.csv", "2026/Marks.csv"),
        ("Pupils old.csv", "Pupils new.csv", "Marks old.csv", "Marks new.csv"),
        ("Pupils 2025.csv", "Pupils 2026.csv", "Staff.csv", "Staff.csv"),
    ],
)
def test_files_are_named_in_many_ways(tmp_path, first, other, usual, expected):
    for name in (first, other, usual, expected):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    sources = [Source(str(tmp_path / name)) for name in (usual, first, other)]
    assert counterparts(*sources) == [Source(str(tmp_path / expected))]


def test_a_sheet_of_the_same_workbook_follows_it():
    marks = Source("2025.xlsx", Reading(sheet="Marks"))
    assert counterparts(marks, Source("2025.xlsx"), Source("2026.xlsx")) == [replace(marks, path="2026.xlsx")]


def test_a_model_reads_this_years_latest_drop_but_a_command_must_ask_which():
    model = saved_model(add_year(one_year()))
    guessed = run_prediction([model], PredictionRequest(file("Attendance 2027")))
    assert guessed.is_ready
    assert dict(guessed.choices.sources) == {"Assessments 2025.xlsx": file("Assessments 2027 Mar")}
    asking = MatchChoices(takes_likeliest_file=False)
    unsure = run_prediction([model], PredictionRequest(file("Attendance 2027"), asking))
    assert unsure.lacking_sources == ["Assessments 2025.xlsx"]
    assert run_prediction([model], PredictionRequest(file("Attendance 2026"), asking)).is_ready


def test_in_october_the_spring_columns_are_missing():
    october = MatchChoices(sources={"Assessments 2025.xlsx": file("Assessments 2027 Oct")})
    prediction_run = run_prediction([saved_model(one_year())], PredictionRequest(file("Attendance 2027"), october))
    assert [stop.name for stop in prediction_run.first.matched.stops] == ["Maths Spring"]


def test_stacked_cohorts_need_one_years_files_all_its_terms_and_few_notices():
    recipe = open_project(SCHOOL / "two-cohorts.bayesproject")
    study = study_of(recipe)
    assert len(study.steps.notices) <= 8
    assert np.all(validation_for(study, recipes.Testing("years")).rows >= 240)
    model = saved_model(recipe)
    assert run_prediction([model], PredictionRequest(file("Attendance 2027"))).is_ready
    december = MatchChoices(sources={"Assessments 2025.xlsx": file("Assessments 2027 Dec")})
    stop = run_prediction([model], PredictionRequest(file("Attendance 2027"), december)).first.matched.step_problem
    assert isinstance(stop, FewerPeriods)
    assert (stop.shortfall.summaries, stop.shortfall.present) == (("All so far",), ("Autumn 1", "Autumn 2"))
