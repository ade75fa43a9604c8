"""Naive Bayes: each value adds a score, the logarithm of its factor, to each result."""

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.learners.naive_bayes import NaiveBayesFit
from bayesgui.learners.naive_bayes.bayes_rule import log
from bayesgui.learners.naive_bayes.counts import Counts
from bayesgui.learners.naive_bayes.curves import Curves
from bayesgui.present.live.calculation import Calculation, LearnerFormulas, softmax
from bayesgui.present.live.formulas import figure, number_beside
from bayesgui.present.live.model_sheet import SCORE, SHARE, Entry
from bayesgui.present.live.values import number_cell
from bayesgui.tables.writing.sheet_to_write import FreeCell

_RULED_OUT = -1e250
"""Excel has no minus infinity."""
_NOTES = (
    "Each result starts from its score below, and each of the row's values adds to it. An unknown value adds nothing.",
    "The chances are in proportion to EXP(score).",
)
_ABOUT_CURVES = "A number adds the score at the mean, less weight × ((number − mean) ÷ standard deviation)² ÷ 2."


def naive_bayes_formulas(fit: NaiveBayesFit, calculation: Calculation) -> LearnerFormulas:
    sheet = calculation.sheet
    working = calculation.working
    classes = calculation.model.outcome.classes
    read = np.flatnonzero(fit.weights).tolist()
    has_curves = any(isinstance(fit.tables[at], Curves) for at in read)
    sheet.add_title(calculation.title, *_NOTES, *([_ABOUT_CURVES] if has_curves else []))
    shares = [FreeCell(share, SHARE) for share in fit.priors.tolist()]
    lines: list[list[Entry]] = [["Share of the training rows", *shares], ["Score", *_entries(log(fit.priors))]]
    start = sheet.add_table(["Start", *classes], lines, SCORE).columns(1)
    terms = [_terms(fit, at, calculation) for at in read]
    scores = [
        working.add_sum(f"Score of {name}", [str(start.cell(1, place)), *(term[place] for term in terms)])
        for place, name in enumerate(classes)
    ]
    chances, highest = softmax(scores, working)
    all_ruled_out = f"{highest}<{figure(_RULED_OUT / 2)}"
    return LearnerFormulas([f"IF({all_ruled_out},{start.cell(0, at)},{chance})" for at, chance in enumerate(chances)])


def _terms(fit: NaiveBayesFit, at: int, calculation: Calculation) -> list[str]:
    """What the attribute adds to each class."""
    table = fit.tables[at]
    if isinstance(table, Curves):
        return _terms_of_curves(fit, at, table, calculation)
    attribute = calculation.model.attributes[at]
    classes = calculation.model.outcome.classes
    value = calculation.inputs.band_of(attribute, table.bands or attribute.bands)
    lines = _lines(table.values(attribute), _scores(fit, at, _logs(table)))
    area = calculation.sheet.add_table([attribute.name, *classes], lines, SCORE)
    return [number_beside(value, area.column(0), area.column(1 + place)) for place in range(len(classes))]


def _terms_of_curves(fit: NaiveBayesFit, at: int, curves: Curves, calculation: Calculation) -> list[str]:
    attribute = calculation.model.attributes[at]
    classes = calculation.model.outcome.classes
    value = calculation.inputs.values[attribute.name]
    presence = _logs(curves.presence) if curves.presence else np.zeros((1 + len(attribute.absences), len(classes)))
    at_the_mean = np.diag(curves.log_heights(curves.means)) + presence[0]
    lines: list[list[Entry]] = [
        ["Mean", *(number_cell(attribute, mean) for mean in curves.means)],
        ["Standard deviation", *np.sqrt(curves.variances)],
        ["Weight", *[fit.weights[at]] * len(classes)],
        *_lines(
            ("Score at the mean", *attribute.absence_names), _scores(fit, at, np.vstack([at_the_mean, presence[1:]]))
        ),
    ]
    first_absence = len(lines) - len(attribute.absences)
    area = calculation.sheet.add_table([attribute.name, *classes], lines, SCORE)
    number = value
    if curves.shared:
        ends = [number_cell(attribute, curves.scale.low), number_cell(attribute, curves.scale.high)]
        limits = calculation.sheet.add_table([attribute.name, "From", "To"], [["Kept within", *ends]])
        number = f"MEDIAN({value},{limits.columns(1)})"
    terms = []
    for place in range(1, len(classes) + 1):
        mean, deviation, weight, peak = (area.cell(line, place) for line in range(first_absence))
        without_mark = "0"
        if attribute.absences:
            absences = area.lines(first_absence)
            without_mark = number_beside(value, absences.column(0), absences.column(place))
        terms.append(f"IF(ISNUMBER({value}),{peak}-{weight}*(({number}-{mean})/{deviation})^2/2,{without_mark})")
    return terms


def _logs(counts: Counts) -> Floats:
    """Value by class. A value that never occurred says nothing."""
    return np.where(counts.counts.any(axis=0), log(counts.likelihoods), 0.0).T


def _scores(fit: NaiveBayesFit, at: int, logs: Floats) -> Floats:
    scores: Floats = fit.weights[at] * logs
    if fit.balance is not None:
        scores[scores.any(axis=1)] += fit.balance[at]
    return scores


def _lines(names: tuple[str, ...], scores: Floats) -> list[list[Entry]]:
    return [[name, *_entries(line)] for name, line in zip(names, scores, strict=True)]


def _entries(scores: Floats) -> list[Entry]:
    ruled_out = FreeCell(_RULED_OUT, '"ruled out";"ruled out"')
    return [ruled_out if np.isneginf(score) else score for score in scores.tolist()]
