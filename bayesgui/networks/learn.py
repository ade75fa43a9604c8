"""Columns and the user's settings become a network."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from bayesgui.basics.arrays import ratio
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.networks.information import Information, conditional_information
from bayesgui.networks.network import Link, Network, Node, position
from bayesgui.networks.settings import NamedLink, NetworkSettings
from bayesgui.networks.structure import best_parents
from bayesgui.networks.variables import Variable, count_together, fit_in_a_table


def learn_network(
    columns: Sequence[Variable], settings: NetworkSettings, information: Information | None = None
) -> Network:
    """The columns come in time order. Pass their `conditional_information` if it is already to hand."""
    names = [column.name for column in columns]
    required = set(links_by_position(settings.required, names))
    forbidden = {(min(link), max(link)) for link in links_by_position(settings.forbidden, names)}
    _check_required(required, forbidden, names)
    allowed = {(parent, child) for child in range(len(names)) for parent in range(child)} - forbidden
    found: set[Link] = set()
    if settings.method == "score":
        for child in each(range(len(names)), "Finding links"):
            parents = best_parents(columns, child, _into(child, required), _into(child, allowed), settings.most_parents)
            found.update((parent, child) for parent in parents)
    elif settings.method == "information":
        bits = (information or conditional_information(columns)).bits
        found = {link for link in allowed if bits[link] > settings.threshold}
    return count_network(columns, required | found, settings.smoothing)


def count_network(columns: Sequence[Variable], links: Collection[Link], smoothing: float) -> Network:
    """Each table is counted over the rows where the column and its parents are all known."""
    return Network(tuple(_counted_node(columns, at, _into(at, links), smoothing) for at in each(range(len(columns)))))


def links_by_position(links: Iterable[NamedLink], names: Sequence[str]) -> list[Link]:
    complaint = "A link names a column that is not in the network:"
    return [(position(start, names, complaint), position(end, names, complaint)) for start, end in links]


def _into(child: int, links: Iterable[Link]) -> list[int]:
    return sorted(parent for parent, end in links if end == child)


def _check_required(required: set[Link], forbidden: set[Link], names: Sequence[str]) -> None:
    for parent, child in sorted(required):
        link = f"The link from {names[parent]} to {names[child]}"
        if parent == child:
            raise Problem(f"{link} leads back to where it starts.", "Link two different columns.")
        if parent > child:
            raise Problem(
                f"{link} points back in time.", f"Turn it round, or put {names[parent]} earlier in the order."
            )
        if (parent, child) in forbidden:
            raise Problem(f"{link} is both required and forbidden.", "Choose one.")


def _counted_node(columns: Sequence[Variable], at: int, parents: Sequence[int], smoothing: float) -> Node:
    column = columns[at]
    family = [columns[member] for member in (*parents, at)]
    if len(parents) > 1 and not fit_in_a_table(family):
        raise Problem(
            f"{len(parents)} links lead into {column.name}, which makes its table too large to fill.",
            "Raise the threshold, require fewer links, or use fewer bands.",
        )
    counts = count_together(family)
    smoothed = counts + smoothing
    table = ratio(smoothed, np.sum(smoothed, axis=-1, keepdims=True), otherwise=1 / len(column.values))
    return Node(
        name=column.name,
        values=column.values,
        parents=tuple(parents),
        table=table,
        counts=counts,
        ordered=column.ordered,
    )
