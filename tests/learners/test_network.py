from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from bayesgui.basics.plain_data import from_json, to_json
from bayesgui.basics.problem import Problem
from bayesgui.learners.network import NetworkClassifier, NetworkFit
from bayesgui.networks.settings import NetworkSettings
from bayesgui.prepare.bands import BandRule
from tests.support import TEXTBOOK, examples_of

COURSES = pd.read_csv(TEXTBOOK / "courses.csv")
DESIGN = NetworkSettings(
    columns=tuple(COURSES), method="none", smoothing=0, required=(("Cvp", "Crp"), ("Cvi", "Cra"), ("Cri", "Cra"))
)


def named(frame, outcome):
    return replace(examples_of(frame, outcome), outcome_name=outcome)


def marks(rows=600):
    random = np.random.default_rng(0)
    passed = random.random(rows) < 0.5
    mark = np.round(random.normal(60 + 25 * passed, 10))
    return pd.DataFrame(
        {"Mark": mark, "Copy": mark, "Noise": random.random(rows), "Result": np.where(passed, "P", "F")}
    )


def test_a_design_gives_the_published_chances_and_reads_only_linked_columns():
    examples = named(COURSES, "Cra")
    fitted = NetworkClassifier(design=DESIGN).fit(examples)
    rows = np.flatnonzero((COURSES.Cvi == "high") & (COURSES.Cri == "low"))
    assert fitted.chances(examples)[rows, 0] == pytest.approx(36 / 93)
    assert (fitted.importance() > 0).tolist() == [False, False, True, True]
    assert fitted.summary(examples.attributes) == "3 links; the outcome is linked to Cvi and Cri"


def test_the_outcome_keeps_its_place_in_the_time_order():
    examples = named(COURSES, "Cvp")
    chances = NetworkClassifier(design=DESIGN).fit(examples).chances(examples)
    assert chances[COURSES.Crp == "high", 0] == pytest.approx(72 / 110)


def test_a_push_is_what_a_blank_would_take_from_the_log_odds():
    examples = named(COURSES, "Cra")
    fitted = NetworkClassifier(textbook=True).fit(examples)
    contributions = fitted.contributions(examples, np.tile([True, False], (len(examples), 1)))
    for at in range(4):
        ranks = examples.ranks.copy()
        ranks[at] = -1
        logs = np.log(fitted.chances(examples) / fitted.chances(replace(examples, ranks=ranks)))
        assert contributions[:, at] == pytest.approx(logs[:, 0] - logs[:, 1], abs=1e-6)


def test_a_copied_column_is_linked_and_does_not_count_twice():
    twice, once = named(marks(), "Result"), named(marks().drop(columns="Copy"), "Result")
    fitted = NetworkClassifier(smoothing=0).fit(twice)
    assert fitted.summary(twice.attributes) == "1 link between attributes; Mark counts most"
    assert fitted.chances(twice) == pytest.approx(NetworkClassifier(smoothing=0).fit(once).chances(once))


def test_rows_that_every_class_rules_out_get_the_priors():
    examples = named(pd.DataFrame({"A": list("aaab"), "B": list("cccd"), "Result": list("PPPF")}), "Result")
    fitted = NetworkClassifier(smoothing=0).fit(examples)
    unseen = replace(examples, ranks=np.array([[0, 0, 1, 1], [0, 1, 0, 1]]))
    assert fitted.undecided(unseen).tolist() == [False, True, True, False]
    assert fitted.chances(unseen)[:, 1] == pytest.approx([1, 0.75, 0.75, 0])


def test_a_saved_fit_keeps_the_designs_bands_and_makes_up_numbers():
    rule = BandRule("cuts", cuts=(80,), names=("low", "high"), equal_goes_up=False)
    examples = named(marks(), "Result")
    design = NetworkSettings(columns=("mark",), bands=(("MARK", rule),))
    fitted = from_json(to_json(NetworkClassifier(design=design).fit(examples)), NetworkFit)
    made = fitted.generate(examples.attributes, examples.classes, 20_000, np.random.default_rng(0))
    assert fitted.network.nodes[0].values == ("low", "high")
    assert (made.numbers(0) > 80).mean() == pytest.approx((marks().Mark > 80).mean(), abs=0.01)
    assert (made.numbers(0) % 1 == 0).all()


def test_a_design_with_no_attribute_is_refused():
    with pytest.raises(Problem, match="None of the network's columns"):
        NetworkClassifier(design=DESIGN).fit(named(marks(), "Result"))
