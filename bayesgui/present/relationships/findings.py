"""A network in sentences: what builds on what, what can come in any order, and what each link is worth."""

import math
from collections.abc import Iterable, Sequence

from bayesgui.basics.short_names import ShortNames
from bayesgui.basics.wording import counted, listed, number, percent
from bayesgui.networks.effects import Effect, Situation, effects, extremes, in_any_order_with, stages, value_of_interest
from bayesgui.networks.network import Network, Node
from bayesgui.networks.variables import Variable
from bayesgui.present.blocks import Block, Heading, Paragraph


def size_sentence(network: Network) -> str:
    return f"{counted(len(network.nodes), 'column')} with {counted(len(network.links), 'link')}."


def values_in_order(column: Variable) -> str:
    """`low ≤ 80 < high` for named bands; otherwise just the values."""
    if column.bands is None:
        return " · ".join(column.values)
    below, above = ("<", "≤") if column.bands.equal_goes_up else ("≤", "<")
    cuts = (f" {below} {number(cut)} {above} " for cut in column.bands.cuts)
    return "".join(value + cut for value, cut in zip(column.values, (*cuts, ""), strict=True))


def findings(network: Network) -> list[Block]:
    if not network.links:
        return [Paragraph("No column builds on another: no links were found.")]
    blocks: list[Block] = [Heading("What builds on what")]
    for node in network.nodes:
        if node.parents:
            blocks += [Paragraph(_builds_on(network, node)), Paragraph(effect_sentences(network, node), aside=True)]
    return [
        *blocks,
        Heading("What comes first"),
        *map(Paragraph, _order_sentences(network)),
        Paragraph(
            "Links show what goes together in these rows. They do not prove that one causes the other.", aside=True
        ),
    ]


def place_sentences(network: Network, at: int) -> str:
    """Where one node stands among the others."""
    node = network.nodes[at]
    sentences = [_builds_on(network, node)]
    children = [child for parent, child in network.links if parent == at]
    if children:
        sentences.append(f"It leads to {_names(network, children)}.")
    free = in_any_order_with(network, at)
    if free:
        sentences.append(f"It can come before or after {_names(network, free, 'or', most=6)}.")
    return " ".join(sentences)


def effect_sentences(network: Network, node: Node) -> str:
    """For a node that has parents."""
    extremes_sentence, worths = _effects_in_words(network, node)
    return f"{extremes_sentence} Other things being equal, {'; '.join(worths)}." if worths else extremes_sentence


def effect_lines(network: Network, node: Node) -> str:
    """The same for a narrow panel, with a line for each parent."""
    extremes_sentence, worths = _effects_in_words(network, node)
    lines = [extremes_sentence]
    if worths:
        lines += ["", "Other things being equal:", *(f"• {worth}." for worth in worths)]
    return ShortNames(network.names).within("\n".join(lines))


def _effects_in_words(network: Network, node: Node) -> tuple[str, list[str]]:
    value = value_of_interest(node)
    best, worst = extremes(node, value)
    if best == worst:
        return "Its chances are the same in every case.", []
    alike = len({network.nodes[parent].values[code] for parent, code in zip(node.parents, best, strict=True)}) == 1
    opposite = alike and node.table.shape[:-1] == (2, 2) and best[0] != worst[0] and best[1] != worst[1]
    most = percent(node.table[best][value])
    least = percent(node.table[worst][value])
    at_best = _when(network, node, best)
    if opposite:
        sentence = f"{node.name} is {node.values[value]} for {most} when {at_best}, and for {least} when neither is."
    else:
        at_worst = _when(network, node, worst)
        sentence = f"{node.name} is {node.values[value]} for {most} when {at_best}, and for {least} when {at_worst}."
    if len(node.parents) == 1:
        return sentence, []
    known = (effect for effect in effects(network, node, value) if not math.isnan(effect.difference))
    return sentence, [_worth(network, effect) for effect in known]


def _builds_on(network: Network, node: Node) -> str:
    if not node.parents:
        return f"{node.name} builds on no other column."
    return f"{node.name} builds on {_names(network, node.parents)}."


def _when(network: Network, node: Node, situation: Situation) -> str:
    sharing: dict[str, list[int]] = {}
    for parent, code in zip(node.parents, situation, strict=True):
        sharing.setdefault(network.nodes[parent].values[code], []).append(parent)
    conditions = []
    for value, group in sharing.items():
        names = _names(network, group)
        conditions.append(f"{names} are {value}" if len(group) > 1 else f"{names} is {value}")
    return listed(conditions, most=30)


def _worth(network: Network, effect: Effect) -> str:
    parent = network.nodes[effect.parent]
    value = parent.values[effect.value]
    instead_of = parent.values[effect.instead_of]
    size = abs(effect.difference) * 100
    if round(size) == 0:
        return f"{parent.name} being {value} rather than {instead_of} makes next to no difference"
    points = counted(size, "point")
    if effect.difference >= 0:
        return f"{parent.name} being {value} rather than {instead_of} adds {points}"
    return f"{parent.name} being {value} rather than {instead_of} takes off {points}"


def _order_sentences(network: Network) -> list[str]:
    found = stages(network)
    sentences = [_stage_sentence(network, stage, is_first=place == 0) for place, stage in enumerate(found)]
    alone = sorted(set(range(len(network.nodes))).difference(*found))
    if alone:
        sentences.append(f"At any time: {_names(network, alone)}.")
    return sentences


def _stage_sentence(network: Network, stage: Sequence[int], *, is_first: bool) -> str:
    names = _names(network, stage)
    if len(stage) > 1:
        return f"First {names}, in any order." if is_first else f"Then {names}, in any order."
    return f"First {names}." if is_first else f"Then {names}."


def _names(network: Network, nodes: Iterable[int], joiner: str = "and", most: int = 40) -> str:
    return listed((network.nodes[at].name for at in nodes), joiner, most)
