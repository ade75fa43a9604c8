"""One made-up school's exports, and projects built on them."""

import pandas as pd

from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.steps import Formula, LookUp, Spread, Summarise, Summary
from bayesgui.tables.source import Source
from bayesgui.workflow.recipe import Recipe
from tests.support import CASES

SCHOOL = CASES / "school-year"
TERMS = ("Autumn 1", "Autumn 2", "Spring")
SPREAD = Spread(("UPN",), ("Subject", "Term"), ("Working At Grade",))
AVERAGE = Summarise(("UPN",), (Summary("Average", "mean", "Working At Grade"),))


def school_file(name):
    return Source(str(SCHOOL / f"{name}.xlsx"))


def frame_of(path, heading_row=1):
    return pd.read_excel(path, dtype=object, header=heading_row - 1, engine="openpyxl")


def looking_up(name, columns, *steps):
    return LookUp(school_file(name), (("UPN", "UPN"),), tuple(zip(columns, columns, strict=True)), steps)


def maths_project(*steps):
    """Whether a pupil passes Maths, from the attendance sheet and whatever these steps add."""
    results = looking_up("Results 2025", ["English", "Maths", "Art"])
    outcome = Formula("Result", 'IF([Maths] >= 4, "Pass", "Fail")')
    return Recipe(school_file("Attendance 2025"), (*steps, results, outcome), ColumnChoices().predicting("Result"))


def maths_by_term():
    return looking_up("Assessments 2025", [f"Maths {term}" for term in TERMS], SPREAD)


def average_of_the_year():
    return looking_up("Assessments 2025", ["Average"], AVERAGE)
