"""A network classifier: what it learned, its working for one case, and its BIF file."""

from typing import TYPE_CHECKING

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints, ratio
from bayesgui.basics.problem import Problem
from bayesgui.basics.short_names import ShortNames
from bayesgui.basics.wording import listed
from bayesgui.learners.network import NetworkFit
from bayesgui.networks.bif import bif_text
from bayesgui.networks.network import Link
from bayesgui.prepare.examples import Examples
from bayesgui.present.blocks import Block, Cell, Chart, Grid, Heading, Paragraph
from bayesgui.present.colours import Look
from bayesgui.present.relationships.findings import findings
from bayesgui.present.relationships.grids import NodeGrid
from bayesgui.present.relationships.layout import lay_out
from bayesgui.workflow.model import Model

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_DRAWN = 60
_MOST_WITH_EVERY_LINK = 8


def network_fit(model: Model) -> NetworkFit:
    if not isinstance(model.fitted, NetworkFit):
        raise Problem(f"{model.title} is not a Bayesian network, so it has no BIF form.", "Train the network model.")
    return model.fitted


def model_as_bif(model: Model) -> str:
    return bif_text(network_fit(model).network)


def links_to_draw(fitted: NetworkFit) -> list[Link]:
    """With many attributes, an arrow from the outcome to each would hide the arrows that were learned."""
    every_link = fitted.designed or len(fitted.network.nodes) <= _MOST_WITH_EVERY_LINK
    return fitted.network.links if every_link else _between_attributes(fitted)


def _between_attributes(fitted: NetworkFit) -> list[Link]:
    return [link for link in fitted.network.links if fitted.target not in link]


def shape_sentence(fitted: NetworkFit) -> str:
    outcome = fitted.network.names[fitted.target]
    if fitted.designed:
        return f"The columns keep their time order, and the chances of {outcome} follow from all that is known."
    shape = f"Each attribute depends on {outcome} and on at most one other (tree-augmented naive Bayes)."
    if links_to_draw(fitted) == fitted.network.links:
        return shape
    return f"{shape} Only the links between attributes are drawn."


def model_findings(fitted: NetworkFit) -> list[Block]:
    """Without a time order, no column can be said to build on another."""
    if fitted.designed:
        return findings(fitted.network)
    names = fitted.network.names
    outcome = fitted.network.names[fitted.target]
    pairs = [f"{names[a]} and {names[b]} go together, whatever {outcome} is." for a, b in _between_attributes(fitted)]
    return [Heading("Attributes that overlap"), *map(Paragraph, pairs or ["None is linked to another."])]


def describe_network(model: Model) -> list[Block]:
    fitted = network_fit(model)
    network = fitted.network
    return [
        Paragraph(shape_sentence(fitted)),
        *([_diagram(fitted)] if len(network.nodes) <= _MOST_DRAWN else []),
        *model_findings(fitted),
        Heading("Probability tables"),
        *(NodeGrid(network, at) for at in sorted(network.connected_to(fitted.target))),
    ]


def network_working(model: Model, case: Examples) -> list[Block]:
    """The table entries that depend on the outcome, multiplied. Those that hold a blank are summed into one factor."""
    fitted = network_fit(model)
    nodes = fitted.network.nodes
    codes = fitted.codes(case)[:, 0]
    chances = fitted.chances(case)[0]
    families = [[*node.parents, at] for at, node in enumerate(nodes) if len(node.values) > 1]
    families = [family for family in families if fitted.target in family]
    blanks = {at: nodes[at].name for family in families for at in family if at != fitted.target and codes[at] == BLANK}
    factors = [_factor(fitted, family, codes) for family in families if blanks.keys().isdisjoint(family)]
    if blanks:
        rest = ratio(chances, np.prod([values for _, values in factors], axis=0))
        factors.append((f"The rest, summed over blank {listed(blanks.values(), most=4)}", ratio(rest, rest.max())))
    factors.append(("Product", np.prod([values for _, values in factors], axis=0)))
    rows = [[Cell(words), *(Cell(f"{value:.4g}", value) for value in values.tolist())] for words, values in factors]
    rows.append([Cell("Chance", strong=True), *(Cell.share(chance, 1, colour="") for chance in chances.tolist())])
    note = "Each chance is its product's share of all the products. Factors alike for every result are left out."
    return [Grid("", ["Factor", *model.outcome.classes], rows), Paragraph(note, aside=True)]


def _factor(fitted: NetworkFit, family: list[int], codes: Ints) -> tuple[str, Floats]:
    """The words for a table's entry, and its value for each result. The family's last node owns the table."""
    nodes = fitted.network.nodes
    terms = []
    place_in_table: list[slice | int] = []
    for at in family:
        if at == fitted.target:
            terms.append(nodes[at].name)
            place_in_table.append(slice(None))
        else:
            terms.append(f"{nodes[at].name} {nodes[at].values[codes[at]]}")
            place_in_table.append(codes[at])
    entry = nodes[family[-1]].table[tuple(place_in_table)]
    *given, own = terms
    if given:
        return f"{own}, given {listed(given)}", entry
    return own, entry


def _diagram(fitted: NetworkFit) -> Chart:
    def draw(figure: "Figure", look: Look) -> None:
        from matplotlib.patches import FancyBboxPatch, PathPatch
        from matplotlib.path import Path

        names = list(map(ShortNames(fitted.network.names).cut, fitted.network.names))
        room = (figure.get_figwidth() * 96, figure.get_figheight() * 96)
        layout = lay_out(np.array([[16 + 7.5 * len(name), 28] for name in names]), links_to_draw(fitted), room)
        figure.set_layout_engine("none")
        axes = figure.add_axes((0, 0, 1, 1))
        scale = min(layout.scale_in(room) * 0.96, 1.1)
        (left, top), (right, bottom) = (layout.extent + side * np.array(room) / scale for side in (-1, 1))
        axes.set(xlim=(left / 2, right / 2), ylim=(bottom / 2, top / 2))
        axes.set_axis_off()
        for link in layout.routes:
            points = layout.curve(link)
            path = Path(points, [Path.MOVETO, *[Path.CURVE4] * (len(points) - 1)])
            axes.add_patch(PathPatch(path, fill=False, color=look.muted))
            head, back = ("v", [0, 3]) if layout.downward else (">", [3, 0])
            axes.plot(*(points[-1] - back), marker=head, markersize=4 * scale, color=look.muted)
        for at, (name, (x, y), (width, height)) in enumerate(zip(names, layout.centres, layout.sizes, strict=True)):
            fill, edge = (look.wash, look.accent) if at == fitted.target else (look.ground, look.line)
            corner = (x - width / 2, y - height / 2)
            axes.add_patch(FancyBboxPatch(corner, width, height, "round,pad=0,rounding_size=6", fc=fill, ec=edge))
            axes.text(x, y, name, ha="center", va="center", size=9 * scale)

    return Chart("The network", draw, height=min(200 + 10 * len(fitted.network.nodes), 600))
