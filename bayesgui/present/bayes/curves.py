"""A number's table: each result's mean, spread and curve; or each result's chance along the number."""

from functools import partial

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.wording import number, percent
from bayesgui.learners.naive_bayes.bayes_rule import log, posterior
from bayesgui.learners.naive_bayes.curves import Curves
from bayesgui.learners.naive_bayes.scale import CurveRange
from bayesgui.prepare.examples import Attribute
from bayesgui.present.bayes.charts import draw_lines
from bayesgui.present.bayes.table import AttributeTable, Subject
from bayesgui.present.blocks import Cell, Chart, Grid


def tell_curves(subject: Subject, table: Curves, priors: Floats, by_value: bool) -> AttributeTable:
    return _by_value(subject, table, priors) if by_value else _by_result(subject, table)


def mean_cell(attribute: Attribute, mean: float) -> Cell:
    return Cell(attribute.show(mean, 3 if abs(mean) < 100 else 5), mean)


def spread_cell(attribute: Attribute, variance: float) -> Cell:
    spread = float(np.sqrt(variance))
    text = f"{number(spread, digits=3)} days" if attribute.is_date else attribute.show(spread, 3)
    return Cell(text, spread, tip="The standard deviation: about two rows in three lie this close to the mean.")


def _by_result(subject: Subject, table: Curves) -> AttributeTable:
    attribute = subject.attribute
    rows: list[list[Cell | str]] = [
        [
            name,
            Cell.count(known),
            mean_cell(attribute, mean),
            spread_cell(attribute, variance),
            Cell.number(variance, 6),
        ]
        for name, known, mean, variance in zip(subject.classes, table.known, table.means, table.variances, strict=True)
    ]
    grid = Grid("", (subject.outcome, "Rows", "Mean", "Spread", "Variance"), rows)
    note = "A value's likelihood is the height of each result's bell curve (normal distribution) at that value."
    note += " The curves share one spread, which is steadier than giving each its own." if table.shared else ""
    along = _along(table)
    draw = partial(draw_lines, subject, along, np.exp(table.log_heights(along)), False)
    grid.line_counts = table.known[:, None]
    fewest = float(table.known.min(where=table.known > 0, initial=np.inf))
    chart = Chart(f"{attribute.name} and {subject.outcome}", draw, fewest_rows=fewest)
    caught_rows = float(table.known[subject.caught])
    other_rows = float(table.known.sum()) - caught_rows
    return AttributeTable(_averages(subject, table), grid, note, chart, min(caught_rows, other_rows))


def _averages(subject: Subject, table: Curves) -> str:
    others = np.where(np.arange(len(table.known)) == subject.caught, 0, table.known)
    if not (table.known[subject.caught] and others.any()):
        return ""
    own, rest = (
        subject.attribute.show(mean, 3) for mean in (table.means[subject.caught], others @ table.means / others.sum())
    )
    result = subject.result(subject.caught)
    return f"{subject.attribute.name} averages {own} in rows with {result}, and {rest} in the others."


def _by_value(subject: Subject, table: Curves, priors: Floats) -> AttributeTable:
    def chances(numbers: Floats) -> Floats:
        return posterior(log(priors)[:, None] + table.log_heights(numbers), priors)

    attribute, along = subject.attribute, _along(table)
    marks = round_numbers(table.scale)
    found = chances(marks)
    rows = [
        [
            Cell(attribute.show(mark)),
            *(Cell.share(share, 1, colour) for share, colour in zip(shares, subject.colours, strict=True)),
        ]
        for mark, shares in zip(marks, found, strict=True)
    ]
    low, high = (1, -2) if len(marks) > 3 else (0, -1)
    sentence = (
        f"With {attribute.name} at {attribute.show(marks[low])}, the curves give {subject.result(subject.caught)} "
        f"a chance of {percent(found[low, subject.caught])}; at {attribute.show(marks[high])}, "
        f"{percent(found[high, subject.caught])}."
    )
    note = "These chances come from the bell curves of this attribute alone, not from counting rows."
    chart = Chart(
        f"{attribute.name} and {subject.outcome}", partial(draw_lines, subject, along, chances(along).T, True)
    )
    return AttributeTable(
        sentence if table.is_readable else "", Grid("", (attribute.name, *subject.classes), rows), note, chart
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
    margin = 0 if table.is_readable else table.scale.step
    low, high = table.scale.low - margin, table.scale.high + margin
    peaks = table.means[:, None] + np.sqrt(table.variances)[:, None] * np.linspace(-3, 3, 13)
    return np.union1d(np.linspace(low, high, 200), np.clip(peaks, low, high))
