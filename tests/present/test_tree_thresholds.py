import re

import numpy as np
import pandas as pd
import pytest

from bayesgui.learners.c45 import C45
from bayesgui.prepare.examples import Attribute
from bayesgui.present.tree.conditions import Between
from bayesgui.present.tree.story import Story
from tests.present.test_tree import model_of
from tests.support import examples_of


@pytest.mark.parametrize("seed", range(3))
def test_thresholds_on_averages_are_short_and_part_the_rows_as_the_tree_does(seed):
    random = np.random.default_rng(seed)
    averages = random.integers(0, 200, 300) / 9
    passed = np.sin(averages / 2) + random.normal(0, 0.2, 300) > 0
    frame = pd.DataFrame({"Average": averages, "Result": np.where(passed, "Pass", "Fail")})
    story = Story(model_of(examples_of(frame, "Result"), C45(textbook=True, prune=False)))
    assert story.tree.leaves > 2
    for leaf, (condition,) in story.rules():
        meets = np.ones(len(frame), dtype=bool)
        for sign, limit in re.findall(r"([>≤]) (\S+)", str(condition)):
            assert len(limit) <= 6
            meets &= (averages > float(limit)) == (sign == ">")
        assert meets.sum() == story.tree.weights[leaf]


def test_an_older_trees_endless_threshold_is_marked_as_going_on():
    assert str(Between(Attribute(name="Average", is_number=True), high=31 / 9)) == "Average ≤ 3.44444…"
