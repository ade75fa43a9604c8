"""Grades in bands: by themselves in a network, and at a pass grade in an outcome. The school is made up."""

import numpy as np
import pytest
from msgspec.structs import replace

from bayesgui.basics.plain_data import from_json, to_json
from bayesgui.learners.network import NetworkClassifier, NetworkFit
from bayesgui.networks.settings import NetworkSettings
from bayesgui.prepare.bands import parse_band_rule
from bayesgui.prepare.cautions import TrainingCaution, cautions
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.relationships import network_of
from bayesgui.workflow.studying.study import study_of
from tests.school_year import SCHOOL, frame_of, school_file

MATHS = ColumnChoices().predicting("Maths GCSE")
BELOW_4 = MATHS.changed(["Maths GCSE"], bands=parse_band_rule("Below 4,4,Pass"))


def studied(choices):
    return study_of(Recipe(school_file("wide past"), columns=choices))


def node_of(network, name):
    return network.nodes[network.names.index(name)]


def sheet():
    return frame_of(SCHOOL / "wide past.xlsx").astype(str)


def test_a_network_links_a_result_to_its_own_subject():
    network = network_of(studied(MATHS), NetworkSettings()).ready()
    parents = [network.names[at] for at in node_of(network, "Maths GCSE").parents]
    assert "Maths Spring" in parents
    assert "Science Target" not in parents


def test_grades_fall_into_three_runs_and_an_absence_into_none():
    learned = network_of(studied(MATHS), NetworkSettings(columns=("Maths Spring", "Maths GCSE")))
    spring = node_of(learned.ready(), "Maths Spring")
    runs = {"U to 3": list("U123"), "4 to 5": list("45"), "6 to 9": list("6789")}
    assert spring.values == tuple(runs)
    assert spring.counts.tolist() == [sheet()["Maths Spring"].isin(grades).sum() for grades in runs.values()]


def test_the_users_own_bands_stay():
    network = network_of(studied(BELOW_4), NetworkSettings(columns=("Maths Spring", "Maths GCSE"))).ready()
    assert node_of(network, "Maths GCSE").values == ("Below 4", "Pass")


def test_a_network_in_compare_has_the_same_bands_and_makes_up_real_grades():
    examples = studied(BELOW_4).training.examples
    fitted = NetworkClassifier(design=NetworkSettings(columns=("Maths Spring", "Maths GCSE"))).fit(examples)
    assert node_of(fitted.network, "Maths Spring").values == ("U to 3", "4 to 5", "6 to 9")
    reopened = from_json(to_json(fitted), NetworkFit)
    assert reopened.suits(examples.attributes)
    frame = sheet()
    is_low = frame["Maths Spring"].isin(list("U123")).to_numpy()
    failed = frame["Maths GCSE"][is_low].isin(list("XU123"))
    assert reopened.chances(examples)[is_low, 0] == pytest.approx((failed.sum() + 1) / (len(failed) + 2))
    made_up = fitted.generate(examples.attributes, examples.classes, 500, np.random.default_rng(0))
    at = [attribute.name for attribute in examples.attributes].index("Maths Spring")
    assert {examples.attributes[at].values[rank] for rank in made_up.ranks[at]} == set("U123456789")


@pytest.mark.parametrize(("answer", "failing"), [(None, "XU123"), (True, "XU123"), (False, "U123")])
def test_an_absence_in_a_band_of_grades_is_a_question(answer, failing):
    choices = replace(BELOW_4, catch_codes=answer)
    study = studied(choices)
    grades = sheet()["Maths GCSE"]
    assert study.training.examples.class_counts()[0] == grades.isin(list(failing)).sum()
    (notice,) = [one for one in cautions(study.table, study.training, choices) if one.rows]
    assert notice.kind is TrainingCaution.CODES_IN_A_BAND
    assert notice.rows == tuple(np.flatnonzero(grades == "X") + 2)
    assert notice.urgent == (answer is None)
    assert ("count as Below 4" in notice.text) == ("X" in failing)
