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
    classes = outcome.classes
    colours = colours_of(outcome)
    size = len(outcome.classes)
    counts = np.c_[result.scored.confusion, result.scored.confusion.sum(axis=1)]
    counts = np.r_[counts, counts.sum(axis=0, keepdims=True)]
    shares = ratio(counts, counts[:, -1:], np.nan)

    def cell(actual: int, predicted: int) -> Cell:
        count = int(counts[actual, predicted])
        share = float(shares[actual, predicted])
        figure = Cell(percent(share), share) if as_shares else Cell.count(count)
        figure = replace(figure, tip=_about(comparison, actual, predicted, count))
        if size in (actual, predicted):
            return replace(figure, strong=True)
        if actual == predicted:
            return replace(figure, shade=0.5 + 0.4 * share if count else 0.5, colour=colours[actual], strong=True)
        return replace(figure, shade=0.8 * share if count else 0, colour=NEUTRAL)

    letters = len("Really ") + max(map(len, classes)) + sum(max(len(name), len("Predicted")) for name in classes)
    if size == 2 or letters <= _MOST_LETTERS_ACROSS:
        corner = ""
        sides = [f"Really {name}" for name in classes]
        tops = [f"Predicted\n{name}" for name in classes]
    else:
        corner = "Predicted →\nReally ↓"
        sides = tops = list(classes)
    rows: list[list[Cell | str]] = [
        [side, *(cell(actual, predicted) for predicted in range(size + 1))]
        for actual, side in enumerate([*sides, "Total"])
    ]
    return Grid(comparison.name_of(result.learner), [corner, *tops, "Total"], rows)


def rows_behind(comparison: Comparison, result: ModelResult, actual: int, predicted: int) -> Grid:
    """The likeliest to need catching come first. One past the last class stands for any."""
    scored = result.scored
    validation = comparison.validation
    outcome = comparison.study.ready().outcome
    classes = outcome.classes
    size = len(outcome.classes)
    is_in_line = (scored.actual == actual) | (actual == size)
    is_in_column = (scored.predicted == predicted) | (predicted == size)
    found = np.flatnonzero(is_in_line & is_in_column)
    in_focus = scored.chances @ outcome.in_focus
    found = found[np.argsort(-in_focus[found], kind="stable")]
    rows = validation.rows[found]
    codes = np.full(len(validation.table), -1)
    chances = np.full(len(validation.table), np.nan)
    codes[rows], chances[rows] = scored.predicted[found], 100 * in_focus[found]
    added = (
        category_column("Predicted", codes, classes),
        number_column(f"Chance of {outcome.focus_name}", chances.round(1), "%", decimals=1),
    )
    parts = (validation.table.find(part.name) for part in outcome.parts)
    really = [column for column in parts if column is not None]
    title = f"{comparison.name_of(result.learner)}: {_about(comparison, actual, predicted, len(rows))}"
    return rows_grid(title, validation.table, rows, (*really, *added))


def _about(comparison: Comparison, actual: int, predicted: int, count: int) -> str:
    classes = comparison.validation.examples.classes
    total = len(classes)
    rows = counted(count, comparison.validation.row_noun)
    if actual == total and predicted == total:
        return f"{rows} tested"
    if actual == total:
        return f"{rows} predicted {classes[predicted]}"
    if predicted == total:
        return f"{rows} really {classes[actual]}"
    return f"{rows} really {classes[actual]} and predicted {classes[predicted]}"
