import math

import msgspec
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bayesgui.basics.plain_data import from_json, to_json
from bayesgui.basics.progress import Cancelled, watched
from bayesgui.learners.c45 import C45, Tree
from bayesgui.learners.c45.bins import BinnedExamples
from bayesgui.learners.c45.fractional_rows import FractionalRows
from bayesgui.learners.c45.grow import grow
from bayesgui.learners.c45.prune import Pruner, collapse, estimated_errors
from bayesgui.prepare.bands import Bands
from bayesgui.stats.scores import likeliest, squared_errors
from tests.support import TEXTBOOK, examples_of, shared
from tests.trees import SETTINGS, changed, made_up_rows

PLAIN = C45(textbook=True)


@pytest.fixture
def computers():
    frame = pd.read_csv(TEXTBOOK / "buys-computer.csv")
    return examples_of(frame, frame.columns[-1])


def test_the_root_has_the_published_gains(computers):
    tree = PLAIN.fit(computers)
    found = tree.candidates(computers, tree.arrivals(computers, 0))
    assert found.gain[0] == pytest.approx([0.246, 0.029, 0.151, 0.048], abs=0.001)
    assert found.gain_ratio[0, 1] == pytest.approx(0.019, abs=0.001)
    assert (tree.leaves, tree.nodes) == (5, 8)
    assert tree.summary(computers.attributes) == f"5 leaves; first asks about {computers.attributes[0].name}"
    assert tree.importance().sum() == pytest.approx(0.940, abs=0.001)
    assert tree.importance()[1] == 0


def test_error_estimates_are_quinlans():
    estimates = estimated_errors(np.array([6.0, 9, 1, 2]), np.array([0, 0, 0, 1.6]), 0.25)
    assert estimates == pytest.approx([6 * 0.206, 9 * 0.143, 0.75, 2], abs=0.003)


def test_plain_gain_prefers_many_branches_and_the_ratio_does_not():
    frame = pd.DataFrame({"many": list("abcdefgh") * 6, "two": list("xxxxyyyy") * 6, "none": list("p" * 24 + "q" * 24)})
    examples = examples_of(frame.assign(y=frame.two), "y")
    assert PLAIN.fit(examples).shape.attribute[0] == 1
    assert C45(textbook=True, criterion="gain").fit(examples).shape.attribute[0] == 0


def test_a_blank_goes_down_every_branch():
    examples = examples_of(pd.DataFrame({"x": [1] * 6 + [2] * 2 + [None], "y": list("aaaaaabba")}), "y")
    tree = PLAIN.fit(examples)
    assert tree.shape.counts[1:] == pytest.approx(np.array([[6.75, 0], [0.25, 2]]))
    assert tree.chances(examples)[-1] == pytest.approx([7 / 9, 2 / 9])
    assert not tree.contributions(examples, np.tile([True, False], (9, 1)))[-1].any()


def test_a_threshold_is_a_value_of_the_training_rows():
    everything = examples_of(pd.DataFrame({"x": [1, 1, 2, 2, 4, 9, 9, 10, 10], "y": list("aaaaabbbb")}), "y")
    assert PLAIN.fit(everything.take(np.arange(9) != 4)).shape.threshold[0] == 2


def test_bands_are_branches_in_the_textbook_and_cut_in_order_otherwise():
    marks = examples_of(pd.DataFrame({"x": np.arange(90.0), "y": ["low"] * 30 + ["high"] * 60}), "y")
    examples = changed(marks, 0, bands=Bands((30, 60), ("c", "b", "a")))
    assert PLAIN.fit(examples).shape.child_count[0] == 3
    assert C45().fit(examples).shape.threshold.tolist()[0] == 0


def test_automatic_groups_categories_and_takes_an_absent_one_for_a_blank():
    frame = pd.DataFrame({"x": [*"abcd" * 20, "e", None], "y": list("pq" * 41)})
    examples = examples_of(frame, "y")
    tree = C45().fit(examples.take(np.arange(80)))
    assert tree.shape.sides.tolist() == [1, 0, 1, 0, -1]
    assert tree.chances(examples)[-2:] == pytest.approx(0.5)


def test_automatic_parts_tiny_numbers():
    examples = examples_of(pd.DataFrame({"x": np.arange(40) * 1e-9, "y": np.arange(40) > 19}), "y")
    assert (likeliest(C45().fit(examples).chances(examples)) == examples.outcome).all()


def test_automatic_keeps_a_pupil_on_one_side_of_its_own_tests():
    random = np.random.default_rng(0)
    noise = pd.DataFrame(random.integers(0, 99, (200, 6))).rename(columns=str).assign(y=np.arange(200) % 2)
    stacked = examples_of(pd.concat([noise] * 4), "y")
    kept_together = type(stacked)(**vars(stacked) | {"groups": np.tile(np.arange(200), 4)})
    assert C45().fit(kept_together).leaves * 4 < C45().fit(stacked).leaves


def test_automatic_is_unsure_about_noise():
    random = np.random.default_rng(1)
    noise = examples_of(pd.DataFrame(random.normal(size=(900, 30))).rename(columns=str).assign(y=[0, 1] * 450), "y")
    test = noise.take(np.arange(300, 900))
    assert squared_errors(C45().fit(noise.take(np.arange(300))).chances(test), test.outcome).mean() < 0.52


@pytest.mark.parametrize(("task", "j48_brier"), [("mat-five-levels", 0.5018), ("xapi", 0.447)])
def test_automatic_gives_better_chances_than_j48(task, j48_brier):
    frame = pd.read_csv(shared(f"reference/tasks/{task}.csv"))
    folds, examples = frame.pop("fold").to_numpy(), examples_of(frame, "outcome")
    tests = [(C45().fit(examples.take(folds != at)), examples.take(folds == at)) for at in range(10)]
    errors = np.concatenate([squared_errors(tree.chances(test), test.outcome) for tree, test in tests])
    assert errors.mean() < 0.85 * j48_brier


