"""One page for governors: the forecast, by group, and how far to trust it. It has no names and no small counts."""

import math
from collections.abc import Iterator

import numpy as np

from bayesgui.basics.arrays import Ints
from bayesgui.basics.row_noun import RowNoun
from bayesgui.basics.wording import counted, percent
from bayesgui.prepare.outcomes.scale_wording import distance_text
from bayesgui.present.blocks import Cell, Grid, Paragraph
from bayesgui.present.handouts.charts import RangeLine, ranges_chart, share_scale, whole_scale
from bayesgui.present.handouts.plain_words import panel, result_in_words, topic_of
from bayesgui.present.predict.forecasts import average_range, average_text, count_range
from bayesgui.present.report.document import PageDesign, Part, Report, aside, dated, grid_of, sections_of
from bayesgui.present.report.small_counts import HIDDEN
from bayesgui.present.subject_names import short_names
from bayesgui.workflow.handing_out.cohort import Cohort
from bayesgui.workflow.handing_out.pooling import (
    PooledGroups,
    chances_to_count,
    has_enough_each_way,
    is_enough,
    pooled,
    pooled_results,
    predicted_places,
)
from bayesgui.workflow.handing_out.readers import HandOutChoices
from bayesgui.workflow.predicting.forecast import GroupRows, average_forecast, count_forecast, groups_of
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.privacy import FEWEST_TO_PUBLISH

_DESIGN = PageDesign((1.15, 1.08, 1.0, 0.93, 0.86), has_wide_tables=True)
_MOST_GROUPS = 20
_MOST_GROUPS_BESIDE_SUBJECTS = 12
_MOST_GROUPS_PICTURED = 9
_MOST_RESULTS = 12
_HIDDEN = Cell(HIDDEN, math.nan)


def governors_page(cohort: Cohort, choices: HandOutChoices, everyone: GroupRows) -> Report:
    roster = cohort.roster
    group_by = choices.group_by
    if roster.is_several:
        sentences = _about_subjects(cohort)
        parts: dict[str, list[Part]] = {"By subject": _by_subject(cohort)}
        by_group = _subjects_by_group
    else:
        sentences = _about_one_outcome(roster.listings[0], cohort.noun)
        parts = {"Results to expect": _results(roster.listings[0], cohort.noun)}
        by_group = _by_group
    if group_by:
        parts[f"By {group_by}"] = by_group(cohort, group_by)
    parts["How far to trust it"] = [Paragraph(text) for text in _trust(cohort, has_groups=bool(group_by))]
    subtitle = dated(f"This year's {cohort.noun.plural}")
    return Report(
        topic_of(cohort), subtitle, panel(cohort, *sentences), sections_of(parts), _DESIGN, has_workbook=False
    )


def _about_one_outcome(listing: Listing, noun: RowNoun) -> list[str]:
    predictions = listing.predictions
    outcome = listing.outcome
    pupils = counted(len(predictions.ranked), noun)
    sentences = []
    if predictions.leading_estimates:
        average = average_forecast(predictions)
        sentences.append(f"Over {pupils}, we expect an average of {average_text(outcome, average.expected)}.")
        sentences.append(f"The average is likely to be {average_range(outcome, average)}.")
    if listing.targets:
        if has_enough_each_way(listing.targets.chances):
            sentences.append(f"We expect {percent(float(np.nanmean(listing.targets.chances)))} to reach their target.")
    elif outcome.catch or not predictions.leading_estimates:
        sentences += _about_the_count(listing, pupils)
    return sentences or [f"This is the forecast for {pupils}."]


def _about_the_count(listing: Listing, pupils: str) -> list[str]:
    result = result_in_words(listing.outcome)
    count = count_forecast(listing.predictions, listing.outcome.in_focus)
    expected = round(count.expected)
    if expected < FEWEST_TO_PUBLISH:
        return [f"We expect {result} for very few of {pupils}."]
    if count.rows - expected < FEWEST_TO_PUBLISH:
        return [f"We expect {result} for nearly all of {pupils}."]
    headline = f"We expect {result} for about {expected:,} of {pupils} ({percent(expected / count.rows)})."
    if min(count.low, count.rows - count.high) < FEWEST_TO_PUBLISH:
        return [headline]
    return [headline, f"The number is likely to be {count_range(count)}."]


def _results(listing: Listing, noun: RowNoun) -> list[Part]:
    """Of two results, the headline has said all."""
    predictions = listing.predictions
    outcome = listing.outcome
    runs = [] if outcome.predicts_mark else pooled_results(listing)
    if not 2 < len(runs) <= _MOST_RESULTS:
        return []
    expected = predictions.chances[predictions.ranked].sum(axis=0)
    headings = [outcome.name_of(tuple(run)) for run in runs]
    counts = [Cell.count(round(expected[run].sum())) for run in runs]
    return [Grid("", [outcome.name, *headings], [[noun.heading, *counts]])]


