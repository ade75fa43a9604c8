"""A school's whole year in the window, from its raw exports, with each file arriving when it would."""

import shutil

from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.workflow.files.project_file import open_project, save_project
from bayesgui.workflow.recipe import Recipe
from tests.gui.stepping import add_step
from tests.school_year import SCHOOL, average_of_the_year, frame_of, maths_by_term, maths_project, school_file

RETRAIN = "Train on this file's columns"


def arrive(folder, *patterns):
    for pattern in patterns:
        for path in SCHOOL.glob(pattern):
            shutil.copy(path, folder)


def export(app, path):
    app.will_choose(path)
    app.click("Export…")
    return frame_of(path).set_index("UPN")


def terms_learned(app):
    names = " ".join(attribute.name for attribute in app.state.model.model.attributes)
    return [term for term in ("Autumn 1", "Autumn 2", "Spring") if term in names]


def first_list(app, folder):
    app.open(folder / "Attendance 2025.xlsx")
    for name in ("Assessments 2025.xlsx", "Results 2025.xlsx"):
        add_step(app, "Look up")
        app.will_choose(folder / name)
        app.click("Choose a file…")
        app.click("Add the step")
    add_step(app, "Add another year")
    app.click("Add the step")
    app.tab("Columns")
    app.choose("What do you want to predict?", "Maths")
    app.click("4 and above")
    app.tab("Predict")
    app.click("Predict Attendance 2027.xlsx")
    app.type("Size of the support list", "40")
    return export(app, folder / "October.xlsx")


def later_list(app, project, name):
    """From the start page of a new window."""
    app.click(project.name)
    app.tab("Predict")
    app.click("Predict Attendance 2027.xlsx")
    app.click("Changes since the last export")
    return export(app, project.with_name(name))


def test_from_raw_exports_to_results_day(new_window, tmp_path):
    project = tmp_path / "Year 11.bayesproject"
    arrive(tmp_path, "* 2025.xlsx", "* 2026.xlsx", "Attendance 2027.xlsx", "* Oct.xlsx")
    app = new_window()
    issued = first_list(app, tmp_path)
    assert app.actions <= 30
    assert terms_learned(app) == ["Autumn 1"]
    assert "on the whole year's" in app.words()
    app.click("How early can we tell?")
    stages = [line[0] for line in app.find("Table", GridView).grid.texts()[1:]]
    assert stages == ["Before any", "Autumn 1", "Autumn 2", "Spring"]
    app.click("Close")
    app.will_choose(project)
    app.menu("Save project")

    for month, terms in (("Dec", ["Autumn 1", "Autumn 2"]), ("Mar", ["Autumn 1", "Autumn 2", "Spring"])):
        arrive(tmp_path, f"* {month}.xlsx")
        app = new_window()
        earlier, issued = issued, later_list(app, project, f"{month}.xlsx")
        assert app.actions <= 6
        assert f"Also read: Assessments 2027 {month}.xlsx." in app.words()
        assert terms_learned(app) == terms
        is_listed = issued["Support list"] == "Yes"
        assert is_listed.sum() == 40
        assert ((issued["List change"] == "New") == (is_listed & (earlier["Support list"] != "Yes"))).all()

    arrive(tmp_path, "Results 2027.xlsx")
    app.click("Results day")
    app.will_choose(tmp_path / "Results 2027.xlsx")
    app.click("Choose the results…")
    failed = frame_of(SCHOOL / "Results 2027.xlsx", 4).set_index("UPN")["Maths"].isin(["X", "U", 1, 2, 3])
    missed = {line[0] for line in app.find("Review", GridView).grid.texts()[1:]}
    assert missed == set(failed.index[failed & ~is_listed])
    assert f"held {(failed & is_listed).sum()} of the {failed.sum()}" in app.words()
    app.choose("Column that says who was helped", "Pupil Premium Indicator")
    assert "does not prove that the help worked" in app.words()
    app.tab("By group")
    headings, *groups = app.find("Review", GridView).grid.texts()
    assert sum(int(group[headings.index("Missed")]) for group in groups) == len(missed)
    app.will_choose(tmp_path / "Results day.pdf")
    app.click("Save…")
    assert (tmp_path / "Results day.pdf").read_bytes().startswith(b"%PDF")
    app.click("Add this year to the project")
    assert set(app.state.study.table["School year"].values) == {"2025", "2026", "2027"}
    assert len(app.state.study.training.rows) > 700


