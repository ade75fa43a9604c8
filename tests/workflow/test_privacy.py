"""Small counts stay out of reports."""

import numpy as np
import pytest

from bayesgui.learners.c45 import C45
from bayesgui.learners.naive_bayes import NaiveBayes
from bayesgui.present.blocks import Code, Grid
from bayesgui.present.report.small_counts import workings_to_publish
from bayesgui.workflow.files.project_file import recipe_for
from bayesgui.workflow.model import fit_model
from bayesgui.workflow.privacy import lines_to_hide
from bayesgui.workflow.studying.study import study_of

FAILED_AND_PASSED = {"Ash": (2, 38), "Birch": (20, 10), "Cedar": (45, 15)}


@pytest.fixture
def study(tmp_path):
    lines = ["Tutor,Result"]
    for tutor, (failed, passed) in FAILED_AND_PASSED.items():
        lines += [f"{tutor},Fail"] * failed + [f"{tutor},Pass"] * passed
    (tmp_path / "t.csv").write_text("\n".join(lines))
    return study_of(recipe_for(tmp_path / "t.csv"))


def tutors_failures(model):
    (grid,) = (one for one in workings_to_publish(model) if isinstance(one, Grid) and one.title == "Tutor")
    return {line[0]: line[1] for line in grid.texts()[1:]}


def test_no_small_count_is_shown_or_left_over():
    rng = np.random.default_rng(0)
    for _ in range(300):
        counts = rng.integers(0, 25, (rng.integers(2, 7), rng.integers(2, 4))).astype(float)
        hidden = lines_to_hide(counts)
        shown = counts[~hidden]
        assert not ((shown > 0) & (shown < 5)).any()
        left_over = counts[hidden].sum(axis=0)
        assert ((left_over == 0) | (left_over >= np.minimum(5, counts.sum(axis=0)))).all()


def test_a_probability_table_hides_a_small_count_and_one_other_line(study):
    assert tutors_failures(fit_model(study, NaiveBayes())) == {"Ash": "", "Birch": "", "Cedar": "45"}


def test_a_textbook_model_shows_every_count(study):
    assert tutors_failures(fit_model(study, NaiveBayes(textbook=True))) == {"Ash": "2", "Birch": "20", "Cedar": "45"}


def test_a_tree_does_not_count_a_leaf_s_few_exceptions(study):
    (outline,) = (one.text for one in workings_to_publish(fit_model(study, C45())) if isinstance(one, Code))
    assert "(40 rows)" in outline and "38" not in outline
