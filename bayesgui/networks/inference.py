"""Questions put to a network. Every answer is exact. Rows come as codes, node by row, and may hold blanks."""

from collections.abc import Iterator, Mapping

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.basics.wording import listed
from bayesgui.networks.elimination import Plan, Propagation
from bayesgui.networks.network import Network

_ALMOST_IMPOSSIBLE = 1e-9


def chances_given(network: Network, evidence: Mapping[int, int]) -> list[Floats]:
    """Every node's chances, given the values of some."""
    codes = [np.array([evidence.get(at, BLANK)]) for at in range(len(network.nodes))]
    sums = Propagation(Plan(network, evidence), codes)
    if np.isneginf(sums.log_chance[0]):
        given = listed(f"{network.nodes[at].name} = {network.nodes[at].values[code]}" for at, code in evidence.items())
        headline = f"In this network, {given} cannot happen."
        if len(evidence) > 1:
            headline = f"In this network, {given} cannot happen together."
        if network.nodes[0].counts is None:
            raise Problem(headline, "Take back some of the evidence.")
        raise Problem(headline, "Take back some of the evidence, or use smoothing above 0.")
    chances = sums.chances()
    return [
        (np.arange(len(node.values)) == evidence[at]).astype(np.float64) if at in evidence else chances[at][:, 0]
        for at, node in enumerate(network.nodes)
    ]


def joint_log_chances(network: Network, codes: Ints, target: int) -> Floats:
    """Row by value of the target: the log chance of that value together with the rest of the row."""
    plan = Plan(network, {*network.childless, *np.flatnonzero((codes != BLANK).all(axis=1)).tolist()}, {target})
    found = np.empty((codes.shape[1], plan.sizes[target]))
    for block in each(plan.blocks(codes.shape[1])):
        for value, sums in enumerate(_supposing_each(plan, codes[:, block], target)):
            found[block, value] = sums.log_chance
    return found


def log_odds_added(network: Network, codes: Ints, target: int, toward: Flags) -> Floats:
    """Row by node: how far the log odds of the target's values flagged in `toward` would fall were that cell blank."""
    childless = network.childless - {target}
    plan = Plan(_without_zeros(network), childless, {target})
    found = np.zeros(codes.shape[::-1])
    for block in each(plan.blocks(codes.shape[1])):
        cells = codes[:, block]
        sides = np.full((2, *cells.T.shape), -np.inf)
        for value, sums in enumerate(_supposing_each(plan, cells, target)):
            logs = sums.log_chance - sums.log_chances_of_cells(childless)
            side = np.where(toward[block, value], 0, 1)
            rows = np.arange(cells.shape[1])
            sides[side, rows] = np.logaddexp(sides[side, rows], logs.T)
        sides[:, np.isneginf(sides[:, :, target]).any(axis=0)] = 0
        # The target's own cell has nothing taken away, so it holds the odds given the whole row.
        odds = sides[0] - sides[1]
        found[block] = odds[:, [target]] - odds
    return found


def _supposing_each(plan: Plan, codes: Ints, target: int) -> Iterator[Propagation]:
    for value in range(plan.sizes[target]):
        yield Propagation(plan, [*codes[:target], np.array([value]), *codes[target + 1 :]])


def _without_zeros(network: Network) -> Network:
    """A zero would make the odds infinite, and hide what every other cell adds."""
    return Network(
        tuple(
            replace(node, table=np.maximum(node.table, _ALMOST_IMPOSSIBLE / node.table.shape[-1]))
            for node in network.nodes
        )
    )
