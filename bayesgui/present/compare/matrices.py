"""Confusion matrices, labelled in words, and the rows behind each cell."""

from dataclasses import replace

import numpy as np

from bayesgui.basics.arrays import ratio
from bayesgui.basics.wording import counted, percent
from bayesgui.present.blocks import Cell, Grid, colours_of
from bayesgui.present.colours import NEUTRAL
from bayesgui.present.rows import rows_grid
from bayesgui.tables.build import category_column, number_column
from bayesgui.workflow.comparing.compare import Comparison, ModelResult

_MOST_LETTERS_ACROSS = 40
"""For three matrices to stand side by side."""
HOW_TO_READ = "Lines are what happened, columns what was predicted. Coloured cells are right."


def confusion_grid(comparison: Comparison, result: ModelResult, *, as_shares: bool = False) -> Grid:
    """Shares are of each line: the rows that really had that result."""
    outcome = comparison.study.ready().outcome
    classes, colours, size = outcome.classes, colours_of(outcome), len(outcome.classes)
    counts = np.c_[result.scored.confusion, result.scored.confusion.sum(axis=1)]
    counts = np.r_[counts, counts.sum(axis=0, keepdims=True)]
    shares = ratio(counts, counts[:, -1:], np.nan)

    def cell(actual: int, predicted: int) -> Cell:
        count, share = int(counts[actual, predicted]), float(shares[actual, predicted])
        figure = Cell(percent(share), share) if as_shares else Cell.count(count)
        figure = replace(figure, tip=_about(comparison, actual, predicted, count))
        if size in (actual, predicted):
            return replace(figure, strong=True)
        if actual == predicted:
            return replace(figure, shade=0.5 + 0.4 * share if count else 0.5, colour=colours[actual], strong=True)
        return replace(figure, shade=0.8 * share if count else 0, colour=NEUTRAL)

    letters = len("Really ") + max(map(len, classes)) + sum(max(len(name), len("Predicted")) for name in classes)
    in_full = size == 2 or letters <= _MOST_LETTERS_ACROSS
    sides = [*(f"Really {name}" if in_full else name for name in classes), "Total"]
    tops = [f"Predicted\n{name}" if in_full else name for name in classes]
    rows: list[list[Cell | str]] = [[sides[at], *(cell(at, to) for to in range(size + 1))] for at in range(size + 1)]
    return Grid(comparison.name_of(result.learner), ["" if in_full else "Predicted →\nReally ↓", *tops, "Total"], rows)


def rows_behind(comparison: Comparison, result: ModelResult, actual: int, predicted: int) -> Grid:
    """The likeliest to need catching come first. One past the last class stands for any."""
    scored, validation, outcome = result.scored, comparison.validation, comparison.study.ready().outcome
    classes, size = outcome.classes, len(outcome.classes)
    found = np.flatnonzero(
        ((scored.actual == actual) | (actual == size)) & ((scored.predicted == predicted) | (predicted == size))
    )
    in_focus = scored.chances @ outcome.in_focus
    found = found[np.argsort(-in_focus[found], kind="stable")]
    rows = validation.rows[found]
    codes, chances = np.full(len(validation.table), -1), np.full(len(validation.table), np.nan)
    codes[rows], chances[rows] = scored.predicted[found], 100 * in_focus[found]
    added = (
        category_column("Predicted", codes, classes),
        number_column(f"Chance of {outcome.focus_name}", chances.round(1), "%", decimals=1),
    )
    really = (column for part in outcome.parts if (column := validation.table.find(part.name)) is not None)
    title = f"{comparison.name_of(result.learner)}: {_about(comparison, actual, predicted, len(rows))}"
    return rows_grid(title, validation.table, rows, (*really, *added))


def _about(comparison: Comparison, actual: int, predicted: int, count: int) -> str:
    classes = comparison.validation.examples.classes
    facts = [
        f"{word} {classes[at]}" for word, at in (("really", actual), ("predicted", predicted)) if at < len(classes)
    ]
    return f"{counted(count, comparison.validation.row_noun)} {' and '.join(facts) or 'tested'}"
