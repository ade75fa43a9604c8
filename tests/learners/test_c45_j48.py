"""The textbook tree against the trees that Weka's J48 printed for the same files."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from bayesgui.learners.c45 import C45
from bayesgui.stats.scores import likeliest, squared_errors
from tests.record_j48 import RECORDED, TABLES
from tests.support import examples_of, shared

BESIDE_THEIR_TREES = "breast-cancer contact-lenses credit-g diabetes glass ionosphere iris labor soybean vote weather"
AMONG_THE_TASKS = "mat-pass por-five-levels xapi user-knowledge nursery"
FILES = [f"j48/{name}" for name in BESIDE_THEIR_TREES.split()] + [f"tasks/{name}" for name in AMONG_THE_TASKS.split()]
LINE = re.compile(r"((?:\|   )*)(.+?) (<=|>|=) (.+?)(?:: (.+) \(([\d.]+)(?:/([\d.]+))?\))?")


def read(file, categories=()):
    types = dict.fromkeys(categories, str)
    return pd.read_csv(shared(f"reference/{file}.csv"), dtype=types, keep_default_na=False, na_values=[""])


def branches(tree, examples, node=0, depth=0):
    shape = tree.shape
    for branch in range(shape.child_count[node]):
        attribute, child = examples.attributes[shape.attribute[node]], shape.first_child[node] + branch
        test = (("<=", ">")[branch], shape.threshold[node]) if attribute.is_number else ("=", attribute.values[branch])
        leaf = None
        if not shape.child_count[child]:
            weight, best = tree.weights[child], likeliest(tree.node_chances)[child]
            leaf = (examples.classes[best], weight, weight - shape.counts[child].max())
        yield depth, attribute.name, *test, leaf
        yield from branches(tree, examples, child, depth + 1)


@pytest.mark.parametrize("file", FILES)
def test_every_branch_is_the_same(file):
    name = file.split("/")[1]
    facts = json.loads(shared("reference/j48/expected.json").read_text())[name]
    frame = read(file, facts["categories"]).drop(columns="fold", errors="ignore")
    tree, examples = same_tree(frame, shared(f"reference/j48/{name}.tree.txt"))
    assert (tree.leaves, tree.nodes) == (facts["leaves"], facts["nodes"])
    assert np.sum(likeliest(tree.chances(examples)) != examples.outcome) == facts["training_errors"]


@pytest.mark.parametrize("name", TABLES)
def test_every_branch_is_the_same_on_made_up_tables(name):
    tree, _ = same_tree(pd.read_csv(RECORDED / f"{name}.csv"), RECORDED / f"{name}.tree.txt")
    assert tree.leaves > 10


def same_tree(frame, printed):
    examples = examples_of(frame, frame.columns[-1])
    tree = C45(textbook=True).fit(examples)
    lines = printed.read_text().strip().splitlines()
    for line, (depth, column, sign, value, leaf) in zip(lines, branches(tree, examples), strict=True):
        bars, their_column, their_sign, their_value, outcome, weight, errors = LINE.fullmatch(line).groups()
        assert (depth, column, sign) == (len(bars) // 4, their_column, their_sign), line
        assert value == (their_value if sign == "=" else pytest.approx(float(their_value), abs=1e-6)), line
        assert (leaf is None) == (outcome is None), line
        if leaf:
            assert leaf[1:] == pytest.approx((float(weight), float(errors or 0)), abs=0.0051), line
            assert leaf[0] == outcome or not leaf[1], line
    return tree, examples


@pytest.mark.parametrize("task", ["dropout", "mat-five-levels", "por-pass", "xapi"])
def test_held_out_scores_are_the_same(task):
    frame = read(f"tasks/{task}")
    folds = frame.pop("fold").to_numpy()
    examples = examples_of(frame, "outcome")
    chances = np.zeros((len(examples), len(examples.classes)))
    for fold in range(10):
        tree = C45(textbook=True).fit(examples.take(folds != fold))
        chances[folds == fold] = tree.chances(examples.take(folds == fold))
    theirs = json.loads(shared("reference/peers.json").read_text())[task]["weka-j48"]
    assert squared_errors(chances, examples.outcome).mean() == pytest.approx(theirs["brier"], abs=1e-4)
