"""One node looked at closely: its training rows, and what every attribute would gain there."""

import textwrap
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.wording import counted, percent
from bayesgui.learners.c45.candidates import Candidates
from bayesgui.present.blocks import Cell, Grid, TableGrid
from bayesgui.present.rows import label_columns, rows_grid
from bayesgui.present.tree.story import Story
from bayesgui.stats.entropy import entropy
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.workflow.model import Trained

_HEADINGS = ("Question about", "Gain", "Ratio", "Entropy")
_SLIGHT_GAIN = 0.05
_LONGEST_HEADLINE = 200


@dataclass(frozen=True)
class CloseUp:
    candidates: Grid
    rows: TableGrid


def headline(story: Story, node: int) -> str:
    return "; ".join(map(str, story.rule(node))) or story.label(node)


def short_headline(story: Story, node: int) -> str:
    """A long rule gives way to its last step."""
    whole = headline(story, node)
    if len(whole) > _LONGEST_HEADLINE:
        whole = story.names.within(whole)
    last_step = textwrap.shorten(story.label(node), _LONGEST_HEADLINE, placeholder="…")
    if len(whole) <= _LONGEST_HEADLINE:
        return whole
    return f"…; {last_step}" if story.tree.parents[node] else last_step


def sentence(story: Story, node: int) -> str:
    return f"{_make_up_sentence(story, node)} {_answer_sentences(story, node)}"


def _make_up_sentence(story: Story, node: int) -> str:
    counts = story.shape.counts[node]
    if np.allclose(counts, counts.round(), rtol=0):
        return f"{story.make_up(node)}."
    return f"{story.make_up(node)} ({story.noun.plural} with a blank count in part)."


def _answer_sentences(story: Story, node: int) -> str:
    answer = story.prediction(node)
    if not story.is_mark:
        answer = f"{answer}, with a chance of {percent(story.chance(node))}"
    if story.children(node):
        name = story.attributes[story.shape.attribute[node]].name
        return f"So far the answer is {answer}. Next it asks about {name}."
    if _smoothing_shows(story, node):
        return f"It predicts {answer}, drawing on the wider branch as well (smoothing)."
    return f"It predicts {answer}."


def _smoothing_shows(story: Story, node: int) -> bool:
    """Whether the leaf's own rows would give an answer that reads differently."""
    counts = story.shape.counts[node]
    if not counts.any():
        return True
    shares = counts / counts.sum()
    if story.is_mark:
        return story.gauge.text(float(story.gauge.read(shares))) != story.prediction(node)
    return percent(shares[story.predicted[node]]) != percent(story.chance(node))


def counts_grid(story: Story, node: int) -> Grid:
    """All that a saved model knows of a node."""
    columns = story.classes, story.shape.counts[node].tolist(), story.tree.node_chances[node].tolist(), story.colours
    lines: list[list[Cell | str]] = [
        [name, Cell.count(count), Cell.share(chance, colour=colour)]
        for name, count, chance, colour in zip(*columns, strict=True)
    ]
    chance = "Chance (smoothed)" if story.tree.smoothing else "Chance"
    return Grid("Results here", (story.model.outcome.name, story.noun.heading, chance), lines)


def close_up(story: Story, trained: Trained, node: int) -> CloseUp:
    assert trained.examples is not None
    arrivals = story.tree.arrivals(trained.examples, node)
    in_part = int(np.count_nonzero(arrivals.weight < 1))
    title = counted(len(arrivals.row), story.noun)
    if in_part:
        title = f"{title} ({in_part:,} only in part)"
    table, found = trained.rows_of(arrivals.row)
    asked = [story.attributes[story.shape.attribute[one]] for one in story.path(node)[::-1] if story.children(one)]
    results = [table[part.name] for part in story.model.outcome.parts]
    rows = rows_grid(
        title, table, found, (table[one.name] for one in asked), leading=[*_readable_label(table), *results]
    )
    if not len(arrivals.row):
        return CloseUp(Grid("Candidate questions", _HEADINGS), rows)
    return CloseUp(_candidates_grid(story, node, story.tree.candidates(trained.examples, arrivals)), rows)


def _readable_label(table: Table) -> list[Column]:
    """The narrow panel has room for one label beside the result, and a name says more than an ID."""
    labels = label_columns(table, most=2)
    names = [column for column in labels if not any(map(str.isdigit, column.cell_texts[column.cells[0]]))]
    return (names or labels)[:1]


def _candidates_grid(story: Story, node: int, found: Candidates) -> Grid:
    gains, ratios, before = found.gain[0], found.gain_ratio[0], float(entropy(story.shape.counts[node]))
    by_gain = story.tree.rules.criterion == "gain"
    merits = np.where(np.isnan(gains), -1, gains if by_gain else ratios)
    best = float(np.nanmax(merits, initial=_SLIGHT_GAIN))  # The figure that decides is the one shaded.
    lines: list[list[Cell | str]] = []
    for at in np.argsort(-merits, kind="stable").tolist():
        name, asked = story.attributes[at].name, at == story.shape.attribute[node]
        figures = [
            _bits(gains[at], best if by_gain else 0.0),
            _bits(ratios[at], 0.0 if by_gain else best),
            _bits(before - gains[at]),
        ]
        lines.append([Cell(name, strong=asked, tip=f"{name} is asked here." if asked else name), *figures])
    return Grid(f"Candidate questions (entropy before asking: {abs(before):.3f} bits)", _HEADINGS, lines)


def _bits(value: float, largest: float = 0.0) -> Cell:
    if np.isnan(value):
        return Cell("–", np.nan, tip="No question about it parts enough rows, or gains more than chance would.")
    return Cell(f"{max(value, 0):.3f}", float(value), shade=float(value) / largest if largest else 0.0)