@pytest.mark.parametrize("textbook", [True, False])
def test_settings_are_obeyed(textbook):
    examples = made_up_rows(0, 600, blanks=0)
    usual = C45(textbook=textbook)
    assert replace(usual, prune=False).fit(examples).leaves > usual.fit(examples).leaves
    assert replace(usual, confidence=0.001).fit(examples).leaves < replace(usual, confidence=0.5).fit(examples).leaves
    assert len(replace(usual, max_depth=2, prune=False).fit(examples).shape.depths(np.array([0]))) == 3
    assert replace(usual, min_rows=40, two_way=True).fit(examples).weights.min() >= 40
    assert replace(usual, smoothing=3.0).fit(examples).smoothing == 3


@given(st.integers(0, 999), st.integers(1, 150), st.sampled_from([0, 0.1, 0.5, 1]), st.sampled_from(SETTINGS))
def test_any_tree_adds_up_and_survives_saving(seed, rows, blanks, learner):
    examples = made_up_rows(seed, rows, blanks)
    tree = learner.fit(examples)
    chances, asking = tree.chances(examples), np.flatnonzero(tree.shape.child_count)
    assert chances.min() >= 0
    assert chances.sum(axis=1) == pytest.approx(1)
    assert tree.shape.sum_of_children(tree.shape.counts, asking) == pytest.approx(tree.shape.counts[asking], abs=1e-4)
    assert tree.visits(examples).counts(BinnedExamples(examples), tree.nodes) == pytest.approx(
        tree.shape.counts, abs=1e-4
    )
    assert np.array_equal(from_json(to_json(tree), Tree).chances(examples), chances)


@given(st.integers(0, 999), st.sampled_from(SETTINGS))
def test_pushes_add_up_to_the_chance(seed, learner):
    examples = made_up_rows(seed, 120, blanks=0)
    tree = learner.fit(examples)
    contributions = tree.contributions(examples, np.tile(np.arange(len(examples.classes)) == 0, (120, 1)))
    assert tree.node_chances[0, 0] + contributions.sum(axis=1) == pytest.approx(tree.chances(examples)[:, 0], abs=1e-9)
    assert not contributions[:, tree.importance() == 0].any()


@given(st.integers(0, 999), st.sampled_from([0.03, 0.3]))
def test_sparing_hopeless_nodes_and_row_order_change_nothing(seed, blanks):
    examples = made_up_rows(seed, 200, blanks)
    tree = PLAIN.fit(examples.take(np.random.default_rng(seed).permutation(200)))
    binned, rows = BinnedExamples(examples), FractionalRows.whole(np.arange(200))
    nodes = grow(binned, rows, tree.rules, lambda counts: np.ones(len(counts), dtype=bool))
    collapse(nodes)
    Pruner(nodes, binned, 0.25, raising=True).prune(np.array([0]), rows)
    assert np.array_equal(nodes.tree_under(0).attribute, tree.shape.attribute)
    assert nodes.tree_under(0).counts == pytest.approx(tree.shape.counts)


@pytest.mark.parametrize("learner", SETTINGS)
def test_taking_the_nodes_in_small_batches_changes_nothing(learner, monkeypatch):
    examples = made_up_rows(1, 600, blanks=0.3)
    whole = learner.fit(examples)
    expected = whole.chances(examples)
    monkeypatch.setattr("bayesgui.learners.c45.fractional_rows._MOST_AT_ONCE", 60)
    batched = learner.fit(examples)
    assert np.array_equal(batched.shape.attribute, whole.shape.attribute)
    assert batched.chances(examples) == pytest.approx(expected)


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 2)), min_size=4, max_size=40))
def test_a_cut_gains_what_trying_every_cut_gains(pairs):
    def bits(outcomes):
        return -sum(math.log2(outcomes.count(outcome) / len(outcomes)) for outcome in outcomes)

    examples = examples_of(pd.DataFrame(pairs, columns=["x", "y"]), "y")
    least = max(2, 0.1 * len(pairs) / len(examples.classes))
    cuts = [([y for x, y in pairs if x <= cut], [y for x, y in pairs if x > cut]) for cut in {x for x, _ in pairs}]
    remaining = [bits(low) + bits(high) for low, high in cuts if min(len(low), len(high)) >= least]
    saved = bits([y for _, y in pairs]) - min(remaining) - math.log2(len(remaining)) if remaining else 0
    tree = PLAIN.fit(examples)
    gain = tree.candidates(examples, tree.arrivals(examples, 0)).gain[0, 0]
    assert np.nan_to_num(gain) == pytest.approx(max(0, saved / len(pairs)), abs=1e-6)


@pytest.mark.parametrize("learner", SETTINGS)
def test_no_attributes_give_the_priors(computers, learner):
    bare = computers.only([])
    assert learner.fit(bare).chances(bare)[0] == pytest.approx([5 / 14, 9 / 14])


@pytest.mark.parametrize(("field", "value"), [("first_child", 0), ("attribute", 99), ("child_count", -3)])
def test_a_damaged_tree_is_refused(computers, field, value):
    tree = PLAIN.fit(computers)
    getattr(tree.shape, field)[0] = value
    with pytest.raises(msgspec.ValidationError):
        from_json(to_json(tree), Tree)


def test_growing_can_be_cancelled(computers):
    calls = []

    def cancel_soon(_done, _label):
        calls.append(1)
        if len(calls) > 2:
            raise Cancelled

    with pytest.raises(Cancelled), watched(cancel_soon):
        C45().fit(computers)
