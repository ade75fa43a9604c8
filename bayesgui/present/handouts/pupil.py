"""A page about one pupil, to talk through with their parents. It has no arithmetic, and no figure of anyone else's."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from bayesgui.basics.arrays import BLANK
from bayesgui.basics.wording import listed
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.outcomes.scale import GradeScale
from bayesgui.prepare.outcomes.scale_wording import place_text, range_text
from bayesgui.present.blocks import Cell, Grid, Paragraph, colours_of
from bayesgui.present.colours import NEUTRAL
from bayesgui.present.handouts.charts import RangeLine, ranges_chart, ten_pupils_chart, whole_scale
from bayesgui.present.handouts.plain_words import (
    LIKELIHOOD_WORDS,
    NO_MARK,
    Likelihood,
    cell_in_words,
    in_ten,
    is_without_a_mark,
    panel,
    pointer_text,
)
from bayesgui.present.report.document import Beside, PageDesign, Part, Report, aside, dated, grid_of, sections_of
from bayesgui.present.subject_names import short_names
from bayesgui.tables.cells.synonyms import truth_of
from bayesgui.workflow.handing_out.cohort import Cohort, has_answer
from bayesgui.workflow.handing_out.pointers import Pointer, pointers_of
from bayesgui.workflow.handing_out.readers import HandOutChoices
from bayesgui.workflow.predicting.forecast import GroupRows
from bayesgui.workflow.predicting.listing import Listing

_TYPE_SCALES = (1.2, 1.1, 1.0, 0.93)
_MOST_RESULTS_PICTURED = 3
_MOST_MARKS_IN_A_LINE = 6
_LONGEST_GRADE = 3
_TOO_LITTLE = "There are too few marks to make a forecast yet."
_NOT_CAUSES = "Each is judged against a typical earlier {noun}. It is a sign, and not always a cause."
_POINTER_HEADINGS = {True: "Points to a better result", False: "Points to a weaker result", None: "What counted most"}
_ABOUT_THE_TARGET = {
    Likelihood.VERY_LIKELY: "The target is {target}, and reaching it is very likely.",
    Likelihood.LIKELY: "The target is {target}, and reaching it is likely.",
    Likelihood.EVEN: "The target is {target}, and that could go either way.",
    Likelihood.UNLIKELY: "The target is {target}. As things stand, reaching it is unlikely.",
    Likelihood.VERY_UNLIKELY: "The target is {target}. As things stand, reaching it is very unlikely.",
}
_ABOUT_A_YES = {
    Likelihood.VERY_LIKELY: "{outcome}: this is very likely.",
    Likelihood.LIKELY: "{outcome}: this is likely.",
    Likelihood.EVEN: "{outcome}: this could go either way.",
    Likelihood.UNLIKELY: "{outcome}: as things stand, this is unlikely.",
    Likelihood.VERY_UNLIKELY: "{outcome}: as things stand, this is very unlikely.",
}


def pupils_page(cohort: Cohort, choices: HandOutChoices, pupil: GroupRows) -> Report:
    row = int(pupil.rows[0])
    roster = cohort.roster
    if roster.is_several:
        sentences = _about_subjects(cohort, row)
        parts = _subject_sections(cohort, choices.columns, row)
    else:
        listing = roster.listings[0]
        place = int(roster.places[0, row])
        sentences = _about_one_result(listing, place, cohort.noun)
        parts = {
            "": _picture(listing, place),
            "The record so far": _record(cohort, choices.columns, row),
            "Why we expect this": _reasons(cohort, listing, place),
        }
    parts["How sure is this?"] = [Paragraph(text) for text in _limits(cohort, row)]
    name = cohort.names[row]
    reference = cohort.reference(row) if cohort.name_columns and cohort.id_column is not None else ""
    footer = f"Confidential  ·  {name}"
    return Report(
        name,
        dated(reference, _group_of(cohort, choices.group_by, row)),
        panel(cohort, *sentences),
        sections_of(parts),
        PageDesign(_TYPE_SCALES, has_wide_tables=True, footer=footer),
        has_workbook=False,
    )


def _group_of(cohort: Cohort, group_by: str, row: int) -> str:
    if not group_by or group_by in cohort.protected or not cohort.table[group_by].texts[row]:
        return ""
    return f"{group_by}: {cohort.table[group_by].texts[row]}"


def _about_one_result(listing: Listing, place: int, noun: str) -> list[str]:
    outcome = listing.outcome
    if place == BLANK:
        return [f"There is no forecast, because the records show no marks for {outcome.name}."]
    if not has_answer(listing, place):
        return [_TOO_LITTLE]
    if listing.predictions.leading_estimates:
        sentences = _about_an_estimate(listing, place)
    else:
        sentences = _about_a_chance(listing, place, noun)
    targets = listing.targets
    if targets and targets.is_known[place]:
        sentences.append(_ABOUT_THE_TARGET[Likelihood.of(targets.chances[place])].format(target=targets.texts[place]))
    return sentences


def _about_an_estimate(listing: Listing, place: int) -> list[str]:
    outcome = listing.outcome
    line = _range_line(listing, place)
    expected, low, high = (place_text(outcome, at) for at in (line.expected, line.low, line.high))
    if not isinstance(outcome.scale, GradeScale):
        headline = f"{outcome.name}: we expect about {expected}."
    elif len(expected) <= _LONGEST_GRADE:
        headline = f"{outcome.name}: we expect grade {expected}."
    else:
        headline = f"{outcome.name}: we expect “{expected}”."
    if low == high:
        return [headline, "Any other result is unlikely, though it can happen."]
    return [headline, f"The result is likely to be somewhere from {low} to {high}."]


def _about_a_chance(listing: Listing, place: int, noun: str) -> list[str]:
    outcome = listing.outcome
    chances = listing.predictions.chances[place]
    answers = [truth_of(name) for name in outcome.classes]
    if len(answers) == 2 and set(answers) == {True, False}:
        chance = float(chances[answers.index(True)])
        headline = _ABOUT_A_YES[Likelihood.of(chance)].format(outcome=outcome.name)
        return [headline, f"Among {noun}s with a record like this, it happens for {in_ten(chance)}."]
    first, second = (outcome.classes[at] for at in np.argsort(-chances, kind="stable")[:2])
    chance = float(chances.max())
    match Likelihood.of(chance):
        case Likelihood.VERY_LIKELY:
            headline = f"{outcome.name}: as things stand, “{first}” is very likely."
        case Likelihood.LIKELY:
            headline = f"{outcome.name}: as things stand, “{first}” is likely."
        case _:
            headline = f"{outcome.name}: it could be “{first}” or “{second}”."
    return [headline, f"Among {noun}s with a record like this, the result is “{first}” for {in_ten(chance)}."]


def _range_line(listing: Listing, place: int) -> RangeLine:
    estimates = listing.predictions.estimates
    targets = listing.targets
    assert estimates
    low, high = (float(ends[place]) for ends in estimates.likely)
    expected = float(estimates.scale.nearest(estimates.expected[[place]])[0])
    return RangeLine("", low, expected, high, _target_place(listing, place) if targets else math.nan)


def _target_place(listing: Listing, place: int) -> float:
    """A target of B is met from B- up, and is drawn at B."""
    assert listing.targets
    scale = listing.outcome.scale
    text = listing.targets.texts[place]
    if isinstance(scale, GradeScale) and text in scale.classes:
        return float(scale.places[scale.classes.index(text)])
    return float(listing.targets.levels[place])


def _picture(listing: Listing, place: int) -> list[Part]:
    if not has_answer(listing, place):
        return []
    if listing.predictions.leading_estimates:
        return [ranges_chart([_range_line(listing, place)], whole_scale(listing.outcome), "What we expect")]
    return [ten_pupils_chart(_shares(listing.outcome, listing.predictions.chances[place].tolist()))]


def _shares(outcome: Outcome, chances: list[float]) -> dict[str, tuple[float, str]]:
    order = sorted(range(len(chances)), key=lambda at: -chances[at])
    colours = colours_of(outcome)
    shares = {
        f"{in_ten(chances[at]).capitalize()}: {outcome.classes[at]}": (chances[at], colours[at])
        for at in order[:_MOST_RESULTS_PICTURED]
    }
    if len(order) > _MOST_RESULTS_PICTURED:
        rest = sum(chances[at] for at in order[_MOST_RESULTS_PICTURED:])
        shares[f"{in_ten(rest).capitalize()}: another result"] = (rest, NEUTRAL)
    return shares


def _record(cohort: Cohort, names: Sequence[str], row: int) -> list[Part]:
    """An empty cell is left out: it is most often a subject that is not taken."""
    lines = [(name, cell_in_words(cohort.table[name].texts[row])) for name in names]
    cells = [[Cell(name), Cell(text, strong=True)] for name, text in lines if text != NO_MARK]
    half = math.ceil(len(cells) / 2)
    halves = [lines for lines in (cells[:half], cells[half:]) if lines]
    return [Beside(tuple(Grid("", ["", ""], lines) for lines in halves))] if halves else []


def _reasons(cohort: Cohort, listing: Listing, place: int) -> list[Part]:
    if not has_answer(listing, place):
        return []
    pointers = _pointers(cohort, listing, place)
    if not pointers:
        return [Paragraph("No one thing on this page stands out.")]
    grids = [
        Grid("", [heading], [[pointer_text(pointer)] for pointer in pointers if pointer.is_good is is_good])
        for is_good, heading in _POINTER_HEADINGS.items()
    ]
    return [Beside(tuple(filter(len, grids))), aside(_NOT_CAUSES.format(noun=cohort.noun))]


def _pointers(cohort: Cohort, listing: Listing, place: int) -> list[Pointer]:
    """Not the pupil's class, which speaks of others. Nor a missed test as a good sign, which no reader could follow."""
    own = [one for one in pointers_of(listing.predictions, place) if not cohort.is_shared(one.heading)]
    return [one for one in own if not (one.is_good and is_without_a_mark(one.text))]


