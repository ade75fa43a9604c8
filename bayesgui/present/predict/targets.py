"""Predictions against targets: cells, exported columns and sentences."""

import numpy as np

from bayesgui.basics.wording import counted, number, percent
from bayesgui.prepare.outcomes.scale_wording import place_text, range_text
from bayesgui.present.blocks import Cell
from bayesgui.present.colours import LIKELY_COLOUR, UNLIKELY_COLOUR
from bayesgui.tables.build import chance_column, number_column
from bayesgui.tables.column import Column
from bayesgui.workflow.predicting.headings import CHANCE_OF_TARGET, GAP
from bayesgui.workflow.predicting.targets import TargetLevel, Targets

ABOUT_GAPS = "A gap is the expected result less the target, so one below zero falls short."
ABOUT_COLOURS = "Orange is unlikely to reach the target, and blue is likely."
_EVEN = 0.5


def target_columns(targets: Targets) -> list[Column]:
    return [number_column(GAP, targets.gaps), chance_column(CHANCE_OF_TARGET, targets.chances)]


def gap_text(gap: float) -> str:
    """`+1`, `0` or `-2`, with a true minus sign so that it lines up with the plus."""
    if np.isnan(gap):
        return ""
    size = number(abs(gap), digits=3)
    if gap == 0:
        return size
    return f"+{size}" if gap > 0 else f"\N{MINUS SIGN}{size}"


def by_chance_of_target(text: str, value: float | None, chance: float, tip: str = "") -> Cell:
    """The further the chance is from even, the deeper the colour."""
    if np.isnan(chance):
        return Cell(text, value, tip=tip)
    colour = LIKELY_COLOUR if chance >= _EVEN else UNLIKELY_COLOUR
    return Cell(text, value, abs(chance - _EVEN) / _EVEN, colour, tip=tip)


def chance_cell(targets: Targets, row: int) -> Cell:
    chance = float(targets.chances[row])
    return by_chance_of_target(percent(chance), chance, chance)


def row_sentence(targets: Targets, row: int) -> str:
    estimates = targets.estimates
    outcome = targets.estimates.outcome
    low, high = estimates.likely
    expected = place_text(outcome, float(estimates.expected[row]))
    likely = range_text(outcome, float(low[row]), float(high[row]))
    if not targets.is_known[row]:
        return f"Expected {expected} (likely {likely}). There is no target."
    chance = percent(float(targets.chances[row]))
    return f"Expected {expected} (likely {likely}). Target {targets.texts[row]}, with a {chance} chance of reaching it."


def target_name(targets: Targets) -> str:
    """`Maths Target`, or `4 or better`."""
    target = targets.target
    return f"{target.text} or better" if isinstance(target, TargetLevel) else target.name


def targets_sentence(targets: Targets) -> str:
    rows = counted(len(targets.ranked), targets.predictions.row_noun)
    reaching = round(float(np.nansum(targets.chances)))
    if isinstance(targets.target, TargetLevel):
        return f"About {reaching:,} of {rows} are forecast to reach {target_name(targets)}."
    return f"About {reaching:,} of {rows} are forecast to reach their {target_name(targets)}."
