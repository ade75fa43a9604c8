"""What a full Bayes model learned: each result's means and covariances."""

import math
from functools import partial

import numpy as np

from bayesgui.basics.wording import listed
from bayesgui.learners.full_bayes import FullBayesFit
from bayesgui.present.bayes.charts import draw_ovals
from bayesgui.present.bayes.curves import mean_cell, spread_cell
from bayesgui.present.bayes.naive import labels_of, table_blocks
from bayesgui.present.bayes.overview import priors_grid, strongest_first
from bayesgui.present.bayes.table import class_headings
from bayesgui.present.blocks import Block, Cell, Chart, Grid, Paragraph, colours_of
from bayesgui.workflow.model import Model

_WIDEST_MATRIX = 40


def full_fit(model: Model) -> FullBayesFit:
    assert isinstance(model.fitted, FullBayesFit)
    return model.fitted


def describe_full(model: Model) -> list[Block]:
    fit = full_fit(model)
    blocks: list[Block] = [priors_grid(model), *([MeansGrid(model)] if fit.curves else [])]
    if len(fit.curves) > _WIDEST_MATRIX:
        blocks.append(Paragraph("There are too many covariances to print. The Understand tab shows them.", aside=True))
    elif len(fit.curves) > 1:
        blocks += [MatrixGrid(model, of_class) for of_class in range(len(fit.correlations))]
        blocks.append(ovals_chart(model, *strongest_pair(model)))
    blocks += [Paragraph(note, aside=True)] if (note := regularised_note(model)) else []
    categories = [at for at in strongest_first(fit.naive) if at not in fit.curves and fit.naive.weights[at]]
    return blocks + table_blocks(model, categories)


class MeansGrid(Grid):
    def __init__(self, model: Model) -> None:
        super().__init__("Means and spreads", ("Attribute", *class_headings(model.outcome.classes, "mean", "spread")))
        attributes = model.attributes
        self._numbers = [(attributes[at], curves) for at, curves in full_fit(model).curves.items()]
        self.line_counts = np.array([curves.known for _, curves in self._numbers])

    def __len__(self) -> int:
        return len(self._numbers)

    def cell(self, row: int, column: int) -> Cell:
        attribute, curves = self._numbers[row]
        if column == 0:
            return Cell(attribute.name)
        of_class, is_spread = divmod(column - 1, 2)
        if is_spread:
            return spread_cell(attribute, curves.variances[of_class])
        return mean_cell(attribute, curves.means[of_class])


class MatrixGrid(Grid):
    """One result's covariances or correlations, shaded by how closely each pair goes together."""

    def __init__(self, model: Model, of_class: int, *, correlations: bool = False) -> None:
        fit = full_fit(model)
        kind = "Correlations" if correlations else "Covariances"
        names = [model.preparation.codings[at].name for at in fit.curves]
        super().__init__(f"{kind} within {model.outcome.classes[of_class]}", ("Attribute", *names))
        self._correlations = fit.correlations[of_class]
        self._colour = colours_of(model.outcome)[of_class]
        self._values = self._correlations if correlations else fit.covariances(of_class)
        self._decimals = 2 if correlations else 3

    def __len__(self) -> int:
        return len(self._correlations)

    def cell(self, row: int, column: int) -> Cell:
        if column == 0:
            return Cell(self.headings[row + 1])
        correlation = float(self._correlations[row, column - 1])
        value = float(self._values[row, column - 1])
        spreads = np.sqrt(self._values.diagonal()[[row, column - 1]])
        # Digits that are small beside the two spreads mean nothing.
        text = f"{value:z.{max(0, self._decimals - math.floor(math.log10(spreads.prod()) + 1e-9))}f}"
        if row == column - 1:
            return Cell(text, value, strong=True)
        return Cell(text, value, abs(correlation), self._colour, tip=f"Correlation {correlation:z.2f}")


def strongest_pair(model: Model) -> tuple[int, int]:
    """As places among the numbers, of which there must be two."""
    fit = full_fit(model)
    first, second = np.argsort(-fit.importance()[list(fit.curves)], kind="stable")[:2].tolist()
    return first, second


def ovals_chart(model: Model, across: int, upward: int) -> Chart:
    """Of two different numbers, given by their places among the numbers."""
    fit = full_fit(model)
    pair = [across, upward]
    first, second = (list(fit.curves)[place] for place in pair)
    means = np.array([fit.curves[first].means, fit.curves[second].means]).T
    covariances = np.array([fit.covariances(of_class)[np.ix_(pair, pair)] for of_class in range(len(means))])
    draw = partial(draw_ovals, labels_of(model, first), model.attributes[second], means, covariances)
    return Chart(f"Where the model expects 8 in 10 {model.row_noun.plural} of each result", draw, height=300)


def regularised_note(model: Model) -> str:
    names = [name for name, flag in zip(model.outcome.classes, full_fit(model).regularised, strict=True) if flag]
    if not names:
        return ""
    return (
        f"The covariances of {listed(names)} were steadied (regularised): "
        f"there are too few {model.row_noun.plural} for so many numbers, or one number follows from others."
    )