def _taken(cohort: Cohort, row: int) -> list[tuple[str, Listing, int]]:
    """Each subject's name and listing, and the pupil's place in that."""
    roster = cohort.roster
    subjects = zip(short_names(cohort.outcome_names), roster.listings, roster.places[:, row].tolist(), strict=True)
    return [(name, listing, place) for name, listing, place in subjects if place != BLANK]


def _about_subjects(cohort: Cohort, row: int) -> list[str]:
    taken = _taken(cohort, row)
    if not any(has_answer(listing, place) for _, listing, place in taken):
        return [_TOO_LITTLE]
    gaps = {name: one.targets.gaps[place] for name, one, place in taken if one.targets and one.targets.is_known[place]}
    if not gaps:
        return ["This is what we expect, as things stand."]
    behind = [name for name, gap in gaps.items() if gap < 0]
    if not behind:
        return ["We expect every target below to be reached."]
    if len(behind) == len(gaps):
        return ["As things stand, we expect results below target in each subject that has one."]
    return [
        f"We expect the target to be reached in {len(gaps) - len(behind)} of {len(gaps)} subjects.",
        f"As things stand, we expect a result below target in {listed(behind, most=len(behind))}.",
    ]


def _subject_sections(cohort: Cohort, columns: Sequence[str], row: int) -> dict[str, list[Part]]:
    taken = _taken(cohort, row)
    marks = [_marks_in(cohort, listing.outcome.name, columns) for _, listing, _ in taken]
    occasions = list(dict.fromkeys(occasion for of_subject in marks for occasion in of_subject))
    shown = occasions[-_MOST_MARKS_IN_A_LINE:]
    lines = []
    for (name, listing, place), of_subject in zip(taken, marks, strict=True):
        texts = {occasion: cohort.table[column].texts[row] for occasion, column in of_subject.items()}
        so_far = {occasion: Cell(cell_in_words(text)) for occasion, text in texts.items() if occasion in shown}
        lines.append({"Subject": Cell(name, strong=True), **so_far, **_forecast_cells(listing, place)})
    of_subjects = {name for outcome in cohort.outcome_names for name in cohort.columns_of_subject(outcome)}
    others = [name for name in columns if name not in of_subjects]
    forecast: list[Part] = [grid_of(lines, ["Subject", *shown])] if lines else []
    return {
        "Marks so far, and what we expect": [*forecast, *_record(cohort, others, row)],
        "Why we expect this": _reasons_by_subject(cohort, taken),
    }


