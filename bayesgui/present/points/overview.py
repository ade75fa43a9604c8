"""What a points model learned: the table of points, and what a total means."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.short_names import ShortNames
from bayesgui.basics.wording import listed, number, shortened
from bayesgui.learners.points.solving import POINTS_TO_DOUBLE_ODDS
from bayesgui.present.blocks import Block, Cell, Chart, Grid, Paragraph
from bayesgui.present.colours import Look
from bayesgui.present.points.card import PointsCard
from bayesgui.stats.links import logit
from bayesgui.workflow.model import Model

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.figure import Figure

HOW_TO_READ_NUMBERS = "A number between two lines earns points in proportion. An unknown value earns none."
_CHANCES_IN_THE_KEY = (0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95)
_MOST_BARS = 16
_LETTERS_ACROSS = 60


@dataclass(frozen=True, eq=False)
class PointsLine:
    at: int
    value: str
    points: Floats
    """One for each total."""


def describe_points(model: Model) -> list[Block]:
    card = PointsCard.of(model)
    blocks: list[Block] = [Paragraph(method_sentence(card)), points_grid(card)]
    blocks.append(Paragraph(f"{HOW_TO_READ_NUMBERS} {unused_sentence(card)}".strip(), aside=True))
    key = key_grid(card)
    if key:
        blocks.append(key)
    return blocks


def method_sentence(card: PointsCard) -> str:
    outcome = card.model.outcome
    if card.fit.in_marks:
        return f"Add the points to the start. The total is the expected {outcome.name}."
    if card.has_total_each:
        return (
            "Add up each result's points. The highest total is the likeliest result, "
            f"and a lead of {POINTS_TO_DOUBLE_ODDS} points makes it twice as likely as another."
        )
    if card.is_two_way:
        result = outcome.classes[card.toward]
        return f"Add the points to the start. Every {POINTS_TO_DOUBLE_ODDS} points double the odds of {result}."
    return f"Add the points to the start. The total shows where {outcome.name} is likely to lie."


def unused_sentence(card: PointsCard) -> str:
    unused = [one.name for one, table in zip(card.model.attributes, card.fit.tables, strict=True) if not table]
    return f"No points come from {listed(unused, most=8)}." if unused else ""


def lines_of(card: PointsCard, at: int) -> list[PointsLine]:
    table = card.fit.tables[at]
    assert table
    attribute = card.model.attributes[at]
    if table.knots is None:
        values = list(attribute.values)
    else:
        values = [attribute.show(knot, 4) for knot in table.knots.tolist()]
        if len(values) > 2 and table.knots[0] != 0:
            values[0] = f"{values[0]} or less"
        if len(values) > 2:
            values[-1] = f"{values[-1]} or more"
        values += attribute.absence_names
    return [PointsLine(at, value, points) for value, points in zip(values, table.points, strict=True)]


def all_lines(card: PointsCard) -> list[PointsLine]:
    return [line for at in card.strongest_first for line in lines_of(card, at)]


def points_grid(card: PointsCard) -> Grid:
    """The start, and then `all_lines`."""
    rows: list[list[Cell | str]] = [[Cell("Start", strong=True), "", *card.cells(card.fit.start, is_total=True)]]
    for at in card.strongest_first:
        name = card.model.attributes[at].name
        for line in lines_of(card, at):
            rows.append([Cell(name, strong=True), line.value, *card.cells(line.points)])
            name = ""
    return Grid("Points table", ("Column", "Value", *card.headings), rows)


def key_grid(card: PointsCard) -> Grid | None:
    """From a total to the answer. None where the totals speak for themselves."""
    if card.fit.in_marks or card.fit.cuts is None or not len(card.fit.cuts):
        return None
    outcome = card.model.outcome
    if card.is_two_way:
        chances = np.array(_CHANCES_IN_THE_KEY)
        totals = logit(chances) / card.fit.log_odds_per_point
        colour = card.colour(0, card.sign)
        rows = [
            [Cell(str(round(total)), total), Cell.share(chance, colour=colour)]
            for total, chance in zip(totals.tolist(), chances.tolist(), strict=True)
        ]
        return Grid("What a total means", ("Total", f"Chance of {outcome.classes[card.toward]}"), rows)
    cuts = [number(round(cut, 1)) for cut in card.fit.cuts.tolist()]
    ranges = [f"under {cuts[0]}", *(f"{low} to {high}" for low, high in pairwise(cuts)), f"over {cuts[-1]}"]
    results = [outcome.classes[code] for code in card.learned]
    return Grid("What a total means", ("Total", f"Middle {outcome.name}"), list(zip(ranges, results, strict=True)))


def points_chart(card: PointsCard, at: int) -> Chart:
    return Chart(f"Points for {card.model.attributes[at].name}", partial(_draw, card, at))


def _draw(card: PointsCard, at: int, figure: "Figure", look: Look) -> None:
    table = card.fit.tables[at]
    assert table
    attribute = card.model.attributes[at]
    axes = figure.add_subplot()
    axes.axhline(0, color=look.muted, linewidth=0.8)
    axes.set_ylabel("Points")
    axes.grid(axis="y")
    points = card.sign * table.points
    totals = range(points.shape[1])
    colours = [card.colour(total, 1) if card.has_total_each else look.accent for total in totals]

    if table.knots is not None and len(table.knots) > 1:
        knots = table.knots
        keys = [axes.plot(knots, points[: len(knots), total], "o-", color=colours[total])[0] for total in totals]
        axes.xaxis.set_major_formatter(lambda value, _: attribute.show(round(value, 12)))
        handles: list[Artist] = list(keys)
    else:
        widest = np.sort(np.argsort(-np.abs(points).max(axis=1), kind="stable")[:_MOST_BARS])
        places = np.arange(len(widest))
        width = 0.7 / len(totals)
        handles = [
            axes.bar(places - 0.35 + width * (total + 0.5), points[widest, total], width, color=colours[total])[0]
            for total in totals
        ]
        lines = lines_of(card, at)
        values = ShortNames(line.value for line in lines)
        labels = [values.cut(lines[line].value, 18) for line in widest.tolist()]
        if len(labels) * max(map(len, labels)) > _LETTERS_ACROSS:
            axes.set_xticks(places, labels, rotation=40, ha="right", rotation_mode="anchor")
        else:
            axes.set_xticks(places, labels)
    if card.has_total_each:
        figure.legend(handles, list(map(shortened, card.headings)), loc="outside right upper")
