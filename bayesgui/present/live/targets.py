"""The gap to a row's target and its chance of reaching it, as `workflow/predicting/targets.py` works them out."""

import math
from dataclasses import dataclass

import numpy as np

from bayesgui.prepare.outcomes.scale import GradeScale, MarkScale
from bayesgui.prepare.scales.notation import PER_CENT
from bayesgui.present.live.calculation import Calculation
from bayesgui.present.live.estimates import EstimateFormulas
from bayesgui.present.live.formulas import (
    NOTHING,
    cell_of,
    figure,
    first_that_holds,
    first_that_works,
    interpolated,
    looked_up,
)
from bayesgui.present.live.model_sheet import SCORE, SHARE, Entry
from bayesgui.present.live.results import ResultCells
from bayesgui.present.live.values import as_stored
from bayesgui.stats.errors import SHARES
from bayesgui.stats.scores import TIE
from bayesgui.tables.table import Table
from bayesgui.tables.writing.sheet_to_write import FreeCell
from bayesgui.workflow.predicting.headings import CHANCE_OF_TARGET, GAP, TARGET
from bayesgui.workflow.predicting.targets import TargetLevel, Targets

_TIE = figure(TIE)


@dataclass(frozen=True)
class TargetCells:
    """Both are empty for a row without a target."""

    gap: str
    chance: str


def target_cells(
    targets: Targets, table: Table, results: ResultCells, estimates: EstimateFormulas, calculation: Calculation
) -> TargetCells:
    working = calculation.working
    scale = targets.estimates.scale
    calculation.sheet.add_title("Targets")
    level = working.add(TARGET, _level(targets, table, calculation))
    gap = f"ROUND({estimates.level}-{level},9)"
    if isinstance(scale, GradeScale):
        gap = f"ROUNDUP({gap},0)"
        chance = _chance_of_grade(scale, level, results, calculation)
    else:
        chance = _chance_of_mark(scale, level, estimates.expected, calculation)
    if calculation.model.outcome.high_is_worse:
        gap = f"0-{gap}"
    return TargetCells(
        working.add(GAP, f"IF(ISNUMBER({level}),{gap},{NOTHING})"),
        working.add(CHANCE_OF_TARGET, f"IF(ISNUMBER({level}),{chance},{NOTHING})"),
    )


def _level(targets: Targets, table: Table, calculation: Calculation) -> str:
    target = targets.target
    scale = targets.estimates.scale
    sheet = calculation.sheet
    if isinstance(target, TargetLevel):
        return str(sheet.add_table(["Target for all", "Level"], [[target.text, scale.level_of(target.text)]]).column(1))
    column = table[target.name]
    cell = cell_of(table, target.name)
    stored = as_stored(column)
    texts = [column.cell_texts[place] for place in np.unique(column.cells) if isinstance(stored[place], str)]
    if isinstance(scale, GradeScale):
        texts = [*scale.classes, *texts]
    levels = {text.strip(): scale.level_of(text) for text in texts if text.strip()}
    lines: list[list[Entry]] = [[text, level] for text, level in levels.items() if not math.isnan(level)]
    ways = []
    if lines:
        known = sheet.add_table([f"{column.name}, written as", "Level"], lines)
        ways.append(looked_up(f"--EXACT(LOWER({known.column(0)}),LOWER(TRIM({cell})))", known.column(1)))
    if isinstance(scale, MarkScale):
        mark = f"{cell}*{PER_CENT}" if column.unit == "%" else cell
        ways.append(f"IF(ISNUMBER({cell}),{mark},NA())")
    elif scale.is_numbered:
        ways.append(f"IF(ISNUMBER({cell}),{cell},NA())")
    return first_that_works([*ways, NOTHING])


def _chance_of_grade(scale: GradeScale, level: str, results: ResultCells, calculation: Calculation) -> str:
    lines: list[list[Entry]] = [["Level", *scale.levels], ["A grade (1 is yes)", *scale.is_grade.astype(float)]]
    table = calculation.sheet.add_table(["Result", *scale.classes], lines).columns(1)
    reaches = f"{table.line(0)}>={level}-{_TIE}"
    if calculation.model.outcome.high_is_worse:
        reaches = f"{table.line(0)}<={level}+{_TIE}"
    return f"SUMPRODUCT({results.all_chances}*({reaches})*{table.line(1)})"


def _chance_of_mark(scale: MarkScale, level: str, expected: str, calculation: Calculation) -> str:
    """A whole mark stands for everything that rounds to it."""
    step = figure(scale.step)
    if calculation.model.outcome.high_is_worse:
        last = f"INT(N({level})/{step}+{_TIE})*{step}"
        chance = _chance_below(f"{last}+{step}/2", expected, calculation)
        ends = [(f"{last}>=", scale.highest, "1"), (f"{last}<", scale.lowest, "0")]
    else:
        first = f"-INT({_TIE}-N({level})/{step})*{step}"
        chance = f"1-{_chance_below(f'{first}-{step}/2', expected, calculation)}"
        ends = [(f"{first}<=", scale.lowest, "1"), (f"{first}>", scale.highest, "0")]
    return first_that_holds([(test + figure(end), sure) for test, end, sure in ends if math.isfinite(end)], chance)


def _chance_below(mark: str, expected: str, calculation: Calculation) -> str:
    """Each curve of errors counts by how near the row's expected mark is to its own."""
    errors = calculation.model.errors
    sheet = calculation.sheet
    working = calculation.working
    assert errors
    curves = [f"Curve {number}" for number in range(1, len(errors.centres) + 1)]
    nearness = sheet.add_table(
        ["Expecting", *curves], np.column_stack([errors.centres, np.eye(len(curves))]).tolist(), SCORE
    )
    lines = [
        [FreeCell(share, SHARE), *at_share] for share, at_share in zip(SHARES.tolist(), errors.quantiles.T, strict=True)
    ]
    quantiles = sheet.add_table(["Share of the errors below", *curves], lines, SCORE)
    needed = working.add("Error at the target", f"{mark}-{expected}")
    terms = []
    for place in range(1, len(curves) + 1):
        weight = interpolated(expected, nearness.column(0), nearness.column(place))
        terms.append(f"{weight}*{interpolated(needed, quantiles.column(place), quantiles.column(0))}")
    return working.add_sum("Chance of a smaller error", terms)