def _marks_in(cohort: Cohort, outcome: str, columns: Sequence[str]) -> dict[str, str]:
    """The subject's columns, by what is left of each heading without the subject: `Spring`, of `Maths Spring`."""
    subject_words = set(outcome.split())
    own = [name for name in cohort.columns_of_subject(outcome) if name in columns]
    return {" ".join(word for word in name.split() if word not in subject_words) or name: name for name in own}


def _forecast_cells(listing: Listing, place: int) -> dict[str, Cell]:
    predictions = listing.predictions
    outcome = listing.outcome
    targets = listing.targets
    if not has_answer(listing, place):
        return {"We expect": Cell("too few marks")}
    if predictions.estimates is None:
        predicted = predictions.predicted[place]
        likelihood = LIKELIHOOD_WORDS[Likelihood.of(predictions.chances[place, predicted])]
        return {"We expect": Cell(outcome.classes[predicted], strong=True), "How likely?": Cell(likelihood)}
    line = _range_line(listing, place)
    cells = {
        "We expect": Cell(place_text(outcome, line.expected), shade=0.25, strong=True),
        "Likely range": Cell(range_text(outcome, line.low, line.high)),
    }
    if targets and targets.is_known[place]:
        cells["Target"] = Cell(targets.texts[place])
        cells["Reaching it"] = Cell(LIKELIHOOD_WORDS[Likelihood.of(targets.chances[place])])
    return cells


