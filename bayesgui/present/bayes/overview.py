"""A naive Bayes model as a whole: its priors, its attributes in order of strength, and how they were chosen."""

from dataclasses import dataclass, replace

import numpy as np

from bayesgui.basics.arrays import ratio
from bayesgui.basics.wording import counted, number, percent
from bayesgui.learners.full_bayes import FullBayesFit
from bayesgui.learners.naive_bayes import NaiveBayesFit
from bayesgui.present.blocks import Block, Cell, Grid, Paragraph, colours_of
from bayesgui.present.colours import NEUTRAL
from bayesgui.workflow.model import Model

WEIGHTS = (
    "A weight of 1 takes an attribute's table at face value. A lower weight stops related columns from counting "
    "twice, and 0 leaves the attribute out."
)
_INFLUENCE = "Its share of the evidence: how much it says about the outcome, times any weight."


@dataclass(frozen=True)
class _SelectionWording:
    start: str
    step: str
    refused: str
    exhausted: str


_ADDING = _SelectionWording(
    start="Start with none",
    step="Add {name}",
    refused="It stopped because the best next step, adding {name}, would leave {errors}.",
    exhausted="It stopped because there was nothing left to add.",
)
_REMOVING = _SelectionWording(
    start="Start with all",
    step="Remove {name}",
    refused="It stopped because the best next step, removing {name}, would leave {errors}.",
    exhausted="It stopped because there was nothing left to remove.",
)


def naive_part(model: Model) -> NaiveBayesFit:
    fit = model.fitted.naive if isinstance(model.fitted, FullBayesFit) else model.fitted
    assert isinstance(fit, NaiveBayesFit)
    return fit


def strongest_first(fit: NaiveBayesFit) -> list[int]:
    """Every attribute. Those that are not used come last, in order of what they say alone."""
    order: list[int] = np.lexsort((-fit.information, -fit.importance())).tolist()
    return order


def priors_grid(model: Model) -> Grid:
    fit = naive_part(model)
    results = zip(model.outcome.classes, fit.class_counts, fit.priors, colours_of(model.outcome), strict=True)
    tip = f"Smoothing adds {number(fit.smoothing)} to each count." if fit.smoothing else ""
    rows: list[list[Cell | str]] = [
        [name, Cell.count(count), replace(Cell.share(prior, 1, colour), tip=tip)]
        for name, count, prior, colour in results
    ]
    chance = "Chance (smoothed)" if fit.smoothing else "Chance"
    return Grid("Before anything is known (priors)", (model.outcome.name, model.row_noun.heading, chance), rows)


def attributes_grid(model: Model, order: list[int]) -> Grid:
    fit = naive_part(model)
    attributes = model.attributes
    importance = fit.importance()
    shares = ratio(importance, importance.sum())
    shades = ratio(importance, importance.max(initial=0))
    rows: list[list[Cell | str]] = []
    for at in order:
        line: list[Cell | str] = [attributes[at].name]
        if fit.is_weighted:
            line.append(weight_cell(fit.weights[at]))
        influence = percent(shares[at]) if importance[at] else "not used"
        rows.append([*line, Cell(influence, shares[at], shades[at], NEUTRAL, tip=_INFLUENCE)])
    headings = ["Attribute", "Influence"]
    if fit.is_weighted:
        headings.insert(1, "Weight")
    return Grid("Attributes, strongest first", headings, rows)


def weight_cell(weight: float) -> Cell:
    return Cell(f"{weight:.2f}" if weight >= 0.005 or not weight else "<0.01", weight, tip=WEIGHTS)


def role_sentence(fit: NaiveBayesFit, at: int) -> str:
    """What part an attribute plays, where that is not simply a full one."""
    if not fit.tables[at].is_readable:
        return "Not used: it is blank or the same in every training row."
    if fit.selection and not fit.selection.keeps(at):
        return "Not used: it was left out when attributes were chosen."
    if not fit.weights[at]:
        return "Not used: it adds nothing to what the other attributes say."
    if not fit.is_weighted:
        return ""
    return f"Its weight is {weight_cell(fit.weights[at]).text}; a weight of 1 takes a table at face value."


def selection_blocks(model: Model) -> list[Block]:
    selection = naive_part(model).selection
    if selection is None:
        return []
    wording = _ADDING if selection.method == "add" else _REMOVING
    rows: list[list[Cell | str]] = [[wording.start, Cell.count(selection.errors_at_start)]]
    errors_left = selection.errors_at_start
    for step in selection.steps:
        rows.append([wording.step.format(name=model.attributes[step.attribute].name), Cell.count(step.errors)])
        errors_left = step.errors
    if selection.refused:
        name = model.attributes[selection.refused.attribute].name
        ending = wording.refused.format(name=name, errors=counted(selection.refused.errors, "error"))
    elif errors_left:
        ending = wording.exhausted
    else:
        ending = "It stopped because there were no errors."
    return [Grid("How the attributes were chosen", ("Step", "Training errors"), rows), Paragraph(ending, aside=True)]
