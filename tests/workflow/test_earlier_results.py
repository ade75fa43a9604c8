"""Which of a sitting's results may be judged against each other. The pupils are made up."""

import pytest

from bayesgui.prepare.choices import ColumnChoices
from bayesgui.present.compare.earlier import earlier_chart, judgement
from bayesgui.workflow.comparing.compare import compare
from bayesgui.workflow.comparing.earlier import MOST_TRAININGS, Sitting, Unlike
from bayesgui.workflow.drops.data_drop import WHOLE_YEAR
from bayesgui.workflow.studying.study import study_of
from tests.comparisons import pupils, recipe_of, saved


def after(*recipes):
    sitting = Sitting()
    for recipe in recipes:
        sitting.keep(recipe, WHOLE_YEAR, [compare(study_of(recipe), recipe.learners, recipe.testing)])
    return sitting.results_for("Outcome")


@pytest.mark.parametrize(
    ("rows", "choices", "unlike"),
    [
        (120, {"columns": ColumnChoices().changed(["Mark"], role="ignored")}, None),
        (120, {"specs": ["points"], "test": {"percent": 50}}, None),
        (120, {"columns": ColumnChoices().predicting("Mark")}, Unlike.OUTCOME),
        (120, {"columns": ColumnChoices(catch=("Pass",))}, Unlike.OUTCOME),
        (100, {}, Unlike.ROWS),
        (120, {"test": {"seed": 2}}, Unlike.TEST),
        (120, {"test": {"method": "split"}}, Unlike.TEST),
        (120, {"test": {"method": "training"}}, Unlike.FLATTERING),
    ],
)
def test_only_like_is_judged_against_like(tmp_path, rows, choices, unlike):
    first = recipe_of(saved(pupils(120), tmp_path / "a.csv"))
    second = recipe_of(saved(pupils(120).head(rows), tmp_path / "b.csv"), **choices)
    latest, earlier = results = after(first, second)
    assert latest.unlike(earlier) is unlike
    assert ("cannot be compared" in judgement(latest, earlier)) == (unlike is not None)
    assert (earlier_chart(results) is None) == (unlike is not None)


def test_a_repeat_keeps_its_number_and_the_oldest_are_forgotten(tmp_path):
    path = saved(pupils(40), tmp_path / "t.csv")
    recipes = [recipe_of(path, test={"seed": seed}) for seed in range(MOST_TRAININGS + 1)]
    numbers = [result.number for result in after(*recipes, recipes[4])]
    assert numbers == [5, 11, 10, 9, 8, 7, 6, 4, 3, 2]
