"""The expected mark or grade and its likely range, as `workflow/estimates.py` works them out."""

from dataclasses import dataclass

import numpy as np

from bayesgui.prepare.outcomes.scale import GradeScale, MarkScale
from bayesgui.prepare.scales.notation import PER_CENT
from bayesgui.present.live.calculation import Calculation
from bayesgui.present.live.formulas import Area, figure, interpolated, kept_between
from bayesgui.present.live.model_sheet import SCORE, Entry
from bayesgui.present.live.results import ResultCells
from bayesgui.present.live.values import names_as_stored
from bayesgui.stats.errors import ErrorCurves
from bayesgui.stats.scores import TIE
from bayesgui.workflow.predicting.headings import EXPECTED, LIKELY_FROM, LIKELY_TO

_TIE = figure(TIE)
_NOTES = (
    "The expected result is the total of the points, or else the results' places weighted by their chances.",
    "The likely range adds the errors that the model made on rows that it had not seen.",
)


@dataclass(frozen=True)
class EstimateFormulas:
    expected: str
    """The cell of the place on the scale, not rounded."""
    level: str
    """What the expected result, as it is shown, counts as against a target."""
    shown: dict[str, str]
    """By heading."""


def estimate_formulas(
    errors: ErrorCurves, results: ResultCells, mark: str | None, calculation: Calculation
) -> EstimateFormulas:
    outcome = calculation.model.outcome
    sheet = calculation.sheet
    working = calculation.working
    scale = outcome.scale
    assert scale
    sheet.add_title("What to expect", *_NOTES)
    if mark and isinstance(scale, MarkScale):
        expected = working.add(EXPECTED, kept_between(mark, scale.lowest, scale.highest))
    else:
        places = sheet.add_table(["Result", *outcome.classes], [["Place", *outcome.places]], SCORE).columns(1)
        expected = working.add(EXPECTED, f"SUMPRODUCT({results.all_chances}*{places})")
    lows, highs = errors.likely_range(errors.centres)
    lines = np.column_stack([errors.centres, lows - errors.centres, highs - errors.centres]).tolist()
    table = sheet.add_table(["Expecting", "Likely from, add", "Likely to, add"], lines, SCORE)
    low = working.add(LIKELY_FROM, f"{expected}+{interpolated(expected, table.column(0), table.column(1))}")
    high = working.add(LIKELY_TO, f"{expected}+{interpolated(expected, table.column(0), table.column(2))}")
    if isinstance(scale, GradeScale):
        return _in_grades(scale, expected, low, high, calculation)
    return _in_marks(scale, expected, low, high)


def _in_marks(scale: MarkScale, expected: str, low: str, high: str) -> EstimateFormulas:
    step = figure(scale.step)
    nearest = _nearest_mark(scale, expected)
    first = f"MIN(-INT({_TIE}-{low}/{step}),INT({nearest}/{step}+{_TIE}))"
    last = f"MAX(INT({high}/{step}+{_TIE}),-INT({_TIE}-{nearest}/{step}))"
    shown = {
        EXPECTED: nearest,
        LIKELY_FROM: _nearest_mark(scale, f"{first}*{step}"),
        LIKELY_TO: _nearest_mark(scale, f"{last}*{step}"),
    }
    if scale.unit == "%":
        shown = {heading: f"{mark}/{PER_CENT}" for heading, mark in shown.items()}
    return EstimateFormulas(expected, nearest, shown)


def _nearest_mark(scale: MarkScale, mark: str) -> str:
    return f"ROUND({kept_between(mark, scale.lowest, scale.highest)},{scale.decimals})"


def _in_grades(scale: GradeScale, expected: str, low: str, high: str, calculation: Calculation) -> EstimateFormulas:
    working = calculation.working
    stored = names_as_stored(scale.classes)
    lines: list[list[Entry]] = [
        [stored[at], scale.places[at], scale.levels[at]] for at in np.flatnonzero(scale.is_grade)
    ]
    table = calculation.sheet.add_table(["Grade", "Place", "Against a target"], lines)
    names = table.column(0)
    places = table.column(1)
    nearest = working.add("Nearest grade", _nearest_grade(expected, places))
    first = f"INDEX({places},MIN({table.height},1+SUMPRODUCT(--({places}<{low}-{_TIE}))))"
    last = f"INDEX({places},MAX(1,SUMPRODUCT(--({places}<{high}+{_TIE}))))"
    lowest = working.add("Lowest likely place", f"MIN({first},INDEX({places},{nearest}))")
    highest = working.add("Highest likely place", f"MAX({last},INDEX({places},{nearest}))")
    shown = {
        EXPECTED: f"INDEX({names},{nearest})",
        LIKELY_FROM: f"INDEX({names},{_nearest_grade(lowest, places)})",
        LIKELY_TO: f"INDEX({names},{_nearest_grade(highest, places)})",
    }
    return EstimateFormulas(expected, f"INDEX({table.column(2)},{nearest})", shown)


def _nearest_grade(place: str, places: Area) -> str:
    """Its line in the table of grades."""
    return f"1+SUMPRODUCT(--({place}>({places.lines(0, -1)}+{places.lines(1)})/2))"