def _places(cohort: Cohort, subject: int, rows: Ints) -> Ints:
    return predicted_places(cohort.roster.listings[subject], cohort.roster.places[subject, rows])


def _may_give_share(listing: Listing, places: Ints) -> bool:
    chances = chances_to_count(listing)
    return chances is not None and has_enough_each_way(chances[places])


def _may_give_main_figure(listing: Listing, places: Ints) -> bool:
    """An average needs only enough pupils. A share needs enough on both sides."""
    if listing.predictions.leading_estimates:
        return is_enough(places)
    return _may_give_share(listing, places)


def _lines_of(pools: PooledGroups) -> list[GroupRows]:
    lines = [GroupRows(group.name or "None given", group.rows) for group in pools.apart]
    if pools.joined:
        lines.append(GroupRows("All other groups", pools.joined_rows))
    return lines


def _by_group(cohort: Cohort, group_by: str) -> list[Part]:
    listing = cohort.roster.listings[0]
    groups = [GroupRows(group.name, _places(cohort, 0, group.rows)) for group in groups_of(cohort.table[group_by])]
    groups = [group for group in groups if len(group.rows)]
    pools = pooled(groups, lambda places: _may_give_main_figure(listing, places), _MOST_GROUPS)
    if not pools.apart:
        return [
            Paragraph(f"No group can be shown by itself, because that would tell of only a few {cohort.noun.plural}.")
        ]
    lines = _lines_of(pools)
    with_shares = pooled(lines, lambda places: _may_give_share(listing, places)).apart
    cells = [
        {group_by: Cell(line.name), **_figures(listing, line.rows, cohort.noun, line in with_shares)} for line in lines
    ]
    parts: list[Part] = [_without_empty_columns(cells)]
    if len(lines) <= _MOST_GROUPS_PICTURED:
        scale = whole_scale(listing.outcome) if listing.predictions.leading_estimates else share_scale
        name = "Average" if listing.predictions.leading_estimates else _share_heading(listing)
        parts.insert(0, ranges_chart([_range_line(listing, line) for line in lines], scale, name.replace("\n", " ")))
    if pools.joined or 0 < len(with_shares) < len(lines):
        parts.append(_why_hidden(cohort.noun))
    return parts


def _without_empty_columns(lines: list[dict[str, Cell]]) -> Grid:
    telling = {heading for line in lines for heading, cell in line.items() if cell is not _HIDDEN}
    return grid_of([{heading: cell for heading, cell in line.items() if heading in telling} for line in lines])


def _why_hidden(noun: RowNoun) -> Paragraph:
    return aside(f"Groups are joined, or figures hidden, where they would tell of fewer than five {noun.plural}.")


def _share_heading(listing: Listing) -> str:
    return "Reaching\ntarget" if listing.targets else f"Share with\n“{listing.outcome.focus_name}”"


def _range_line(listing: Listing, group: GroupRows) -> RangeLine:
    if listing.predictions.leading_estimates:
        average = average_forecast(listing.predictions, group.rows)
        return RangeLine(group.name, average.low, average.expected, average.high)
    if listing.targets:
        share = float(np.nanmean(listing.targets.chances[group.rows]))
        return RangeLine(group.name, math.nan, share, math.nan)
    count = count_forecast(listing.predictions, listing.outcome.in_focus, group.rows)
    return RangeLine(group.name, count.low / count.rows, count.expected / count.rows, count.high / count.rows)


def _figures(listing: Listing, places: Ints, noun: RowNoun, has_share: bool) -> dict[str, Cell]:
    predictions = listing.predictions
    outcome = listing.outcome
    cells = {noun.heading: Cell.count(len(places))}
    if predictions.leading_estimates:
        average = average_forecast(predictions, places)
        cells["Average"] = Cell(average_text(outcome, average.expected), average.expected, strong=True)
        cells["Likely range"] = Cell(average_range(outcome, average), average.low)
    if chances_to_count(listing) is not None:
        cells[_share_heading(listing)] = _share_cell(listing, places) if has_share else _HIDDEN
    if has_share and not (predictions.leading_estimates or listing.targets):
        line = _range_line(listing, GroupRows("", places))
        cells["Likely range"] = Cell(f"{percent(line.low)} to {percent(line.high)}", line.low)
    return cells


def _share_cell(listing: Listing, places: Ints) -> Cell:
    chances = chances_to_count(listing)
    assert chances is not None
    return Cell.share(float(np.nanmean(chances[places])))


def _about_subjects(cohort: Cohort) -> list[str]:
    """Only over the subjects whose own share is shown, or the others' could be worked out."""
    listings = cohort.roster.listings
    chances = [one.targets.chances for one in listings if one.targets and has_enough_each_way(one.targets.chances)]
    if not chances:
        return ["This is what we expect, subject by subject."]
    share = percent(float(np.nanmean(np.concatenate(chances))))
    return [f"Over {counted(len(chances), 'subject')}, we expect {share} of results to reach their target."]


