"""A table over a mark's fine bands, told in marks: each value's average, in place of a column for every band."""

from dataclasses import replace

import numpy as np

from bayesgui.basics.arrays import Floats, ratio
from bayesgui.learners.naive_bayes.counts import Counts
from bayesgui.learners.naive_bayes.curves import Curves
from bayesgui.present.bayes.curves import chances_of_absences, chances_of_marks, round_numbers
from bayesgui.present.bayes.table import AttributeTable, TableLabels
from bayesgui.present.blocks import Cell, Grid
from bayesgui.present.gauge import Gauge

_FEWEST_TO_MENTION = 5


def in_marks(
    by_value: AttributeTable, labels: TableLabels, gauge: Gauge, table: Counts | Curves, priors: Floats
) -> AttributeTable:
    """It keeps the chart, which shows how the bands are shared."""
    if isinstance(table, Counts):
        return _averages(by_value, labels, gauge, table)
    return _along_the_number(by_value, labels, gauge, table, priors)


def _averages(by_value: AttributeTable, labels: TableLabels, gauge: Gauge, table: Counts) -> AttributeTable:
    values = [by_value.grid.cell(line, 0).text for line in range(len(by_value.grid))]
    sizes = table.counts.sum(axis=0)
    averages = gauge.read(ratio(table.counts, sizes, np.nan).T)
    rows: list[list[Cell | str]] = [
        [value, Cell.count(size), gauge.cell(average)]
        for value, size, average in zip(values, sizes.tolist(), averages.tolist(), strict=True)
    ]
    grid = Grid("", (labels.attribute.name, labels.noun.heading, f"Average {labels.outcome}"), rows)
    grid.line_counts = sizes[:, None]
    note = f"Each {labels.noun} counts as the usual mark of a band, so the averages are close but not exact."
    common = np.flatnonzero(sizes >= _FEWEST_TO_MENTION)
    if len(common) < 2:
        return replace(by_value, sentence="", grid=grid, note=note)
    low, high = common[np.argsort(averages[common])[[0, -1]]]
    sentence = (
        f"{labels.outcome} averages {gauge.text(averages[low])} where {labels.attribute.name} is {values[low]}, "
        f"and {gauge.text(averages[high])} where it is {values[high]}."
    )
    return replace(by_value, sentence=sentence, grid=grid, note=note, fewest_rows=float(sizes[[low, high]].min()))


def _along_the_number(
    by_value: AttributeTable, labels: TableLabels, gauge: Gauge, table: Curves, priors: Floats
) -> AttributeTable:
    attribute = labels.attribute
    numbers = round_numbers(table.scale)
    chances = np.vstack([chances_of_marks(table, priors, numbers), chances_of_absences(table, priors)])
    names = [*map(attribute.show, numbers), *attribute.absence_names]
    expected = gauge.read(chances)
    rows = [[Cell(name), gauge.cell(mark)] for name, mark in zip(names, expected, strict=True)]
    low, high = (1, len(numbers) - 2) if len(numbers) > 3 else (0, len(numbers) - 1)
    sentence = (
        f"With {attribute.name} at {attribute.show(numbers[low])}, the expected {labels.outcome} is "
        f"{gauge.text(expected[low])}; at {attribute.show(numbers[high])}, it is {gauge.text(expected[high])}."
    )
    note = f"These figures come from the bell curves of this attribute alone, not from counting {labels.noun.plural}."
    grid = Grid("", (attribute.name, gauge.heading), rows)
    return replace(by_value, sentence=sentence if table.varies else "", grid=grid, note=note)
