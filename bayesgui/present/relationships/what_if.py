"""A what-if beside the rows that match it."""

from enum import auto

from bayesgui.basics.arrays import Ints
from bayesgui.basics.notice import Notice, NoticeKind
from bayesgui.basics.wording import counted, listed, percent
from bayesgui.networks.matching_rows import MatchingRows
from bayesgui.networks.network import Network
from bayesgui.present.blocks import Cell


class WhatIfNotice(NoticeKind):
    ROWS_DISAGREE = auto()


def matching_cell(counts: Ints, value: int) -> Cell:
    rows = int(counts.sum())
    if not rows:
        return Cell("No rows")
    share = counts[value] / rows
    text = f"{percent(share, 1)} ({counts[value]:,})"
    return Cell(text, share, shade=share, tip=f"{counts[value]:,} of {counted(rows, 'row')}")


def disagreement_notices(network: Network, matching: MatchingRows | None, chosen: int | None = None) -> list[Notice]:
    """It spells out the chosen column, or else the latest in the network's order, which is usually the result."""
    if matching is None or not matching.disagreements:
        return []
    shown = max(matching.disagreements, key=lambda one: (one.node == chosen, one.node))
    node = network.nodes[shown.node]
    sentences = [
        f"The network and the rows disagree: it gives {percent(shown.chance)} for {node.name} = "
        f"{node.values[shown.value]}, but that is true of {percent(shown.share)} of the {shown.rows:,} matching rows.",
        "Go by the rows.",
    ]
    others = [network.names[one.node] for one in matching.disagreements if one is not shown]
    if others:
        sentences.append(f"They also disagree on {listed(others, most=3)}.")
    return [Notice(" ".join(sentences), urgent=True, kind=WhatIfNotice.ROWS_DISAGREE, columns=(node.name, *others))]