def _reasons_by_subject(cohort: Cohort, taken: list[tuple[str, Listing, int]]) -> list[Part]:
    lines = []
    for name, listing, place in taken:
        pointers = _pointers(cohort, listing, place)
        if pointers:
            lines.append({"Subject": Cell(name, strong=True), **_strongest_each_way(pointers)})
    return [grid_of(lines, ["Subject"]), aside(_NOT_CAUSES.format(noun=cohort.noun))] if lines else []


def _strongest_each_way(pointers: list[Pointer]) -> dict[str, Cell]:
    cells: dict[str, Cell] = {}
    for pointer in pointers:
        cells.setdefault(_POINTER_HEADINGS[pointer.is_good], Cell(pointer_text(pointer)))
    return cells


def _limits(cohort: Cohort, row: int) -> Iterator[str]:
    noun = cohort.noun
    answered = [(listing, place) for _, listing, place in _taken(cohort, row) if has_answer(listing, place)]
    if not answered:
        return
    first = answered[0][0].predictions
    record = first.model.record
    sentences = [f"This is a forecast, not a result. A computer compared this record with those of earlier {noun}s."]
    if first.leading_estimates:
        sentences.append(f"About 4 {noun}s in 5 finish inside the likely range. The rest do better or worse than that.")
    elif record and not record.flattering and not cohort.roster.is_several:
        sentences.append(f"When it was tried on earlier {noun}s, it was right for {in_ten(record.accuracy)}.")
    if cohort.is_rough(row):
        sentences.append("Part of this record is missing or unusual, which makes the forecast less sure.")
    yield " ".join(sentences)
    yield (
        "It knows only what is in the school's records. It cannot see the effort, help or setbacks still to come, "
        "so the result can still change."
    )
