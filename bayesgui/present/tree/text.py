"""The tree as an outline and as if-then rules, and the path that one case takes."""

from collections.abc import Iterator

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags
from bayesgui.basics.wording import counted, percent
from bayesgui.prepare.examples import Examples
from bayesgui.present.blocks import Block, Cell, Code, Grid, Paragraph
from bayesgui.present.missing import case_text
from bayesgui.present.tree.conditions import one_line
from bayesgui.present.tree.figure import tree_charts
from bayesgui.present.tree.node import headline
from bayesgui.present.tree.story import Story
from bayesgui.workflow.model import Model
from bayesgui.workflow.privacy import FEWEST_TO_PUBLISH

_MOST_LEAVES_IN_OUTLINE = 400
_MOST_LEAVES_IN_WORKING = 12
_BUSIEST_LEAVES = 10


def describe(model: Model, *, hides_small_counts: bool = False) -> list[Block]:
    story = Story(model, hides_small_counts=hides_small_counts)
    if story.tree.nodes == 1:
        return [Paragraph(f"{no_questions(story)} {_ending(story, 0)}.")]
    is_open = story.opening(_MOST_LEAVES_IN_OUTLINE, story.tree.nodes)
    notes = _notes(story)
    if (story.shape.child_count[~is_open] > 0).any():
        notes.append("Lines that end in … go on to ask more; the tree's rules list every branch.")
    outline = Code("\n".join(_outline(story, is_open)))
    rules = _busiest_rules(story, FEWEST_TO_PUBLISH if hides_small_counts else 0)
    return [*tree_charts(story), *rules, outline, Paragraph(" ".join(notes), aside=True)]


def _busiest_rules(story: Story, fewest_rows: int) -> list[Grid]:
    """None for a tree that can be taken in at a glance."""
    leaves = np.flatnonzero(story.shape.child_count == 0)
    weights = story.tree.weights
    if len(leaves) <= _BUSIEST_LEAVES:
        return []
    lines: list[list[Cell | str]] = [
        [headline(story, leaf), story.prediction(leaf), Cell.count(round(weights[leaf])), _gauge_cell(story, leaf)]
        for leaf in leaves[np.argsort(-weights[leaves], kind="stable")[:_BUSIEST_LEAVES]].tolist()
        if weights[leaf] >= fewest_rows
    ]
    headings: tuple[str, ...] = ("If", "Then", story.noun.heading, story.gauge.heading)
    if story.is_mark:  # The last column would repeat the second.
        headings = headings[:-1]
        lines = [line[:-1] for line in lines]
    return [Grid(f"The rules that cover the most {story.noun.plural}", headings, lines)]


def rules_text(model: Model) -> str:
    story = Story(model)
    if story.tree.nodes == 1:
        return f"{no_questions(story)} {_ending(story, 0)}."
    outcome = one_line(model.outcome.name)
    rules = (
        f"{number}. IF {'  AND  '.join(map(str, rule))}\n    THEN {outcome}: {_ending(story, leaf)}"
        for number, (leaf, rule) in enumerate(story.rules(), 1)
    )
    return "\n\n".join([*rules, *_notes(story)])


def working(model: Model, case: Examples) -> list[Block]:
    story = Story(model)
    if story.tree.nodes == 1:
        return [Paragraph(f"{no_questions(story)} {_ending(story, 0)}.")]
    visits = story.tree.visits(case)
    shares = dict(zip(visits.node.tolist(), visits.weight.tolist(), strict=True))
    path = [0]
    while len(taken := [child for child in story.children(path[-1]) if child in shares]) == 1:
        path += taken
    blocks: list[Block] = [_path_grid(story, case, path)]
    if taken:
        blocks += _sharing(story, case, path[-1], shares)
    return blocks + ([Paragraph(_about_smoothing(story), aside=True)] if story.tree.smoothing else [])


def no_questions(story: Story) -> str:
    noun = story.noun
    return f"No question told the {noun.plural} apart well enough to keep, so every {noun} gets the same answer."


def _notes(story: Story) -> list[str]:
    notes = [
        f"A {story.noun} with an unknown value goes down every branch of that question, in shares, "
        "and the chances are averaged."
    ]
    if story.tree.smoothing:
        notes.append(_about_smoothing(story))
    return notes


def _about_smoothing(story: Story) -> str:
    return (
        f"A branch with few {story.noun.plural} also draws on the wider branch above it (smoothing), "
        "so its chance is more cautious than its counts, and its answer can go against them."
    )


def _ending(story: Story, node: int) -> str:
    if story.is_mark:
        return f"{story.prediction(node)} ({story.support(node)})"
    return f"{story.prediction(node)}, {percent(story.chance(node))} chance ({story.support(node)})"


def _outline(story: Story, is_open: Flags) -> Iterator[str]:
    pending = [(child, 0) for child in reversed(story.children(0))]
    while pending:
        node, depth = pending.pop()
        line = "|   " * depth + story.label(node)
        if is_open[node]:
            pending += [(child, depth + 1) for child in reversed(story.children(node))]
            yield line
        else:
            yield f"{line} -> {_ending(story, node)}{' …' if story.children(node) else ''}"


def _path_grid(story: Story, case: Examples, path: list[int]) -> Grid:
    answers = ["", *(case_text(case, int(story.shape.attribute[node])) or "unknown" for node in path[:-1])]
    lines: list[list[Cell | str]] = [
        [story.label(node), answer, Cell.count(story.tree.weights[node]), _gauge_cell(story, node)]
        for node, answer in zip(path, answers, strict=True)
    ]
    return Grid("The path through the tree", ("Branch", "This case", story.noun.heading, story.gauge.heading), lines)


def _sharing(story: Story, case: Examples, fork: int, shares: dict[int, float]) -> list[Block]:
    """The leaves that a case reaches in part, from the question that it could not answer."""
    at = int(story.shape.attribute[fork])
    so_far = story.rule(fork)
    leaves = sorted((node for node in shares if not story.children(node)), key=lambda node: -shares[node])
    shown = leaves[:_MOST_LEAVES_IN_WORKING]
    rest = leaves[_MOST_LEAVES_IN_WORKING:]
    routes = ["; ".join(str(step) for step in story.rule(leaf) if step not in so_far) for leaf in shown]
    lines: list[list[Cell | str]] = [
        [Cell(route, tip=route), Cell.share(shares[leaf]), _gauge_cell(story, leaf)]
        for leaf, route in zip(shown, routes, strict=True)
    ]
    if rest:
        lines.append([counted(len(rest), "more leaf", "more leaves"), *_averaged(story, rest, shares)])
    lines.append([Cell("Together", strong=True), *_averaged(story, leaves, shares)])
    name = story.attributes[at].name
    why = f"{name} has a value that no training row had here."
    if case.ranks[at, 0] == BLANK:
        why = f"{name} is unknown."
    return [
        Paragraph(f"{why} So the case follows every branch, as the training rows did."),
        Grid("Where it ends up", ("Branches", "Share", story.gauge.heading), lines),
    ]


def _averaged(story: Story, leaves: list[int], shares: dict[int, float]) -> list[Cell]:
    weights = [shares[leaf] for leaf in leaves]
    reading = np.average(story.readings[leaves], weights=weights)
    return [Cell.share(sum(weights)), story.gauge.cell(float(reading))]


def _gauge_cell(story: Story, node: int) -> Cell:
    return story.gauge.cell(float(story.readings[node]))
