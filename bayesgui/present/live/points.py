"""The points model: each value earns points, and the total gives the chances."""

from itertools import pairwise

import numpy as np

from bayesgui.learners.points import PointsFit
from bayesgui.learners.points.table import PointsTable
from bayesgui.prepare.examples import Attribute
from bayesgui.present.live.calculation import Calculation, LearnerFormulas, softmax
from bayesgui.present.live.formulas import interpolated, number_beside
from bayesgui.present.live.model_sheet import Entry
from bayesgui.present.live.values import number_cell

_POINTS = "0.00"
_NOTES = (
    "Each of the row's values earns points, counted from those of the average row. An unknown value earns none.",
    "Between two listed numbers the points run straight, and beyond the ends they stay level.",
)


def points_formulas(fit: PointsFit, calculation: Calculation) -> LearnerFormulas:
    sheet = calculation.sheet
    model = calculation.model
    learned = [name for name, is_learned in zip(model.outcome.classes, fit.is_learned, strict=True) if is_learned]
    names = ["Points"] if fit.cuts is not None else [f"Points for {name}" for name in learned]
    sheet.add_title(calculation.title, *_NOTES)
    start = sheet.add_table(["Start", *names], [["Every row", *fit.start]], _POINTS).columns(1)
    earned = [
        _earned(table, attribute, names, calculation)
        for table, attribute in zip(fit.tables, model.attributes, strict=True)
        if table and attribute.name in calculation.inputs.values
    ]
    totals = [
        calculation.working.add_sum(name, [str(start.column(place)), *(points[place] for points in earned)])
        for place, name in enumerate(names)
    ]
    of_learned = iter(_chances(fit, totals, learned, calculation))
    chances = [next(of_learned) if is_learned else "0" for is_learned in fit.is_learned]
    return LearnerFormulas(chances, mark=totals[0] if fit.in_marks else None)


def _earned(table: PointsTable, attribute: Attribute, names: list[str], calculation: Calculation) -> list[str]:
    """What the attribute adds to each total."""
    labels: list[Entry] = list(attribute.values)
    if table.knots is not None:
        labels = [*(number_cell(attribute, knot) for knot in table.knots), *attribute.absence_names]
    lines = [[label, *points] for label, points in zip(labels, table.points, strict=True)]
    area = calculation.sheet.add_table([attribute.name, *names], lines, _POINTS)
    places = range(1, len(names) + 1)
    if table.knots is None:
        value = calculation.inputs.band_of(attribute, attribute.bands)
        return [number_beside(value, area.column(0), area.column(place)) for place in places]
    value = calculation.inputs.values[attribute.name]
    knots = area.lines(0, len(table.knots))
    terms = []
    for place in places:
        with_mark = interpolated(value, knots.column(0), knots.column(place))
        without_mark = "0"
        if attribute.absences:
            absences = area.lines(len(table.knots))
            without_mark = number_beside(value, absences.column(0), absences.column(place))
        terms.append(f"IF(ISNUMBER({value}),{with_mark},{without_mark})")
    return terms


def _chances(fit: PointsFit, totals: list[str], learned: list[str], calculation: Calculation) -> list[str]:
    lines: list[list[Entry]] = [["Log odds for each point", fit.log_odds_per_point]]
    cuts = np.empty(0) if fit.cuts is None else fit.cuts
    lines += [
        [f"Points at which {low} gives way to {high}", cut]
        for (low, high), cut in zip(pairwise(learned), cuts, strict=False)
    ]
    table = calculation.sheet.add_table(["From points to chances", "Value"], lines, "0.0000").column(1)
    per_point = table.line(0)
    if fit.cuts is None:
        chances, _ = softmax([f"{per_point}*{total}" for total in totals], calculation.working)
        return chances
    at_most = [f"(1+TANH({per_point}*({table.line(1 + at)}-{totals[0]})/2))/2" for at in range(len(cuts))]
    return [f"{upper}-{lower}" for lower, upper in pairwise(["0", *at_most, "1"])]
