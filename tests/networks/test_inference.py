import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesgui.basics.arrays import BLANK
from bayesgui.basics.problem import Problem
from bayesgui.networks.bif import bif_text, read_bif
from bayesgui.networks.inference import chances_given, joint_log_chances, log_odds_added
from bayesgui.networks.learn import learn_network
from bayesgui.networks.network import Network, Node
from bayesgui.networks.settings import NetworkSettings
from bayesgui.networks.variables import Variable
from tests.support import shared

with warnings.catch_warnings(action="ignore"):
    import pyagrum

PUBLISHED = ["asia", "sachs", "insurance", "alarm"]


def random_network(random, parents, most_values=3):
    sizes = random.integers(2, most_values + 1, len(parents))
    return Network(
        tuple(
            Node(
                name=f"n{at}",
                values=tuple("abc"[: sizes[at]]),
                parents=tuple(own),
                table=random.dirichlet(np.ones(sizes[at]), size=sizes[list(own)]),
            )
            for at, own in enumerate(parents)
        )
    )


@pytest.mark.parametrize("name", PUBLISHED)
def test_chances_agree_with_pyagrum_under_random_evidence(name):
    path = shared(f"data/networks/{name}.bif")
    network, theirs, random = read_bif(path), pyagrum.loadBN(str(path)), np.random.default_rng(1)
    for row in network.sample(20, random).T:
        evidence = {int(at): int(row[at]) for at in random.permutation(len(row))[: random.integers(len(row) // 2)]}
        engine = pyagrum.LazyPropagation(theirs)
        engine.setEvidence({network.names[at]: code for at, code in evidence.items()})
        for node, chances in zip(network.nodes, chances_given(network, evidence), strict=True):
            assert chances == pytest.approx(engine.posterior(node.name).tolist(), abs=1e-6)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", PUBLISHED)
def test_the_score_method_gets_no_more_links_wrong_than_pyagrum(name, seed, tmp_path):
    network = read_bif(shared(f"data/networks/{name}.bif"))
    codes = network.sample(5000, np.random.default_rng(seed))
    columns = [Variable(node.name, node.values, own) for node, own in zip(network.nodes, codes, strict=True)]
    ours = set(learn_network(columns, NetworkSettings()).links)

    lines = [network.names, *([f"v{code}" for code in row] for row in codes.T)]
    (tmp_path / "rows.csv").write_text("\n".join(map(",".join, lines)))
    learner = pyagrum.BNLearner(str(tmp_path / "rows.csv"))
    learner.useScoreBIC().useNoPrior().useGreedyHillClimbing().setSliceOrder([[name] for name in network.names])
    theirs = set(learner.learnDAG().arcs())

    assert len(ours ^ set(network.links)) <= len(theirs ^ set(network.links))


def test_pyagrum_reads_an_export_with_awkward_names(tmp_path):
    columns = [
        Variable("Présence (%)", ("under 85%", "85% and over"), np.array([0, 1, 1, 1])),
        Variable("table", ("1", "数学", "a;b"), np.array([0, 1, 2, 2])),
    ]
    network = learn_network(columns, NetworkSettings(required=(("Présence (%)", "table"),)))
    (tmp_path / "ours.bif").write_text(bif_text(network), encoding="utf-8")
    theirs = pyagrum.loadBN(str(tmp_path / "ours.bif"))  # Named, because its tables are freed with it.
    assert np.array(theirs.cpt(1).tolist()) == pytest.approx(network.nodes[1].table)


@given(st.integers(0, 10_000))
def test_rows_with_blanks_agree_with_the_whole_joint_table(seed):
    random = np.random.default_rng(seed)
    network = random_network(random, [np.flatnonzero(random.random(at) < 0.5).tolist() for at in range(6)])
    factors = [part for at, node in enumerate(network.nodes) for part in (node.table, [*node.parents, at])]
    joint, target = np.einsum(*factors, range(6)), int(random.integers(6))
    codes = np.where(random.random((6, 4)) < 0.3, BLANK, network.sample(4, random))

    def summed(row):
        open_to = [
            slice(None) if code == BLANK or at == target else slice(code, code + 1) for at, code in enumerate(row)
        ]
        return np.einsum(joint[tuple(open_to)], range(6), [target])

    def odds(row):
        return np.log(summed(row)[0] / summed(row)[1:].sum())

    toward = np.tile(np.arange(joint.shape[target]) == 0, (4, 1))
    added = [[odds(row) - odds(np.where(np.arange(6) == at, BLANK, row)) for at in range(6)] for row in codes.T]
    assert np.exp(joint_log_chances(network, codes, target)) == pytest.approx(np.array(list(map(summed, codes.T))))
    assert log_odds_added(network, codes, target, toward) == pytest.approx(np.array(added), abs=1e-6)


def test_a_thousand_pieces_of_evidence_do_not_round_to_zero():
    random = np.random.default_rng(0)
    network = random_network(random, [[], *[[0]] * 1500])
    evidence = dict(list(enumerate(network.sample(1, random)[:, 0].tolist()))[1:])
    logs = np.log(network.nodes[0].table) + sum(
        np.log(network.nodes[at].table[:, code]) for at, code in evidence.items()
    )
    assert chances_given(network, evidence)[0] == pytest.approx(np.exp(logs - np.logaddexp.reduce(logs)))


def test_impossible_evidence_is_named():
    network = read_bif(shared("data/networks/asia.bif"))
    with pytest.raises(Problem, match="lung = yes and either = no cannot happen together"):
        chances_given(network, network.evidence([("LUNG", "Yes"), ("either", "no")]))


def test_a_network_too_dense_is_refused_with_advice():
    pairs = [[a, b] for a in range(30) for b in range(a)]
    with pytest.raises(Problem, match=r"too many crossing links.*fewer"):
        chances_given(random_network(np.random.default_rng(0), [[]] * 30 + pairs), {})


def test_made_up_rows_follow_the_tables():
    network = read_bif(shared("data/networks/child.bif"))
    codes = network.sample(40_000, np.random.default_rng(0))
    for own, chances in zip(codes, chances_given(network, {}), strict=True):
        assert np.bincount(own) / len(own) == pytest.approx(chances, abs=0.01)
