import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score

from bayesgui.basics.arrays import BLANK
from bayesgui.basics.problem import Problem
from bayesgui.networks.inference import chances_given
from bayesgui.networks.information import conditional_information
from bayesgui.networks.learn import learn_network
from bayesgui.networks.settings import NetworkSettings
from bayesgui.networks.variables import Variable, variable_from
from bayesgui.prepare.bands import BandRule
from bayesgui.prepare.choices import ColumnChoice
from bayesgui.tables.build import number_column
from tests.support import TEXTBOOK

FRAME = pd.read_csv(TEXTBOOK / "courses.csv")
COURSES = [Variable(name, ("high", "low"), (marks == "low").to_numpy(int)) for name, marks in FRAME.items()]
PUBLISHED_LINKS = (("Cvp", "Crp"), ("Cvi", "Cra"), ("Cri", "Cra"))


def links(columns=COURSES, **settings):
    network = learn_network(columns, NetworkSettings(**settings))
    return {(network.names[parent], network.names[child]) for parent, child in network.links}


def test_the_published_course_tables():
    network = learn_network(COURSES, NetworkSettings(method="none", required=PUBLISHED_LINKS, smoothing=0))
    cvp, crp, _, _, cra = network.nodes
    assert cvp.table[0] == pytest.approx(0.596, abs=5e-4)
    assert crp.table[:, 0] == pytest.approx([0.431, 0.336], abs=5e-4)
    assert cra.table[..., 0].ravel() == pytest.approx([0.747, 0.387, 0.488, 0.188], abs=5e-4)
    assert cra.counts[0, 1].tolist() == [36, 57]
    assert chances_given(network, network.evidence([("Crp", "high")]))[0][0] == pytest.approx(72 / 110)


def test_conditional_information_agrees_with_scikit_learn():
    bits = conditional_information(COURSES).bits
    groups = FRAME.groupby(["Cvp", "Crp", "Cri"])
    expected = sum(len(rows) * mutual_info_score(rows.Cvi, rows.Cra) for _, rows in groups) / len(FRAME) / np.log(2)
    assert bits[2, 4] == bits[4, 2] == pytest.approx(expected)
    assert links(method="information", threshold=0.045) == {("Cvi", "Cra"), ("Cri", "Cra")}


@pytest.mark.parametrize("method", ["score", "information"])
def test_required_and_forbidden_links_overrule_the_rows(method):
    found = links(method=method, threshold=0.045, required=(("cvp", "CRP"),), forbidden=(("Cra", "Cri"),))
    assert found == {("Cvp", "Crp"), ("Cvi", "Cra")}


def test_the_cap_limits_found_parents_but_not_required_ones():
    assert len(links(most_parents=1)) == 1
    assert links(most_parents=1, required=PUBLISHED_LINKS) == set(PUBLISHED_LINKS)


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"required": (("Cra", "Cvi"),)}, "points back in time"),
        ({"required": (("Cra", "Cra"),)}, "leads back to where it starts"),
        ({"required": (("Cvi", "Art"),)}, "not in the network: 'Art'"),
        ({"required": (("Cvi", "Cra"),), "forbidden": (("Cvi", "Cra"),)}, "both required and forbidden"),
    ],
)
def test_links_that_cannot_be(settings, complaint):
    with pytest.raises(Problem, match=complaint):
        links(**settings)


def test_blanks_neither_hide_links_nor_make_them():
    random = np.random.default_rng(0)
    marks = random.integers(2, size=(8, 4000))
    marks[7] = np.where(random.random(4000) < 0.2, marks[7], marks[0] & marks[1])
    marks[random.random(marks.shape) < 0.4] = BLANK
    assert links([Variable(str(at), ("a", "b"), own) for at, own in enumerate(marks)]) == {("0", "7"), ("1", "7")}


def test_numbers_are_banded():
    marks = number_column("Mark", np.array([10, 50, 80, 81, 90, 95, np.nan]))
    rule = BandRule("cuts", cuts=(80,), names=("low", "high"), equal_goes_up=False)
    over_80 = variable_from(marks, ColumnChoice("Mark", bands=rule))
    assert (over_80.values, over_80.codes.tolist()) == (("low", "high"), [0, 0, 0, 1, 1, 1, BLANK])
    assert variable_from(marks, ColumnChoice("")).codes.tolist() == [0, 0, 1, 1, 2, 2, BLANK]
    assert variable_from(number_column("Resits", np.array([0.0, 0, 0, 0, 1, 3])), ColumnChoice("")).values == (
        "0",
        "1",
        "3",
    )
