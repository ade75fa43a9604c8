"""A network classifier: what it learned, its working for one case, and its BIF file."""

from typing import TYPE_CHECKING

import numpy as np

from bayesgui.basics.arrays import BLANK, ratio
from bayesgui.basics.problem import Problem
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


def network_fit(model: Model) -> NetworkFit:
    if not isinstance(model.fitted, NetworkFit):
        raise Problem(f"{model.title} is not a Bayesian network, so it has no BIF form.", "Train the network model.")
    return model.fitted


def model_as_bif(model: Model) -> str:
    return bif_text(network_fit(model).network)


def links_to_draw(fitted: NetworkFit) -> list[Link]:
    """An arrow from the outcome to every attribute would hide the arrows that were learned."""
    return [link for link in fitted.network.links if fitted.designed or link[0] != fitted.target]


def shape_sentence(fitted: NetworkFit) -> str:
    outcome = fitted.network.names[fitted.target]
    if fitted.designed:
        return f"The columns keep their time order, and the chances of {outcome} follow from all that is known."
    return (
        f"Each attribute depends on {outcome} and on at most one other attribute (tree-augmented naive Bayes). "
        "Only the links between attributes are drawn."
    )


def model_findings(fitted: NetworkFit) -> list[Block]:
    """Without a time order, no column can be said to build on another."""
    if fitted.designed:
        return findings(fitted.network)
    names, outcome = fitted.network.names, fitted.network.names[fitted.target]
    pairs = [f"{names[a]} and {names[b]} go together, whatever {outcome} is." for a, b in links_to_draw(fitted)]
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
    """The table entries that depend on the outcome, multiplied. Blanks among them are summed out."""
    fitted = network_fit(model)
    nodes, target, codes = fitted.network.nodes, fitted.target, fitted.codes(case)
    rows, product, summed = [], np.ones(len(model.outcome.classes)), []
    for at, node in enumerate(nodes):
        family = [*node.parents, at]
        if target not in family or len(node.values) == 1:
            continue
        if blanks := [nodes[other].name for other in family if other != target and codes[other, 0] == BLANK]:
            summed += blanks
            continue
        factor = node.table[tuple(slice(None) if other == target else codes[other, 0] for other in family)]
        words = [
            nodes[other].name + ("" if other == target else f" {nodes[other].values[codes[other, 0]]}")
            for other in family
        ]
        label = words[-1] + (f", given {listed(words[:-1])}" if node.parents else "")
        rows.append([Cell(label), *map(Cell.number, factor.tolist())])
        product = product * factor
    chances = fitted.chances(case)[0]
    if summed:
        rest = ratio(chances, product)
        rows.append(
            [
                Cell(f"Summed over {listed(dict.fromkeys(summed), most=4)} (blank)"),
                *map(Cell.number, ratio(rest, rest.max()).tolist()),
            ]
        )
        product = product * ratio(rest, rest.max())
    rows.append([Cell("Product", strong=True), *(Cell(f"{value:.4g}", value) for value in product.tolist())])
    rows.append([Cell("Chance", strong=True), *(Cell.share(chance, 1, colour="") for chance in chances.tolist())])
    return [
        Grid("", ["Factor", *model.outcome.classes], rows),
        Paragraph(
            "Each chance is its product's share of all the products. Factors alike for every result are left out.",
            aside=True,
        ),
    ]


def _diagram(fitted: NetworkFit) -> Chart:
    def draw(figure: "Figure", look: Look) -> None:
        from matplotlib.patches import FancyArrowPatch, FancyBboxPatch
        from matplotlib.path import Path

        from bayesgui.present.drawing import shortened

        names = [shortened(name) for name in fitted.network.names]
        room = (figure.get_figwidth() * 96, figure.get_figheight() * 96)
        layout = lay_out(np.array([[16 + 7.5 * len(name), 28] for name in names]), links_to_draw(fitted), room)
        axes, scale = figure.add_axes((0, 0, 1, 1)), min(layout.scale_in(room) * 0.96, 1.1)
        (left, top), (right, bottom) = (layout.extent + side * np.array(room) / scale for side in (-1, 1))
        axes.set(xlim=(left / 2, right / 2), ylim=(bottom / 2, top / 2))
        axes.set_axis_off()
        for link in layout.routes:
            points = layout.curve(link)
            path = Path(points, [Path.MOVETO, *[Path.CURVE4] * (len(points) - 1)])
            axes.add_patch(FancyArrowPatch(path=path, arrowstyle="-|>", mutation_scale=10 * scale, color=look.muted))
        for at, (name, (x, y), (width, height)) in enumerate(zip(names, layout.centres, layout.sizes, strict=True)):
            fill, edge = (look.wash, look.accent) if at == fitted.target else (look.ground, look.line)
            corner = (x - width / 2, y - height / 2)
            axes.add_patch(FancyBboxPatch(corner, width, height, "round,pad=0,rounding_size=6", fc=fill, ec=edge))
            axes.text(x, y, name, ha="center", va="center", size=9 * scale)

    return Chart("The network", draw, height=min(200 + 10 * len(fitted.network.nodes), 600))
