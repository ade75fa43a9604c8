from bayesgui.prepare.steps import LookUp, Years
from tests.gui.stepping import add_step
from tests.support import CASES

SCHOOL = CASES / "school-year"


def look_up(app, name):
    add_step(app, "Look up")
    app.will_choose(SCHOOL / name)
    app.click("Choose a file…")


def start(app, name="Attendance 2025.xlsx"):
    app.open(SCHOOL / name)
    app.tab("Data")


def test_a_long_table_is_summarised_in_the_same_dialog_and_a_late_look_up_serves_every_year(app):
    start(app)
    add_step(app, "Add another year")
    app.click("Add the step")
    look_up(app, "Assessments 2025.xlsx")
    app.choose("What to do with its many rows", "Summarise them")
    app.choose("Figure", "Highest")
    app.click("Add the step")
    assert [type(step) for step in app.state.recipe.steps] == [LookUp, Years]
    assert len(app.state.study.table) == 480
    assert not app.state.study.table["Highest Working At Grade"].blank.any()


def test_the_open_table_is_spread_with_no_choice_to_make(app):
    start(app, "Assessments 2025.xlsx")
    add_step(app, "Spread")
    app.click("Add the step")
    table = app.state.study.table
    assert (len(table), len(table.names), table.names[:3]) == (240, 26, ("UPN", "Name", "English Autumn 1"))
