"""Make the made-up school workbook and the textbook projects: `uv run packaging/examples/year_11.py`."""

import numpy as np
from openpyxl import Workbook
from openpyxl.styles import Font
from workbooks import EXAMPLES

from bayesgui.learners.settings import parse_spec
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.tables.source import Reading, Source
from bayesgui.workflow.files.project_file import save_project
from bayesgui.workflow.recipe import Recipe, Testing

FIRST = "Ada Bilal Cerys Dev Elif Finn Gita Hugo Imani Jonah Kesia Luca Mei Niamh Otis Rosa Sami Tess Uma Wren".split()  # noqa: SIM905
LAST = "Ash Birch Cedar Elder Fern Hazel Holly Larch Linden Maple Oakes Pine Reed Rowan Sorrel Teasel Vine Willow Yarrow Yew Alder Briar Clover Moss Sage Thorn".split()  # noqa: E501, SIM905
HEADINGS = [
    *("Pupil ID", "Name", "Tutor group", "Gender", "Free meals", "Attendance", "Mock maths", "Mock English"),
    *("Homework", "Behaviour points", "Outcome"),
]


def pupils(count, first_id, rng):
    """Two hidden traits, ability and effort, drive every column."""
    ability, effort = rng.normal(size=(2, count))
    names = rng.permutation([f"{first} {last}" for first in FIRST for last in LAST])

    def noisy(signal, spread):
        return signal + rng.normal(0, spread, count)

    maths = noisy(56 + 13 * ability + 4 * effort, 7).clip(3, 100).round().astype(object)
    maths[rng.random(count) < 0.035] = "abs"
    columns = [
        [f"{first_id + at:05d}" for at in range(count)],
        names[:count],
        rng.choice(["11A", "11B", "11C", "11D", "11E"], count),
        rng.choice(["F", "M"], count),
        np.where(noisy(-0.25 * ability, 1) > 0.75, "Yes", "No"),
        (1 - np.exp(noisy(-2.7 - 0.5 * effort, 0.4))).clip(0.55, 1).round(3),
        maths,
        np.array(list("EDCBA"))[np.digitize(noisy(ability + 0.3 * effort, 0.6), [-1.4, -0.6, 0.4, 1.2])],
        np.array(["Rarely", "Sometimes", "Usually", "Always"])[np.digitize(noisy(effort, 0.6), [-1.1, -0.2, 0.8])],
        rng.poisson(np.exp(1 - 0.55 * effort)),
        np.where(noisy(ability + 0.8 * effort, 0.5) < -0.8, "Fail", "Pass"),
    ]
    return [list(row) for row in zip(*(np.asarray(column).tolist() for column in columns), strict=True)]


def add_sheet(book, name, title, headings, rows):
    sheet = book.create_sheet(name)
    for row in ([title], headings, *rows):
        sheet.append(row)
    for cell in (*sheet[1], *sheet[2]):
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = 16
    for (cell,) in sheet.iter_rows(min_row=3, min_col=6, max_col=6):
        cell.number_format = "0.0%"


def make_school():
    rng, book = np.random.default_rng(11), Workbook()
    book.remove(book.active)
    past = pupils(400, 101, rng)
    average = ["Average", None, None, None, None, round(np.mean([row[5] for row in past]), 3)]
    add_sheet(book, "Last year", "Year 11 results (made-up pupils)", HEADINGS, [*past, average])
    coming = [row[:-1] for row in pupils(120, 701, rng)]
    add_sheet(book, "This year", "Year 11 so far (made-up pupils)", HEADINGS[:-1], coming)
    book.save(EXAMPLES / "year-11.xlsx")


def make_textbook(file, outcome, attributes, first_model="nb:textbook,smoothing=0"):
    """Set as the books work them: no smoothing, plain gain, no pruning."""
    choices = ColumnChoices(outcomes=(outcome,), only_named=True).changed(attributes, role="attribute")
    specs = (first_model, "knn:textbook,k=3", "c45:textbook,criterion=gain,prune=no,min-rows=1")
    source = Source(str(EXAMPLES / file), Reading())
    recipe = Recipe(source, columns=choices, learners=tuple(map(parse_spec, specs)), testing=Testing("loo"))
    save_project(recipe, (EXAMPLES / file).with_suffix(".bayesproject"))


if __name__ == "__main__":
    make_school()
    make_textbook("learners.csv", "course_level", ["Age", "Student", "Investment"])
    make_textbook("buys-computer.csv", "buys_computer", ["age", "income", "student", "credit_rating"])
    make_textbook("credit-risk.csv", "Risk", ["Debt", "Income", "Married"])
    make_textbook("drug.tab", "Drug", ["Sex", "Age", "Blood_pressure"], "nb:textbook,smoothing=0,select=add")
