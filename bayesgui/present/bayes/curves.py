"""A number's table: each result's mean, spread and curve; or each result's chance along the number."""

from dataclasses import replace
from functools import partial

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.wording import number, percent
from bayesgui.learners.naive_bayes.bayes_rule import log, posterior
from bayesgui.learners.naive_bayes.counts import Counts
from bayesgui.learners.naive_bayes.curves import Curves
from bayesgui.learners.naive_bayes.scale import CurveRange
from bayesgui.prepare.examples import Attribute
from bayesgui.present.bayes.charts import draw_lines
from bayesgui.present.bayes.counts import absence_finding, likelihood_heading
from bayesgui.present.bayes.table import AttributeTable, TableLabels, class_headings
from bayesgui.present.blocks import Cell, Chart, Grid

_VARIANCE_COLUMN = 4


def curves_table(labels: TableLabels, table: Curves, priors: Floats, by_value: bool) -> AttributeTable:
    shown = _by_value(labels, table, priors) if by_value else _by_result(labels, table)
    if table.presence is None:
        return shown
    finding = absence_finding(labels, table.presence)
    sentence = f"{finding.text} {shown.sentence}".strip()
    return replace(shown, sentence=sentence, fewest_rows=min(shown.fewest_rows, finding.fewest_rows))


def chances_of_marks(table: Curves, priors: Floats, numbers: Floats) -> Floats:
    """Number by class, from this attribute alone. Having a mark at all is part of the evidence."""
    scores = log(priors)[:, None] + table.log_heights(numbers)
    if table.presence:
        scores += log(table.presence.likelihoods[:, :1])
    return posterior(scores, priors)


def chances_of_absences(table: Curves, priors: Floats) -> Floats:
    """Absence by class, from this attribute alone."""
    if table.presence is None:
        return np.empty((0, len(priors)))
    return posterior(log(priors)[:, None] + log(table.presence.likelihoods[:, 1:]), priors)


def mean_cell(attribute: Attribute, mean: float) -> Cell:
    return Cell(attribute.show(mean, 3 if abs(mean) < 100 else 5), mean)


def spread_cell(attribute: Attribute, variance: float) -> Cell:
    spread = float(np.sqrt(variance))
    text = f"{number(spread, digits=3)} days" if attribute.is_date else attribute.show(spread, 3)
    return Cell(text, spread, tip="The standard deviation: about two values in three lie this close to the mean.")


def _by_result(labels: TableLabels, table: Curves) -> AttributeTable:
    attribute = labels.attribute
    rows: list[list[Cell | str]] = [
        [
            name,
            Cell.count(known),
            mean_cell(attribute, mean),
            spread_cell(attribute, variance),
            Cell.number(variance, 6),
        ]
        for name, known, mean, variance in zip(labels.classes, table.known, table.means, table.variances, strict=True)
    ]
    headings = [labels.outcome, labels.noun.heading, "Mean", "Spread", "Variance"]
    if table.presence:
        headings += class_headings(attribute.absence_names, labels.noun.plural, likelihood_heading(table.presence))
        for of_class, line in enumerate(rows):
            line += _absence_cells(table.presence, of_class, labels.colours[of_class])
    grid = Grid("", headings, rows)
    grid.specialist_columns = (_VARIANCE_COLUMN,)
    note = "A value's likelihood is the height of each result's bell curve (normal distribution) at that value."
    if table.shared:
        note += " The curves share one spread, which is steadier than giving each its own."
    if table.presence:
        note += f" A mark's likelihood is multiplied by the share of the result's {labels.noun.plural} with a mark."
    along = _along(table)
    draw = partial(draw_lines, labels, along, np.exp(table.log_heights(along)), False)
    grid.line_counts = table.presence.counts if table.presence else table.known[:, None]
    fewest = float(table.known.min(where=table.known > 0, initial=np.inf))
    chart = Chart(f"{attribute.name} and {labels.outcome}", draw, fewest_rows=fewest)
    caught_rows = float(table.known[labels.caught])
    other_rows = float(table.known.sum()) - caught_rows
    return AttributeTable(_averages(labels, table), grid, note, chart, min(caught_rows, other_rows))


def _absence_cells(presence: Counts, of_class: int, colour: str) -> list[Cell]:
    cells = []
    for count, likelihood in zip(presence.counts[of_class, 1:], presence.likelihoods[of_class, 1:], strict=True):
        cells += [Cell.count(count), Cell.share(likelihood, 1, colour)]
    return cells


def _averages(labels: TableLabels, table: Curves) -> str:
    others = np.where(np.arange(len(table.known)) == labels.caught, 0, table.known)
    if not (table.known[labels.caught] and others.any()):
        return ""
    own, rest = (
        labels.attribute.show(mean, 3) for mean in (table.means[labels.caught], others @ table.means / others.sum())
    )
    result = labels.result(labels.caught)
    return f"{labels.attribute.name} averages {own} in {labels.noun.plural} with {result}, and {rest} in the others."


def _by_value(labels: TableLabels, table: Curves, priors: Floats) -> AttributeTable:
    chances = partial(chances_of_marks, table, priors)
    attribute = labels.attribute
    along = _along(table)
    marks = round_numbers(table.scale)
    found = chances(marks)
    names = [*map(attribute.show, marks), *attribute.absence_names]
    rows = [
        [Cell(name), *(Cell.share(share, 1, colour) for share, colour in zip(shares, labels.colours, strict=True))]
        for name, shares in zip(names, np.vstack([found, chances_of_absences(table, priors)]), strict=True)
    ]
    low, high = (1, -2) if len(marks) > 3 else (0, -1)
    sentence = (
        f"With {attribute.name} at {attribute.show(marks[low])}, the curves give {labels.result(labels.caught)} "
        f"a chance of {percent(found[low, labels.caught])}; at {attribute.show(marks[high])}, "
        f"{percent(found[high, labels.caught])}."
    )
    note = f"These chances come from the bell curves of this attribute alone, not from counting {labels.noun.plural}."
    chart = Chart(f"{attribute.name} and {labels.outcome}", partial(draw_lines, labels, along, chances(along).T, True))
    return AttributeTable(
        sentence if table.varies else "", Grid("", (attribute.name, *labels.classes), rows), note, chart
    )


def round_numbers(scale: CurveRange) -> Floats:
    """Up to eight, across the training range."""
    least = max((scale.high - scale.low) / 7, 10.0**-scale.decimals)
    steps = 10 ** np.floor(np.log10(least)) * np.array([1, 2, 5, 10])
    step = steps[steps >= least][0]
    marks: Floats = step * np.arange(np.ceil(scale.low / step), np.floor(scale.high / step) + 1)
    return marks if len(marks) > 1 else np.unique([scale.low, scale.high])


def _along(table: Curves) -> Floats:
    """Across the training range, and through each peak however narrow."""
    margin = 0 if table.varies else table.scale.step
    low = table.scale.low - margin
    high = table.scale.high + margin
    peaks = table.means[:, None] + np.sqrt(table.variances)[:, None] * np.linspace(-3, 3, 13)
    return np.union1d(np.linspace(low, high, 200), np.clip(peaks, low, high))
