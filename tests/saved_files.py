"""Keep files of the current format version, with the answers that they give: `uv run python -m tests.saved_files`.

Run it once for each new version. The folders of earlier versions never change.
"""

import contextlib
import io
import json
import shutil

from msgspec.structs import replace

from bayesgui.cli.main import run
from bayesgui.gui.theme import RESOURCES
from bayesgui.learners.settings import parse_spec
from bayesgui.networks.settings import NetworkSettings
from bayesgui.prepare import steps
from bayesgui.prepare.bands import parse_band_rule
from bayesgui.prepare.choices import ColumnChoices, Group, Grouping
from bayesgui.tables.source import Reading, Source
from bayesgui.workflow.files.envelope import FORMAT_VERSION
from bayesgui.workflow.files.project_file import open_project, save_project
from bayesgui.workflow.recipe import Recipe, Testing
from bayesgui.workflow.studying.years import add_year
from tests.school_year import SCHOOL, SPREAD, TERMS, looking_up
from tests.support import CASES, FILES

SAVED = FILES / "saved"
LEARNERS = ("nb", "nb:textbook", "knn", "knn:textbook", "c45", "c45:textbook", "points", "full-bayes", "network")
EXAMPLES = ("school-performance.bayesproject", "learner-value.bayesproject", "schools.xlsx", "distance-learning.xlsx")
YEARLY_FILES = ("Attendance 2025", "Attendance 2026", "Assessments 2025", "Assessments 2026")
TABLE_TO_PREDICT = {"schools": "schools.xlsx", "subjects": "Attendance 2026.xlsx"}


def bayesgui(*words):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert run(list(map(str, words))) == 0
    return printed.getvalue()


def answer(file):
    """CSV text: a model's predictions for next term, or a project's prepared table."""
    if file.suffix == ".bayesproject":
        return bayesgui("prepare", file)
    return bayesgui("predict", file, file.with_name(TABLE_TO_PREDICT.get(file.stem, "next-term.csv")))


def content(file):
    return json.loads(file.read_bytes())["content"]


def many_choices(folder):
    done = Grouping((Group("Seldom", ("Rarely", "Sometimes")), Group("Often", ("Usually", "Always"))), ordered=True)
    columns = ColumnChoices(outcomes=("Outcome",), catch=("Fail",)).changed(["Homework"], grouping=done)
    return Recipe(
        Source(str(folder / "year11.xlsx"), Reading(heading_row=2)),
        (
            steps.Filter((steps.Condition("Homework", "is not", ("Never",)),)),
            steps.Formula("Absence", "100% - [Attendance]"),
        ),
        columns.changed(["Attendance"], bands=parse_band_rule("low,85,fair,92,good")),
        tuple(map(parse_spec, ["nb:textbook,smoothing=0.5", "knn:textbook,k=7", "c45:textbook,prune=no"])),
        replace(Testing(), folds=5, seed=3),
        NetworkSettings(columns=("Attendance", "Homework", "Outcome"), required=(("Homework", "Outcome"),)),
    )


def subjects_over_two_years(folder):
    """Spring's grades in two subjects, from the autumn's."""
    columns = [f"{subject} {term}" for subject in ("Maths", "Art") for term in TERMS]
    assessments = Source(str(folder / "Assessments 2025.xlsx"))
    grades = replace(looking_up("Assessments 2025", columns, SPREAD), source=assessments)
    outcomes = ColumnChoices(outcomes=("Maths Spring", "Art Spring"), each=True)
    return add_year(Recipe(Source(str(folder / "Attendance 2025.xlsx")), (grades,), outcomes))


def main():
    folder = SAVED / f"format-{FORMAT_VERSION}"
    folder.mkdir()
    for file in (CASES / "year11.xlsx", *(RESOURCES / "examples" / name for name in EXAMPLES)):
        shutil.copy(file, folder)
    for copy in folder.glob("*.bayesproject"):
        save_project(open_project(copy), copy)
    shutil.copy(CASES / "next-term-clean.csv", folder / "next-term.csv")
    project = folder / "many-choices.bayesproject"
    save_project(many_choices(folder), project)
    for learner in LEARNERS:
        bayesgui("train", project, "--model", learner, "-o", folder / f"{learner.replace(':', '-')}.bayesmodel")
    bayesgui("train", folder / EXAMPLES[0], "--model", "c45", "-o", folder / "schools.bayesmodel")
    mark = ("--outcome", "Maths mark", "--ignore", "Outcome", "--model", "points")
    bayesgui("train", folder / "year11.xlsx", *mark, "-o", folder / "mark.bayesmodel")
    for name in YEARLY_FILES:
        shutil.copy(SCHOOL / f"{name}.xlsx", folder)
    two_years = folder / "two-years.bayesproject"
    save_project(subjects_over_two_years(folder), two_years)
    bayesgui("train", two_years, "-o", folder / "subjects.bayesmodel")
    for file in folder.glob("*.bayes*"):
        file.with_suffix(".answer.csv").write_text(answer(file), encoding="utf-8", newline="")


if __name__ == "__main__":
    main()