def test_one_click_trains_for_each_drop_and_the_project_keeps_its_spring(app, tmp_path):
    arrive(tmp_path, "* 2025.xlsx", "Attendance 2027.xlsx", "* Oct.xlsx")
    recipe = maths_project(maths_by_term()).with_paths(lambda path: path.replace(str(SCHOOL), str(tmp_path)))
    save_project(recipe, tmp_path / "p.bayesproject")
    app.open(tmp_path / "p.bayesproject")
    app.click("Train and compare")
    app.tab("Predict")
    app.click("Predict Attendance 2027.xlsx")
    assert "There is nothing yet for Maths Autumn 2 and Maths Spring." in app.words()
    app.click(RETRAIN)
    assert terms_learned(app) == ["Autumn 1"]
    assert len(app.find("Ranked rows", GridView).grid) == 240
    assert app.state.recipe == open_project(tmp_path / "p.bayesproject")
    assert not app.state.is_stale

    arrive(tmp_path, "* Mar.xlsx")
    app.will_choose(tmp_path / "Attendance 2027.xlsx")
    app.click("Another spreadsheet…")
    assert "more of the year than the model was trained on" in app.words()
    app.click(RETRAIN)
    assert terms_learned(app) == ["Autumn 1", "Autumn 2", "Spring"]
    assert "whole year" not in app.words()


def test_the_stop_for_a_summary_over_fewer_terms_offers_to_train_again(app, tmp_path):
    arrive(tmp_path, "Attendance 2027.xlsx", "* Dec.xlsx")
    save_project(maths_project(average_of_the_year()), tmp_path / "p.bayesproject")
    app.open(tmp_path / "p.bayesproject")
    app.click("Train and compare")
    app.will_choose(tmp_path / "Attendance 2027.xlsx")
    app.menu("Predict a spreadsheet…")
    assert "covers only Term Autumn 1 and Autumn 2" in app.words()
    app.click(RETRAIN)
    assert len(app.find("Ranked rows", GridView).grid) == 240
    app.tab("Compare")
    assert "These models are for a data drop" in app.words()


def test_a_renamed_column_is_asked_about_and_not_taken_for_an_early_drop(app, tmp_path):
    now = frame_of(SCHOOL / "wide 2027.xlsx").rename(columns={"Maths Autumn 1": "Ma Aut"})
    now.to_csv(tmp_path / "now.csv", index=False)
    app.open(SCHOOL / "wide past.xlsx")
    app.tab("Columns")
    app.choose("What do you want to predict?", "Maths GCSE")
    app.will_choose(tmp_path / "now.csv")
    app.menu("Predict a spreadsheet…")
    app.choose("Column for Maths Autumn 1", "Ma Aut")
    assert app.state.drop.is_whole_year
    assert len(app.find("Ranked rows", GridView).grid) == 240


def test_subjects_are_reviewed_together_and_a_year_is_added_to_a_single_sheet(app, tmp_path):
    choices = ColumnChoices().predicting("Maths GCSE", "Art GCSE", each=True)
    save_project(Recipe(school_file("wide past"), columns=choices), tmp_path / "p.bayesproject")
    app.open(tmp_path / "p.bayesproject")
    app.will_choose(SCHOOL / "wide 2027.xlsx")
    app.menu("Predict a spreadsheet…")
    export(app, tmp_path / "list.xlsx")
    results = frame_of(SCHOOL / "Results 2027.xlsx", 4).rename(columns={"Art": "A&D"})
    results.assign(Intervention=["Booster", "", "None"] * 80).to_csv(tmp_path / "Results 2027.csv", index=False)
    app.tab("Results day")
    app.window.workspace.receive(tmp_path / "Results 2027.csv")
    app.settle()
    app.choose("Column for Art GCSE", "A&D")
    grid = app.find("Review", GridView)
    assert [line[0] for line in grid.grid.texts()[1:]] == ["Maths GCSE", "Art GCSE"]
    app.click_cell(grid, 0, 0)
    assert "who were helped averaged" in app.words()
    app.will_choose(tmp_path / "2027.xlsx")
    app.click("Add this year to the project")
    table = app.state.study.prepared_table()
    added = dict(zip(table["UPN"].texts[480:], table["Art GCSE"].texts[480:], strict=True))
    assert added == results.set_index("UPN")["A&D"].fillna("").map(str).to_dict()
    app.click("Train and compare")
    assert len(app.state.comparison.validation.examples) == 240


def test_an_early_list_is_not_added_as_a_whole_year(app, tmp_path):
    october = frame_of(SCHOOL / "wide 2027.xlsx").filter(regex="^(?!.*(Autumn 2|Spring))")
    october.to_csv(tmp_path / "october.csv", index=False)
    app.open(SCHOOL / "wide past.xlsx")
    app.tab("Columns")
    app.choose("What do you want to predict?", "Maths GCSE")
    app.will_choose(tmp_path / "october.csv")
    app.menu("Predict a spreadsheet…")
    export(app, tmp_path / "list.xlsx")
    app.tab("Results day")
    app.will_choose(SCHOOL / "Results 2027.xlsx")
    app.click("Choose the results…")
    app.click("Add this year to the project")
    assert "Choose the last list of the year" in app.message()
