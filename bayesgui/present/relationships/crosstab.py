"""The confusion matrix of two columns, with its errors per row and column."""

import numpy as np

from bayesgui.basics.arrays import ratio
from bayesgui.basics.row_noun import RowNoun
from bayesgui.basics.wording import counted, percent
from bayesgui.present.blocks import Cell, Grid
from bayesgui.present.colours import NEUTRAL
from bayesgui.workflow.studying.crosstab import Crosstab


def crosstab_sentences(found: Crosstab, noun: RowNoun = RowNoun.ROW) -> str:
    counts = found.counts
    actual = found.actual.name
    predicted = found.predicted.name
    total = int(counts.sum())
    rows = counted(total, noun)
    if not found.comparable:
        return f"{actual} and {predicted} have no value in common, so {rows} are counted but not marked."
    right = int(np.trace(counts))
    share = percent(right / total)
    if found.banded:
        sentences = [f"{predicted} is in the same band as {actual} for {right:,} of {rows} ({share})."]
    else:
        sentences = [f"{predicted} matches {actual} for {right:,} of {rows} ({share})."]
    if found.actual.ordered and right < total:
        sentences += _about_the_misses(found)
    return " ".join(sentences)


def _about_the_misses(found: Crosstab) -> list[str]:
    counts = found.counts
    higher = np.triu(counts, 1).sum()
    lower = np.tril(counts, -1).sum()
    sentences = [f"It is higher for {higher:,} and lower for {lower:,}."]
    if len(counts) <= 3:
        return sentences
    near = percent(np.tril(np.triu(counts, -1), 1).sum() / counts.sum())
    if found.banded:
        return [*sentences, f"It is the same or the next band for {near}."]
    return [*sentences, f"It is the same or the next value for {near}."]


def crosstab_grid(found: Crosstab) -> Grid:
    """Counts start in the second column."""
    counts = found.counts
    shades = ratio(counts, counts.sum(axis=1, keepdims=True))

    def cell(down: int, across: int) -> Cell:
        right = found.comparable and down == across
        count = int(counts[down, across])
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
