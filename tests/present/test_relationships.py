from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesgui.learners.network import NetworkClassifier
from bayesgui.networks.effects import effects
from bayesgui.networks.learn import count_network
from bayesgui.networks.variables import Variable
from bayesgui.present.blocks import Chart
from bayesgui.present.drawing import chart_bytes
from bayesgui.present.models import describe, working
from bayesgui.present.relationships.layout import lay_out
from bayesgui.tables.source import Source
from bayesgui.workflow.model import Trained, fit_model
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import study_of
from tests.support import CASES


@settings(max_examples=15)
@given(st.integers(0, 10_000), st.integers(1, 25))
def test_no_box_overlaps_another_or_an_arrow(seed, count):
    random = np.random.default_rng(seed)
    links = [pair for pair in combinations(range(count), 2) if random.random() < 2 / count]
    layout = lay_out(random.uniform([60, 30], [190, 120], (count, 2)), links, (850, 540))
    for a, b in combinations(range(count), 2):
        assert (abs(layout.centres[a] - layout.centres[b]) > (layout.sizes[a] + layout.sizes[b]) / 2).any()
    assert set(layout.routes) == set(links)
    for route in layout.routes.values():
        points = np.r_[route, (route[1:] + route[:-1]) / 2]
        assert not (abs(points[:, None] - layout.centres) < layout.sizes / 2 - 1e-6).all(axis=2).any()
        assert (points >= -1e-6).all() and (points <= layout.extent + 1e-6).all()


def test_an_effect_compares_like_with_like():
    """B follows A, and only A moves C."""
    counts = {(0, 0): (72, 18), (0, 1): (8, 2), (1, 0): (3, 7), (1, 1): (27, 63)}
    rows = [(*parents, c) for parents, own in counts.items() for c, count in enumerate(own) for _ in range(count)]
    columns = [Variable(name, ("low", "high"), own, True) for name, own in zip("ABC", np.array(rows).T, strict=True)]
    network = count_network(columns, [(0, 2), (1, 2)], smoothing=0)
    assert [effect.difference for effect in effects(network, network.nodes[2], 1)] == pytest.approx([0.5, 0])


@pytest.fixture(scope="module")
def trained():
    study = study_of(Recipe(Source(str(CASES / "year11.xlsx"))))
    return Trained(fit_model(study, NetworkClassifier(textbook=True)), study)


@pytest.mark.parametrize("blank", [[], [1], [0, 1, 2, 3, 4]])
def test_the_working_multiplies_out_to_the_chances(trained, blank):
    case = trained.examples.take(np.array([3]))
    case.ranks[blank] = -1
    grid = working(trained.model, case)[0]
    *factors, product, chances = np.array([[grid.cell(row, at).value for at in (1, 2)] for row in range(len(grid))])
    assert product == pytest.approx(np.prod(factors, axis=0))
    assert product / product.sum() == pytest.approx(chances)
    assert chances == pytest.approx(trained.model.fitted.chances(case)[0])


def test_the_report_draws_the_network(trained):
    (chart,) = (block for block in describe(trained.model) if isinstance(block, Chart))
    assert b"Maths mark" in chart_bytes(chart, "svg")
