"""Results day's tables: the pupils behind each finding, and the findings by group and by subject."""

from dataclasses import replace

import numpy as np

from bayesgui.basics.arrays import BLANK, Ints
from bayesgui.basics.languages import words
from bayesgui.basics.wording import percent
from bayesgui.prepare.outcomes.scale_wording import place_text, range_text
from bayesgui.present.blocks import Cell, Grid, TableGrid
from bayesgui.present.colours import LIKELY_COLOUR, UNLIKELY_COLOUR
from bayesgui.present.predict.columns import text_column
from bayesgui.present.predict.forecasts import grouping_columns
from bayesgui.present.result_wording import chance_in_full
from bayesgui.present.review.findings import difference_text, figure_text, is_close, range_of_difference, real_text
from bayesgui.present.rows import label_columns
from bayesgui.tables.build import category_column, number_column
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import typed_column
from bayesgui.workflow.predicting.forecast import groups_of
from bayesgui.workflow.reviewing.against_expected import against_expected
from bayesgui.workflow.reviewing.outcome_review import OutcomeReview
from bayesgui.workflow.reviewing.review import Review

_SHADE_BEYOND_LUCK = 0.6
_Line = list[tuple[str, Cell]]


def missed_grid(review: Review, one: OutcomeReview) -> Grid:
    """The least foreseen first."""
    rows = np.flatnonzero(one.missed)
    findings = _against_target(one)
    if not one.has_prediction[rows].all():
        findings += _on_the_list(one)
    return _rows_grid("Missed", review, one, rows[np.argsort(one.surprise[rows], kind="stable")], findings)


def surprises_grid(review: Review, one: OutcomeReview) -> Grid:
    findings = [_against_expected(one), *_on_the_list(one)]
    return _rows_grid("Much better or worse than expected", review, one, one.surprises, findings)


def every_row_grid(review: Review, one: OutcomeReview) -> Grid:
    findings = [*_against_target(one), _against_expected(one), *_on_the_list(one)]
    return _rows_grid("Everyone", review, one, np.flatnonzero(one.has_result | one.lacks_result), findings)


def _rows_grid(title: str, review: Review, one: OutcomeReview, rows: Ints, findings: list[Column]) -> Grid:
    table = review.table
    groups = [column for column in grouping_columns(table)[:1] if words("group").found_in(column.name)]
    columns = (*label_columns(table, most=2), *groups, *_predictions(one), *_results(one), *findings)
    return TableGrid(title, replace(table, columns=columns), rows)


def _predictions(review: OutcomeReview) -> list[Column]:
    outcome = review.outcome
    if not review.goes_by_places:
        return [number_column(chance_in_full(outcome), (100 * review.focus_chances).round(1), "%", decimals=1)]
    columns = [typed_column("Expected", [place_text(outcome, place) for place in review.shown_places.tolist()])]
    if review.issued.likely is not None:
        ranges = [range_text(outcome, low, high) for low, high in zip(*review.issued.likely, strict=True)]
        columns.append(text_column("Likely range", [ranges]))
    return columns


def _results(review: OutcomeReview) -> list[Column]:
    parts = review.outcome.parts
    columns = [replace(review.results.table[part.name], name=f"Real {part.name}") for part in parts]
    if review.goes_by_places:
        columns.append(number_column("Difference", review.errors.round(2)))
    return columns


def _against_target(review: OutcomeReview) -> list[Column]:
    if not review.goes_by_targets:
        return []
    return [number_column("Against target", review.real_gaps.round(2))]


def _against_expected(review: OutcomeReview) -> Column:
    kinds = np.full(len(review.actual), BLANK)
    kinds[review.surprises] = np.where(review.surprise[review.surprises] > 0, 1, 0)
    names = ("Much worse", "Much better")
    if not review.goes_by_places and not review.outcome.catch:
        kinds, names = np.minimum(kinds, 0), ("Unexpected", "")  # Neither result is known to be the better.
    return category_column("Against expected", kinds, names)


def _on_the_list(review: OutcomeReview) -> list[Column]:
    if not review.judges_a_list:
        return []
    cases = [review.caught, review.missed & ~review.has_prediction, review.missed, review.false_alarms, review.flagged]
    names = ("Caught", "Left to check by hand", "Missed", "Flagged, did well", "Flagged, no result")
    return [category_column("Support", np.select(cases, range(len(names)), BLANK), names)]


def groups_grid(review: OutcomeReview, column: Column) -> Grid:
    lines = [
        [(column.name, Cell(group.name or "(blank)")), *_figures(review, group.rows)] for group in groups_of(column)
    ]
    return _grid_of(f"By {column.name}", lines)


def subjects_grid(review: Review) -> Grid:
    """Subjects may differ in kind, so a line has only the figures that suit it."""
    every_row = np.arange(len(review.export))
    lines = [[("Subject", Cell(one.outcome.name)), *_figures(one, every_row)] for one in review.outcomes]
    return _grid_of("By subject", lines)


def _grid_of(title: str, lines: list[_Line]) -> Grid:
    headings = list(dict.fromkeys(heading for line in lines for heading, _ in line))
    return Grid(title, headings, [[dict(line).get(heading, "") for heading in headings] for line in lines])


def _figures(review: OutcomeReview, rows: Ints) -> _Line:
    figures = against_expected(review, rows)
    line = [(review.model.row_noun.heading, Cell.count(figures.rows))]
    if not figures.rows:
        return line
    expected = "Expected average"
    real = "Real average"
    if not review.goes_by_places:
        result = review.outcome.focus_name
        expected = f"Expected: {result}"
        real = f"Really: {result}"
    difference = Cell(difference_text(review, figures.difference), figures.difference)
    if not figures.may_be_luck:
        difference = replace(difference, shade=_SHADE_BEYOND_LUCK, colour=_colour(review, figures.difference))
    close = float(is_close(review)[rows].sum() / figures.rows)
    line += [
        (expected, Cell(figure_text(review, figures.expected), figures.expected)),
        (real, Cell(real_text(review, figures), figures.real)),
        ("Difference", difference),
        ("Range", Cell(range_of_difference(review, figures), figures.low)),
        (_closeness_heading(review), Cell(percent(close), close)),
    ]
    if review.judges_a_list:
        line.append(("Caught", Cell.count(int(review.caught[rows].sum()))))
        line.append(("Missed", Cell.count(int(review.missed[rows].sum()))))
    return line


def _colour(review: OutcomeReview, difference: float) -> str:
    more_is_worse = review.outcome.high_is_worse or not review.goes_by_places
    return UNLIKELY_COLOUR if (difference > 0) == more_is_worse else LIKELY_COLOUR


def _closeness_heading(review: OutcomeReview) -> str:
    if review.outcome.predicts_mark:
        return "In likely range"
    return "Within one grade" if review.goes_by_places else "Right"
