"""Errors by group, where nothing is being caught: how often each group is right, and how far off it is."""

import math
from collections.abc import Sequence

from bayesgui.basics.wording import listed, percent
from bayesgui.prepare.outcomes.scale_wording import distance_text
from bayesgui.present.blocks import Block, Cell, Grid, Paragraph
from bayesgui.present.compare.phrases import span_cell
from bayesgui.tables.column import Column
from bayesgui.workflow.comparing.compare import Comparison, ModelResult
from bayesgui.workflow.comparing.groups import FEWEST_TO_JUDGE, GroupAccuracy, accuracy_by_group, standing_out


def group_accuracy_blocks(comparison: Comparison, result: ModelResult, column: Column, to_publish: bool) -> list[Block]:
    groups = accuracy_by_group(comparison, result.scored, column, to_publish=to_publish)
    if len(groups) < 2:
        return [Paragraph(f"The groups of {column.name} are too small to compare.")]
    noun = comparison.validation.row_noun
    notes = [f"Groups of fewer than {FEWEST_TO_JUDGE} {noun.plural} are too few to judge, and are not listed."]
    if comparison.outcome.scale:
        notes.append("Real less expected is above 0 where a group's results were higher than the model expected.")
    return [
        Paragraph(_finding(comparison, comparison.name_of(result.learner), column.name, groups)),
        _grid(comparison, column.name, groups),
        Paragraph(" ".join(notes), aside=True),
    ]


def _finding(comparison: Comparison, model: str, column: str, groups: Sequence[GroupAccuracy]) -> str:
    outcome, sentences = comparison.outcome, []
    biased = [group for group in groups if group.is_biased]
    overrated = [f"{one.name} ({distance_text(outcome, one.bias)})" for one in biased if one.bias < 0]
    underrated = [f"{one.name} ({distance_text(outcome, one.bias)})" for one in biased if one.bias > 0]
    less_right = [
        f"{groups[at].name} ({percent(its.value)}, against {percent(rest.value)})"
        for at, its, rest in standing_out([group.right for group in groups])
        if its.value < rest.value
    ]
    if overrated:
        sentences.append(f"{model} clearly expects too high a result where {column} is {listed(overrated, most=4)}.")
    if underrated:
        sentences.append(f"{model} clearly expects too low a result where {column} is {listed(underrated, most=4)}.")
    if less_right:
        sentences.append(f"{model} is clearly right less often where {column} is {listed(less_right, most=4)}.")
    return " ".join(sentences) or f"Split by {column}, {model} is not clearly worse for any group."


def _grid(comparison: Comparison, column: str, groups: Sequence[GroupAccuracy]) -> Grid:
    outcome = comparison.outcome
    count = comparison.validation.row_noun.heading
    headings = [column, count, "Right", "Likely range"]
    if outcome.predicts_mark:
        headings = [column, count, "Inside their\nrange", "In the\nlong run"]
    if outcome.scale:
        headings += ["Average\nerror", "Real less\nexpected"]
    rows = []
    for group in groups:
        row: list[Cell | str] = [group.name, Cell.count(group.rows)]
        if group.right:
            row += [Cell.share(group.right.value), span_cell(group.right)]
        else:
            row += [Cell.share(math.nan), Cell("hidden", math.nan)]
        if outcome.scale:
            row += [Cell.number(group.mae, 2), Cell(f"{group.bias:+z.2f}", group.bias, strong=group.is_biased)]
        rows.append(row)
    return Grid("", headings, rows)