def _by_subject(cohort: Cohort) -> list[Part]:
    """Sizes are rounded, or the few who do not take a subject could be counted from one that all take."""
    lines = []
    size_heading = cohort.noun.heading
    for name, listing in zip(short_names(cohort.outcome_names), cohort.roster.listings, strict=True):
        places = listing.predictions.ranked
        line = {"Subject": Cell(name), size_heading: _HIDDEN}
        if is_enough(places):
            line |= _figures(listing, places, cohort.noun, _may_give_share(listing, places))
            line |= _test_cell(listing)
            line[size_heading] = Cell.count(FEWEST_TO_PUBLISH * round(len(places) / FEWEST_TO_PUBLISH))
        lines.append(line)
    note = f"Numbers of {cohort.noun.plural} are to the nearest five. A figure that would tell of fewer is hidden."
    return [_without_empty_columns(lines), aside(note)]


def _test_cell(listing: Listing) -> dict[str, Cell]:
    record = listing.predictions.model.record
    if record is None or record.flattering:
        return {}
    if record.usual_errors:
        return {"In testing, 4 in 5\nwere within": Cell(distance_text(listing.outcome, record.usual_errors.model), 0)}
    if record.within_one is not None and listing.predictions.leading_estimates:
        return {"In testing, within\none grade": Cell.share(record.within_one)}
    return {"In testing,\nright for": Cell.share(record.accuracy)}


def _subjects_by_group(cohort: Cohort, group_by: str) -> list[Part]:
    pools = pooled(groups_of(cohort.table[group_by]), is_enough, _MOST_GROUPS_BESIDE_SUBJECTS)
    if not pools.apart:
        return [
            Paragraph(f"No group can be shown by itself, because that would tell of only a few {cohort.noun.plural}.")
        ]
    groups = _lines_of(pools)
    columns = [_subject_column(cohort, at, groups) for at in range(len(cohort.roster.listings))]
    lines = [[Cell(group.name), *cells] for group, *cells in zip(groups, *columns, strict=True)]
    parts: list[Part] = [Grid("", [group_by, *short_names(cohort.outcome_names)], lines)]
    if all(listing.predictions.leading_estimates for listing in cohort.roster.listings):
        parts.append(aside("Each figure is the average that we expect of that group."))
    else:
        parts.append(aside("Each figure is what we expect of that group, measured as in the table above."))
    if pools.joined or any(_HIDDEN in column for column in columns):
        parts.append(_why_hidden(cohort.noun))
    return parts


def _subject_column(cohort: Cohort, subject: int, groups: list[GroupRows]) -> list[Cell]:
    listing = cohort.roster.listings[subject]
    takers = [GroupRows(group.name, _places(cohort, subject, group.rows)) for group in groups]
    with_any = [group for group in takers if len(group.rows)]
    shown = pooled(with_any, lambda places: _may_give_main_figure(listing, places)).apart
    cells = []
    for group in takers:
        if group not in shown:
            cells.append(_HIDDEN)
        elif listing.predictions.leading_estimates:
            average = average_forecast(listing.predictions, group.rows).expected
            cells.append(Cell(average_text(listing.outcome, average), average))
        else:
            cells.append(_share_cell(listing, group.rows))
    return cells


def _trust(cohort: Cohort, *, has_groups: bool) -> Iterator[str]:
    noun = cohort.noun
    listings = cohort.roster.listings
    if cohort.roster.is_several:
        yield (
            f"Each subject's forecast was learned from earlier {noun.plural}. "
            "The first table says how it did in testing."
        )
    else:
        yield " ".join(_how_it_tested(listings[0], noun))
    sentences = ["Likely ranges should hold 9 times in 10, if this year is like the earlier ones."]
    if has_groups:
        sentences.append("Groups differ by chance and by who is in them, so a gap is no measure of teaching.")
    if any(listing.predictions.too_little.any() for listing in listings):
        sentences.append(f"Any {noun} with too little information for a forecast is left out.")
    yield " ".join(sentences)


def _how_it_tested(listing: Listing, noun: RowNoun) -> Iterator[str]:
    model = listing.predictions.model
    outcome = listing.outcome
    record = model.record
    yield f"The forecast was learned from the records of {counted(model.rows, f'earlier {noun}')}."
    if record is None or record.flattering:
        yield f"It has not been tested on {noun.plural} that it had not seen."
    elif record.usual_errors:
        usual = distance_text(outcome, record.usual_errors.model)
        guessing = distance_text(outcome, record.usual_errors.guessing)
        yield f"Tested on {noun.plural} that it had not seen, it came within {usual} for 4 in 5."
        yield f"Giving everyone the same figure comes within {guessing}."
    else:
        yield f"Tested on {noun.plural} that it had not seen, it named the right result for {percent(record.accuracy)}."
        if record.within_one is not None and listing.predictions.leading_estimates:
            yield f"It was within one grade for {percent(record.within_one)}."
        yield f"Giving everyone the commonest result is right for {percent(record.baseline)}."
