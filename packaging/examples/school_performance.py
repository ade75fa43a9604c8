"""Write the example of 104 made-up schools: `python packaging/examples/school_performance.py`."""

from pathlib import Path

import numpy as np
from workbooks import EXAMPLES, save_workbook, sheet_of

from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.steps import Condition, Formula, Indicator, LookUp, Scorecard, Summarise, Summary
from bayesgui.workflow.files.project_file import save_project
from bayesgui.workflow.recipe import Recipe, Testing

SEED = 36  # With it no two schools tie at a quartile, so every indicator splits 26, 52, 26.
SUBJECTS = ("English", "Maths", "Science", "History", "Languages")
# Each indicator's formula, and whether high is good.
INDICATORS = {
    "Students per class": ("[Students] / [Classes]", False),
    "Students per teacher": ("[Students] / [Teachers]", False),
    "Staying on %": ("100 * [Stayers] / [Students]", True),
    "Passes %": ("100 * [Total passes] / [Total entries]", True),
    "Top grades %": ("100 * [Total top grades] / [Total entries]", True),
    "Trained teachers %": ("100 * [Trained teachers] / [Teachers]", True),
}


def share(random, strength, usual):
    """Each indicator follows the school's strength, loosely."""
    return 1 / (1 + np.exp(-usual - 0.45 * strength - random.normal(0, 0.35)))


def made_up_records(first, count, random):
    sheets = {
        "Schools": [["School ID", "School name", "Classes"]],
        "Students": [["School ID", "Year group", "Stayed on"]],
        "Staff": [["School ID", "Post", "Trained"]],
        "Exams": [["School ID", "Subject", "Entries", "Passes", "Top grades"]],
    }
    for number in range(first, first + count):
        school, strength, size = f"S{number:03}", random.normal(), int(random.integers(70, 150))
        classes = round(size / random.normal(22 - 2.5 * strength, 2.5))
        teachers = round(size / max(4, random.normal(10 - 1.2 * strength, 1.2)))
        staying, trained, passing = (share(random, strength, usual) for usual in (1.6, 0.6, 0.9))
        posts = ["Teacher"] * teachers + ["Support"] * int(random.integers(2, 6))
        sheets["Schools"].append([school, f"Made-up School {number}", classes])
        sheets["Students"] += [[school, 10 + at % 2, yes_or_no(random, staying)] for at in range(size)]
        sheets["Staff"] += [[school, post, yes_or_no(random, trained)] for post in posts]
        for subject in SUBJECTS:
            entries = int(random.binomial(size // 2, 0.85))
            passes = int(random.binomial(entries, passing))
            top = int(random.binomial(passes, share(random, strength / 2, -1.2)))
            sheets["Exams"].append([school, subject, entries, passes, top])
    return sheets


def yes_or_no(random, chance):
    return "Yes" if random.random() < chance else "No"


def per_school(workbook: Path, sheet: str, *summaries: Summary) -> LookUp:
    columns = tuple((summary.name, summary.name) for summary in summaries)
    keys = (("School ID", "School ID"),)
    return LookUp(sheet_of(workbook, sheet), keys, columns, (Summarise(("School ID",), summaries),))


def recipe_for(workbook: Path) -> Recipe:
    teacher, trained = Condition("Post", "is", ("Teacher",)), Condition("Trained", "is", ("Yes",))
    stayed = Condition("Stayed on", "is", ("Yes",))
    totals = (Summary(f"Total {name.lower()}", "sum", name) for name in ("Entries", "Passes", "Top grades"))
    staff = Summary("Teachers", "count", where=(teacher,)), Summary("Trained teachers", "count", "", (teacher, trained))
    steps = (
        per_school(workbook, "Students", Summary("Students", "count"), Summary("Stayers", "count", where=(stayed,))),
        per_school(workbook, "Staff", *staff),
        per_school(workbook, "Exams", *totals),
        *(Formula(name, text) for name, (text, _) in INDICATORS.items()),
        Scorecard(tuple(Indicator(name, high_is_good) for name, (_, high_is_good) in INDICATORS.items())),
    )
    choices = ColumnChoices(outcomes=("Rating",), catch=("Good",), only_named=True).changed(
        INDICATORS, role="attribute"
    )
    return Recipe(sheet_of(workbook, "Schools"), steps, choices, testing=Testing("first", first_rows=80))


if __name__ == "__main__":
    random = np.random.default_rng(SEED)
    save_workbook(EXAMPLES / "schools.xlsx", made_up_records(1, 104, random))
    save_workbook(EXAMPLES / "schools-next-year.xlsx", made_up_records(201, 24, random))
    save_project(recipe_for(EXAMPLES / "schools.xlsx"), EXAMPLES / "school-performance.bayesproject")
