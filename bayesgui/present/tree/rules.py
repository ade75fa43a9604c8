"""The tree's rules as a table, those at most risk first."""

from dataclasses import replace

import numpy as np

from bayesgui.basics.arrays import Ints
from bayesgui.present.blocks import Cell, Grid
from bayesgui.present.tree.node import headline
from bayesgui.present.tree.story import Story

_READING, _ROWS, _RULE, _ANSWER = range(4)


class RulesGrid(Grid):
    """A line for each leaf."""

    def __init__(self, story: Story) -> None:
        headings = [story.reading_heading, story.noun.heading, "If"]
        if not story.is_mark:  # It would repeat the first column.
            headings.append("Then")
        super().__init__("Rules", headings)
        self.story = story
        self.leaves = _most_at_risk_first(story)

    def __len__(self) -> int:
        return len(self.leaves)

    def cell(self, row: int, column: int) -> Cell:
        story = self.story
        leaf = int(self.leaves[row])
        if column == _READING:
            return story.gauge.cell(float(story.readings[leaf]))
        if column == _ROWS:
            return replace(Cell.count(round(story.tree.weights[leaf])), tip=story.make_up(leaf))
        if column == _RULE:
            rule = headline(story, leaf)
            return Cell(rule, brief=story.names.within(rule))
        return Cell(story.prediction(leaf))


def rules_sentence(grid: RulesGrid) -> str:
    noun = grid.story.noun
    if grid.story.tree.nodes == 1:
        return f"The tree asks no questions, so one rule covers every {noun}."
    return f"{len(grid):,} rules, those at most risk first. A {noun} with no unknown value meets just one of them."


def _most_at_risk_first(story: Story) -> Ints:
    """Among equals, the rule with more rows comes first. Rules that no training row met come last."""
    leaves = np.flatnonzero(story.shape.child_count == 0)
    risks = story.readings[leaves]
    if story.is_mark and not story.model.outcome.high_is_worse:
        risks = -risks
    rows = story.tree.weights[leaves]
    return leaves[np.lexsort((-rows, -risks, rows == 0))]
