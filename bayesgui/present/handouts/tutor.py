"""A tutor's sheet: their own pupils, those most in need first."""

from collections.abc import Iterator

import numpy as np

from bayesgui.basics.arrays import BLANK, Ints
from bayesgui.basics.wording import counted, percent
from bayesgui.prepare.outcomes.scale_wording import place_text, range_text
from bayesgui.present.blocks import Cell, Grid, colours_of
from bayesgui.present.colours import LIGHT
from bayesgui.present.handouts.plain_words import panel, pointer_text, result_in_words, topic_of, without_long_decimals
from bayesgui.present.predict.forecasts import average_range, average_text, count_range
from bayesgui.present.report.document import PageDesign, Report, Section, aside, dated
from bayesgui.present.result_wording import prediction_in_full
from bayesgui.present.subject_names import short_names
from bayesgui.workflow.handing_out.cohort import Cohort, has_answer
from bayesgui.workflow.handing_out.pointers import pointers_of
from bayesgui.workflow.handing_out.pooling import predicted_places
from bayesgui.workflow.handing_out.readers import HandOutChoices
from bayesgui.workflow.predicting.forecast import GroupRows, average_forecast, count_forecast
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.predictions import TOO_LITTLE

_TYPE_SCALES = (1.15,)
_MOST_REASONS = 2
_MOST_REASONS_BESIDE_TARGETS = 1
_ARROWS = {True: "▲ ", False: "▼ ", None: ""}
_SHADE_BELOW_TARGET = 0.4

_Headed = tuple[str, list[Cell]]
"""A column of the sheet."""


def tutors_sheet(cohort: Cohort, choices: HandOutChoices, group: GroupRows) -> Report:
    rows = group.rows[np.argsort(cohort.standing[group.rows])]
    title = _title(cohort, choices.group_by, group.name)
    columns = list(_columns(cohort, choices, rows))
    headings = [_on_two_lines(heading) for heading, _ in columns]
    lines = list(zip(*(cells for _, cells in columns), strict=True))
    grid = Grid("", headings, lines)
    notes = aside(" ".join(_notes(cohort, rows)))
    footer = f"{title}  ·  Confidential: for this group's staff only"
    return Report(
        title,
        dated(topic_of(cohort)),
        panel(cohort, _headline(cohort, rows), " ".join(_about_the_order(cohort, rows))),
        (Section("", (grid, notes)),),
        PageDesign(_TYPE_SCALES, is_landscape=True, has_wide_tables=True, footer=footer),
        has_workbook=False,
    )


def _on_two_lines(heading: str) -> str:
    """Narrow headings leave the room to names and reasons."""
    words = heading.split()
    splits = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    return "\n".join(min(splits, key=lambda lines: max(map(len, lines)), default=(heading,)))


def _title(cohort: Cohort, group_by: str, name: str) -> str:
    if not group_by:
        return f"All {cohort.noun.plural}"
    return f"{group_by}: {name or '(blank)'}"


def _headline(cohort: Cohort, rows: Ints) -> str:
    roster = cohort.roster
    if roster.is_several and roster.has_targets:
        behind = np.count_nonzero(roster.below_target[rows])
        return f"Expected to miss at least one target: {behind:,} of {counted(len(rows), cohort.noun)}."
    if roster.is_several:
        return f"What to expect of {counted(len(rows), cohort.noun)}, subject by subject."
    listing = roster.listings[0]
    outcome = listing.outcome
    places = predicted_places(listing, roster.places[0, rows])
    if not len(places):
        return "Nobody here has enough information for a forecast."
    pupils = counted(len(places), cohort.noun)
    if listing.predictions.leading_estimates:
        average = average_forecast(listing.predictions, places)
        expected = average_text(outcome, average.expected)
        likely = average_range(outcome, average)
        return f"Over {pupils}, expect an average of {expected} in {outcome.name} (likely {likely})."
    count = count_forecast(listing.predictions, outcome.in_focus, places)
    result = result_in_words(outcome)
    return f"Expect {result} for about {round(count.expected):,} of {pupils} (likely {count_range(count)})."


def _about_the_order(cohort: Cohort, rows: Ints) -> Iterator[str]:
    first = cohort.roster.listings[0].outcome
    if cohort.roster.has_targets:
        yield "Those likeliest to fall short of target come first."
    elif first.catch or first.scale:
        yield "Those most likely to need help come first."
    if cohort.roster.has_targets and cohort.roster.is_several:
        yield "Targets are in brackets, and results below target are shaded."
    if cohort.is_listed is not None:
        yield f"On the support list: {np.count_nonzero(cohort.is_listed[rows]):,}, in bold."


