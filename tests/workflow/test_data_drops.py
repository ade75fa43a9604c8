import pytest

from bayesgui.basics.problem import Problem
from bayesgui.learners.naive_bayes import NaiveBayes
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.steps import Condition, Formula, Summarise, Summary
from bayesgui.present.predict.drops import about_undated_columns, earliness_grid, earliness_sentence
from bayesgui.tables.source import Source
from bayesgui.workflow.comparing.compare import compare
from bayesgui.workflow.drops.data_drop import studies_at
from bayesgui.workflow.drops.earliness import earliness_of, stages_of
from bayesgui.workflow.drops.finding import drop_in
from bayesgui.workflow.predicting.match_choices import MatchChoices
from bayesgui.workflow.predicting.run import PredictionRequest, run_prediction
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import study_of
from tests.school_year import SCHOOL, TERMS, average_of_the_year, frame_of, maths_by_term, maths_project, school_file
from tests.support import CASES

THIS_YEAR = school_file("Attendance 2027")


def given(month):
    return MatchChoices(sources={"Assessments 2025.xlsx": school_file(f"Assessments 2027 {month}")})


def study_for(recipe, source, choices):
    whole_year = study_of(recipe)
    drop = drop_in(source, choices, recipe, whole_year)
    return drop, studies_at(drop, recipe, [whole_year])[0]


def predicts(study, source, choices):
    trained = compare(study, [NaiveBayes()], Recipe(source).testing).best.trained
    return run_prediction([trained], PredictionRequest(source, choices)).is_ready


@pytest.mark.parametrize(
    ("month", "not_yet"),
    [("Oct", ("Maths Autumn 2", "Maths Spring", "Progress")), ("Dec", ("Maths Spring", "Progress")), ("Mar", ())],
)
def test_a_drop_lacks_later_terms_and_all_that_is_calculated_from_them(month, not_yet):
    recipe = maths_project(maths_by_term(), Formula("Progress", "[Maths Spring] - [Maths Autumn 1]"))
    drop, study = study_for(recipe, THIS_YEAR, given(month))
    assert drop.not_yet == not_yet
    assert study.inputs.choices.columns == ()
    assert predicts(study, THIS_YEAR, given(month))


def test_a_summary_is_learned_again_from_the_terms_that_there_are():
    _, study = study_for(maths_project(average_of_the_year()), THIS_YEAR, given("Oct"))
    log = frame_of(SCHOOL / "Assessments 2025.xlsx", 4)
    grades = log[log["Term"] == "Autumn 1"].set_index("UPN")["Working At Grade"].replace({"U": 0})
    means = grades[grades != "Abs"].astype(float).groupby("UPN").mean()
    assert study.table["Average"].numbers == pytest.approx(means[study.table["UPN"].texts].to_numpy())
    assert predicts(study, THIS_YEAR, given("Oct"))


def summarised_log(attribute):
    figures = (attribute, Summary("Average", "mean", "Working At Grade"))
    steps = (Summarise(("UPN",), figures),)
    return Recipe(school_file("Assessments 2025"), steps, ColumnChoices().predicting("Average"))


def test_an_outcome_is_never_cut_down_with_the_summaries():
    october = school_file("Assessments 2027 Oct")
    recipe = summarised_log(Summary("Effort", "mean", "ATL"))
    _, study = study_for(recipe, october, MatchChoices())
    assert list(study.table["Average"].texts) == list(study_of(recipe).table["Average"].texts)
    assert list(study.table["Effort"].texts) != list(study_of(recipe).table["Effort"].texts)
    assert predicts(study, october, MatchChoices())
    assert len(earliness_of(recipe, study_of(recipe), NaiveBayes()).scores) == len(TERMS)
    with_a_share = summarised_log(Summary("Keen", "share", where=(Condition("ATL", "is", ("1",)),)))
    with pytest.raises(Problem, match="Average is summarised in the same step"):
        study_for(with_a_share, october, MatchChoices())


def test_a_gradebook_may_leave_its_later_columns_out_or_empty(tmp_path):
    frame = frame_of(SCHOOL / "wide 2027.xlsx")
    later = [name for name in frame if "Spring" in name]
    frame.drop(columns=later[:4]).assign(**dict.fromkeys(later[4:], "")).to_csv(tmp_path / "now.csv", index=False)
    recipe = Recipe(school_file("wide past"), columns=ColumnChoices().predicting("Maths GCSE"))
    drop, _ = study_for(recipe, Source(str(tmp_path / "now.csv")), MatchChoices())
    assert list(drop.not_yet) == later


def test_a_file_with_none_of_the_columns_is_no_drop():
    recipe = Recipe(Source(str(CASES / "year11.xlsx")))
    with pytest.raises(Problem, match="none of the columns"):
        study_for(recipe, school_file("Results 2027"), MatchChoices())


@pytest.mark.parametrize("step", [maths_by_term(), average_of_the_year()])
def test_each_stage_of_the_chart_is_the_model_that_its_drop_would_get(step):
    recipe = maths_project(step)
    earliness = earliness_of(recipe, study_of(recipe), NaiveBayes())
    assert [line[0] for line in earliness_grid(earliness).texts()[1:]] == ["Before any", *TERMS]
    for score, month in zip(earliness.scores[1:], ("Oct", "Dec", "Mar"), strict=True):
        _, study = study_for(recipe, THIS_YEAR, given(month))
        assert score.scored.loss == compare(study, [NaiveBayes()], recipe.testing).best.scored.loss
    assert earliness.scores[0].scored.loss > earliness.scores[-1].scored.loss
    assert "Autumn" in earliness_sentence(earliness) or "Spring" in earliness_sentence(earliness)
    assert "% Attendance" in about_undated_columns(earliness)


def test_numbered_drops_go_in_order_and_a_table_without_any_says_so(tmp_path):
    frame = frame_of(SCHOOL / "wide past.xlsx")
    names = {"Maths Spring": "Test 10", "Maths Autumn 1": "Test 1", "Maths Autumn 2": "Test 2", "Maths GCSE": "Grade"}
    frame[list(names)].rename(columns=names).to_csv(tmp_path / "tests.csv", index=False)
    stages = stages_of(study_of(Recipe(Source(str(tmp_path / "tests.csv")))))
    assert [stage.name for stage in stages] == ["", "Test 1", "Test 2", "Test 10"]
    with pytest.raises(Problem, match="No data drops"):
        earliness_of(maths_project(), study_of(maths_project()), NaiveBayes())
