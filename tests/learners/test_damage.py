"""A model file that is sealed properly, but whose fitted value is out of shape, is refused when it is opened."""

import copy
import hashlib
import json

import numpy as np
import pytest

from bayesgui.basics.problem import Problem
from bayesgui.learners.registry import LEARNERS
from bayesgui.learners.settings import parse_spec
from bayesgui.stats.scores import likeliest
from bayesgui.workflow.files.model_file import open_model, save_model
from bayesgui.workflow.model import Trained, fit_model
from bayesgui.workflow.studying.study import study_of
from tests.benchmarks.made_up import school_table
from tests.comparisons import recipe_of, saved

SPECS = [f"{name}{preset}" for name in LEARNERS for preset in ("", ":textbook")]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    table = school_table(400, columns=4, number_share=0.25, values=4, seed=4)
    return study_of(recipe_of(saved(table, tmp_path_factory.mktemp("damage") / "pupils.csv")))


def saved_content(study, spec, path):
    trained = Trained(fit_model(study, parse_spec(spec)), study)
    save_model(trained.model, path)
    return json.loads(path.read_bytes())["content"], trained.examples


def reopened(content, path):
    text = json.dumps(content)
    seal = hashlib.sha256(text.encode()).hexdigest()
    path.write_text(f'{{"bayesgui":"model","format":1,"content":{text},"sha256":"{seal}"}}')
    return open_model(path)


def damaged(value):
    """Each copy of some plain data that has one part out of range, missing or repeated."""
    if isinstance(value, dict) and "of" in value:
        array = np.array(value["values"], dtype=object).reshape(value["shape"])
        for axis in range(array.ndim if array.size else 0):
            for other in (np.delete(array, -1, axis), np.concatenate([array, array.take([0], axis)], axis)):
                yield value | {"shape": other.shape, "values": other.ravel().tolist()}
        for wrong in (None, -2, 0, 99) if array.size else ():
            yield value | {"values": [wrong, *value["values"][1:]]}
            yield value | {"values": [*value["values"][:-1], wrong]}
    elif isinstance(value, dict):
        yield from (value | {key: other} for key, part in value.items() for other in damaged(part))
    elif isinstance(value, list) and value:
        yield from (value[:-1], [*value, value[0]], value[::-1])
        yield from ([*value[:at], other, *value[at + 1 :]] for at, part in enumerate(value) for other in damaged(part))
    elif isinstance(value, int | float):
        yield from (None, -2, 0, 99)


@pytest.mark.parametrize("spec", SPECS)
def test_what_opens_gives_chances_and_reasons_for_every_row(study, spec, tmp_path):
    content, examples = saved_content(study, spec, path := tmp_path / "a.bayesmodel")
    refused = 0
    for fitted in damaged(content["fitted"]):
        try:
            model = reopened(content | {"fitted": fitted}, path)
        except Problem as problem:
            refused += "is damaged" in problem.headline
            continue
        chances = model.fitted.chances(examples)
        assert (chances >= 0).all() and np.allclose(chances.sum(axis=1), 1)
        assert np.isfinite(model.fitted.contributions(examples, np.eye(3, dtype=bool)[likeliest(chances)])).all()
        assert model.summary
    assert refused > 20


@pytest.mark.parametrize("spec", SPECS)
def test_category_lists_must_match_the_fitted_value(study, spec, tmp_path):
    content, _ = saved_content(study, spec, path := tmp_path / "a.bayesmodel")
    assert any(name.startswith("Choice") for name in reopened(content, path).needed)
    shorter = copy.deepcopy(content)
    for coding in shorter["preparation"]["codings"]:
        del coding["attribute"].get("categories", [])[3:]
    with pytest.raises(Problem, match="is damaged"):
        reopened(shorter, path)
