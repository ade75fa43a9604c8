"""Make the made-up school with eight subjects, and its project: `uv run packaging/examples/every_subject.py`."""

import numpy as np
from workbooks import EXAMPLES, save_workbook, sheet_of
from year_11 import FIRST, LAST

from bayesgui.prepare.choices import ColumnChoices
from bayesgui.workflow.files.project_file import save_project
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.several_outcomes import with_outcomes

CORE = ["English", "Maths", "Science"]
OPTIONS = ["History", "Geography", "French", "Art", "Music"]
OPTIONS_TAKEN = 3
SUBJECTS = [*CORE, *OPTIONS]
PAST_PUPILS, PRESENT_PUPILS = 300, 150


def grades(levels):
    return np.clip(np.rint(levels), 1, 9).astype(int)


def year_group(count, first_id, rng):
    """By heading. Targets follow ability alone, as those from primary-school tests do; results also follow effort."""
    ability, effort = rng.normal(size=(2, count))
    columns = {
        "Pupil ID": [f"{first_id + at:05d}" for at in range(count)],
        "Name": rng.permutation([f"{first} {last}" for first in FIRST for last in LAST])[:count],
        "Tutor group": rng.choice(["11A", "11B", "11C", "11D", "11E"], count),
        "Attendance": np.clip(100 - np.exp(rng.normal(1.7 - 0.5 * effort, 0.4)), 55, 100).round(1),
    }
    preferences = rng.random((len(OPTIONS), count)).argsort(axis=0)
    takes = dict.fromkeys(CORE, np.ones(count, dtype=bool))
    takes |= dict(zip(OPTIONS, preferences < OPTIONS_TAKEN, strict=True))
    standing = {subject: 5 + 1.4 * ability + 0.5 * effort + rng.normal(0, 0.7, count) for subject in SUBJECTS}
    for stage, shortfall, spread in (("Autumn", 0.6, 0.8), ("Mock", 0.3, 0.6)):
        for subject in SUBJECTS:
            marks = grades(rng.normal(standing[subject] - shortfall, spread))
            columns[f"{subject} {stage}"] = np.where(takes[subject], marks, None)
    for subject in SUBJECTS:
        targets = grades(rng.normal(4.9 + 1.3 * ability, 0.4))
        columns[f"{subject} Target"] = np.where(takes[subject], targets, None)
    for subject in SUBJECTS:
        results = grades(rng.normal(standing[subject] + 0.2 * effort, 0.5))
        columns[f"{subject} GCSE"] = np.where(takes[subject], results, None)
    return columns


def rows_of(columns):
    cells = (np.asarray(column).tolist() for column in columns.values())
    return [list(columns), *map(list, zip(*cells, strict=True))]


if __name__ == "__main__":
    rng = np.random.default_rng(8)
    outcomes = [f"{subject} GCSE" for subject in SUBJECTS]
    past = year_group(PAST_PUPILS, 1001, rng)
    present = {name: cells for name, cells in year_group(PRESENT_PUPILS, 2001, rng).items() if name not in outcomes}
    workbook = EXAMPLES / "every-subject.xlsx"
    save_workbook(workbook, {"Last year": rows_of(past), "This year": rows_of(present)})
    recipe = with_outcomes(Recipe(sheet_of(workbook, "Last year")), ColumnChoices().predicting(*outcomes, each=True))
    save_project(recipe, workbook.with_suffix(".bayesproject"))