def _columns(cohort: Cohort, choices: HandOutChoices, rows: Ints) -> Iterator[_Headed]:
    roster = cohort.roster
    yield cohort.noun.capitalize(), _name_cells(cohort, rows)
    if cohort.is_listed is not None:
        yield "Support list", [Cell("Yes" if cohort.is_listed[row] else "", strong=True) for row in rows.tolist()]
    if roster.is_several:
        yield from _subjects(cohort, rows)
    else:
        yield from _answers(roster.listings[0], roster.places[0, rows].tolist())
    for name in choices.columns:
        column = cohort.table[name]
        yield column.name, [Cell(without_long_decimals(text)) for text in column.texts[rows]]
    if not roster.is_several:
        yield "Main reasons", [_reasons_cell(roster.listings[0], place) for place in roster.places[0, rows].tolist()]


def _name_cells(cohort: Cohort, rows: Ints) -> list[Cell]:
    cells = []
    for row, name in zip(rows.tolist(), cohort.names_apart(rows), strict=True):
        is_listed = cohort.is_listed is not None and bool(cohort.is_listed[row])
        cells.append(Cell(f"{name}\N{NO-BREAK SPACE}*" if cohort.is_rough(row) else name, strong=is_listed))
    return cells


def _answers(listing: Listing, places: list[int]) -> Iterator[_Headed]:
    lines = [_answer(listing, place) if has_answer(listing, place) else {} for place in places]
    for heading in dict.fromkeys(heading for line in lines for heading in line):
        yield heading, [line.get(heading, Cell("")) for line in lines]


def _answer(listing: Listing, place: int) -> dict[str, Cell]:
    predictions = listing.predictions
    outcome = listing.outcome
    estimates = predictions.leading_estimates
    targets = listing.targets
    cells = {}
    if estimates:
        low, high = (float(ends[place]) for ends in estimates.likely)
        cells["Expected"] = Cell(place_text(outcome, float(estimates.expected[place])), strong=True)
        cells["Likely range"] = Cell(range_text(outcome, low, high))
    elif len(outcome.classes) > 2 or not outcome.catch:
        cells[prediction_in_full(outcome)] = Cell(outcome.classes[predictions.predicted[place]])
    if targets:
        chance = float(targets.chances[place])
        cells["Target"] = Cell(targets.texts[place])
        cells["Chance of reaching it"] = Cell(percent(chance))
    elif outcome.catch or not estimates:
        chance = float(predictions.chances[place] @ outcome.in_focus)
        colour = colours_of(outcome)[outcome.focus[0]]
        cells[f"Chance of “{outcome.focus_name}”"] = Cell(percent(chance), shade=chance, colour=colour)
    return cells


def _reasons_cell(listing: Listing, place: int) -> Cell:
    if place == BLANK:
        return Cell("Does not take it")
    if listing.predictions.too_little[place]:
        return Cell(f"{TOO_LITTLE}: please check", strong=True)
    most = _MOST_REASONS_BESIDE_TARGETS if listing.targets else _MOST_REASONS
    pointers = pointers_of(listing.predictions, place)[:most]
    # A line may break between reasons, and not inside one.
    texts = [_ARROWS[pointer.is_good] + pointer_text(pointer) for pointer in pointers]
    return Cell("  ".join(text.replace(" ", "\N{NO-BREAK SPACE}") for text in texts))


def _subjects(cohort: Cohort, rows: Ints) -> Iterator[_Headed]:
    roster = cohort.roster
    if roster.has_targets:
        yield "Below target", [Cell(f"{count}") for count in roster.below_target[rows].tolist()]
    for name, listing, places in zip(short_names(cohort.outcome_names), roster.listings, roster.places, strict=True):
        yield name, [_subject_cell(listing, place) for place in places[rows].tolist()]


def _subject_cell(listing: Listing, place: int) -> Cell:
    predictions = listing.predictions
    outcome = listing.outcome
    targets = listing.targets
    if place == BLANK:
        return Cell("")
    if predictions.too_little[place]:
        return Cell("?")
    if predictions.estimates is None:
        predicted = int(predictions.predicted[place])
        shade = _SHADE_BELOW_TARGET if predicted in outcome.catch else 0.0
        return Cell(outcome.classes[predicted], shade=shade, colour=colours_of(outcome)[predicted])
    expected = place_text(outcome, float(predictions.estimates.expected[place]))
    if not (targets and targets.is_known[place]):
        return Cell(expected)
    text = f"{expected} ({targets.texts[place]})"
    if targets.gaps[place] < 0:
        return Cell(text, shade=_SHADE_BELOW_TARGET, colour=LIGHT.caution, strong=True)
    return Cell(text)


def _notes(cohort: Cohort, rows: Ints) -> Iterator[str]:
    roster = cohort.roster
    first = roster.listings[0]
    if roster.is_several:
        yield "Each subject shows the result to expect. It is empty if not taken, and ? if too little is known."
    else:
        if first.predictions.leading_estimates:
            yield "About 4 results in 5 fall inside the likely range."
        if first.predictions.leading_estimates or first.outcome.catch:
            yield "▲ points to a better result and ▼ to a worse one."
        yield "Reasons are what went with results in the past, and need not be causes."
    if any(cohort.is_rough(row) for row in rows.tolist()):
        yield "* Something in this record is missing or unusual, so the forecast is rougher."
    yield "A forecast should start a conversation, and never settle one."
