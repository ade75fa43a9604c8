"""The confusion matrix of two columns, with its errors per row and column."""

import numpy as np

from bayesgui.basics.arrays import ratio
from bayesgui.basics.wording import counted, percent
from bayesgui.present.blocks import Cell, Grid
from bayesgui.present.colours import NEUTRAL
from bayesgui.workflow.studying.crosstab import Crosstab


def crosstab_sentences(found: Crosstab) -> str:
    counts, actual, predicted = found.counts, found.actual.name, found.predicted.name
    rows, right = int(counts.sum()), int(np.trace(counts))
    if not found.comparable:
        return (
            f"{actual} and {predicted} have no value in common, so {counted(rows, 'row')} are counted but not marked."
        )
    matches = "is in the same band as" if found.banded else "matches"
    text = f"{predicted} {matches} {actual} for {right:,} of {counted(rows, 'row')} ({percent(right / rows)})."
    if found.actual.ordered and right < rows:
        text += f" It is higher for {np.triu(counts, 1).sum():,} and lower for {np.tril(counts, -1).sum():,}."
    if found.actual.ordered and right < rows and len(counts) > 3:
        near = np.tril(np.triu(counts, -1), 1).sum() / rows
        text += f" It is the same or the next {'band' if found.banded else 'value'} for {percent(near)}."
    return text


def crosstab_grid(found: Crosstab) -> Grid:
    """Counts start in the second column."""
    counts = found.counts
    shades = ratio(counts, counts.sum(axis=1, keepdims=True))

    def cell(down: int, across: int) -> Cell:
        right, count = found.comparable and down == across, int(counts[down, across])
        colour = NEUTRAL if found.comparable and not right else ""
        return Cell(f"{count:,}", count, float(shades[down, across]), colour, strong=right)

    rows = [
        [Cell(value), *(cell(down, at) for at in range(counts.shape[1]))]
        for down, value in enumerate(found.actual.values)
    ]
    headings = [found.actual.name, *found.predicted.values]
    margins = {"Total": counts}
    if found.comparable:
        margins["Errors"] = counts - np.diag(np.diag(counts))
    for name, part in margins.items():
        headings.append(name)
        for row, total in zip(rows, part.sum(axis=1).tolist(), strict=False):
            row.append(Cell.count(total))
        corner = [Cell.count(int(part.sum()), strong=True) if other == name else Cell("") for other in margins]
        rows.append([Cell(name, strong=True), *map(Cell.count, part.sum(axis=0).tolist()), *corner])
    return Grid(f"{found.actual.name} down, {found.predicted.name} across", headings, rows)
