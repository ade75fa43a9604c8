"""Expected marks and grades, as exported columns and in sentences."""

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats
from bayesgui.basics.row_noun import RowNoun
from bayesgui.basics.wording import counted, percent
from bayesgui.prepare.outcomes.scale import GradeScale
from bayesgui.prepare.outcomes.scale_wording import distance_text, place_text, range_text
from bayesgui.tables.build import category_column, number_column
from bayesgui.tables.column import Column
from bayesgui.workflow.comparing.closeness import Closeness
from bayesgui.workflow.estimates import Estimates
from bayesgui.workflow.predicting.headings import EXPECTED, LIKELY_FROM, LIKELY_TO

ABOUT_RANGES = "Going by the model's errors on rows that it had not seen, 4 results in 5 fall inside the likely range."


def estimate_columns(estimates: Estimates, left_blank: Flags) -> list[Column]:
    low, high = estimates.likely
    places = {EXPECTED: estimates.expected, LIKELY_FROM: low, LIKELY_TO: high}
    return [place_column(name, estimates, values, left_blank) for name, values in places.items()]


def place_column(name: str, estimates: Estimates, places: Floats, left_blank: Flags) -> Column:
    scale = estimates.scale
    if isinstance(scale, GradeScale):
        return category_column(name, np.where(left_blank, BLANK, scale.codes(places)), scale.classes, ordered=True)
    return number_column(name, np.where(left_blank, np.nan, scale.nearest(places)), scale.unit)


def row_headline(estimates: Estimates, row: int) -> str:
    outcome, (low, high) = estimates.outcome, estimates.likely
    expected = place_text(outcome, float(estimates.expected[row]))
    return f"Expected {outcome.name}: {expected} (likely {range_text(outcome, float(low[row]), float(high[row]))})"


def closeness_sentence(estimates: Estimates, closeness: Closeness, in_range: Flags, noun: RowNoun) -> str:
    outcome = estimates.outcome
    usual = distance_text(outcome, closeness.usual_error)
    rows = counted(len(in_range), noun)
    return (
        f"Checked against this file's {outcome.name}, it was within {usual} for 4 in 5 of {rows}, "
        f"and {percent(float(in_range.mean()))} were inside their likely range."
    )
