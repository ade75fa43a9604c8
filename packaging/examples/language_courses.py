"""Write the example of fifteen made-up language courses: `python packaging/examples/language_courses.py`."""

import numpy as np
from workbooks import EXAMPLES

from bayesgui.basics.arrays import Floats
from bayesgui.networks.settings import NetworkSettings
from bayesgui.prepare.bands import BandRule
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.tables.build import number_column, table_of
from bayesgui.tables.kinds import typed_column
from bayesgui.tables.source import Source
from bayesgui.tables.writing.write import write_table
from bayesgui.workflow.files.project_file import save_project
from bayesgui.workflow.recipe import Recipe

LEARNERS = 1200
OVER_80 = BandRule("cuts", cuts=(80,), names=("low", "high"), equal_goes_up=False)

# Each course in time order, with the marks that a high result in an earlier course adds to it.
BUILDS_ON: dict[str, dict[str, int]] = {
    "Vocabulary 1": {},
    "Reading 1": {"Vocabulary 1": 8},
    "Listening 1": {},
    "Writing 1": {"Vocabulary 1": 7},
    "Speaking 1": {"Listening 1": 9},
    "Vocabulary 2": {"Vocabulary 1": 10},
    "Reading 2": {"Reading 1": 9},
    "Listening 2": {"Listening 1": 9},
    "Writing 2": {"Reading 1": 5, "Writing 1": 8},
    "Speaking 2": {"Speaking 1": 8, "Listening 2": 5},
    "Vocabulary 3": {"Vocabulary 2": 10},
    "Reading 3": {"Vocabulary 2": 6, "Reading 2": 8},
    "Listening 3": {"Vocabulary 2": 5, "Listening 2": 8},
    "Writing 3": {"Reading 2": 5, "Writing 2": 8},
    "Speaking 3": {"Speaking 2": 8, "Listening 3": 6},
}


def made_up_marks() -> dict[str, Floats]:
    random = np.random.default_rng(15)
    marks: dict[str, Floats] = {}
    for course, gains in BUILDS_ON.items():
        help_from_earlier = sum(gain * ((marks[earlier] > 80) - 0.5) for earlier, gain in gains.items())
        marks[course] = np.clip(np.round(random.normal(80, 8, LEARNERS) + help_from_earlier), 30, 100)
    return marks


def main() -> None:
    sheet = EXAMPLES / "language-courses.csv"
    ids = typed_column("Learner ID", [f"Made-up {number:04}" for number in range(1, LEARNERS + 1)], "text")
    write_table(table_of(sheet.name, [ids, *(number_column(*course) for course in made_up_marks().items())]), sheet)
    recipe = Recipe(
        Source(str(sheet)),
        columns=ColumnChoices(outcomes=("Speaking 3",)).changed(["Speaking 3"], bands=OVER_80),
        network=NetworkSettings(columns=tuple(BUILDS_ON), bands=tuple((course, OVER_80) for course in BUILDS_ON)),
    )
    save_project(recipe, sheet.with_suffix(".bayesproject"))


if __name__ == "__main__":
    main()
