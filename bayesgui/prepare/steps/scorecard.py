"""The scorecard step: 3, 2 or 1 points for each indicator, and a rating from the total."""

from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.arrays import Floats
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted, listed, spelling_key
from bayesgui.prepare.steps.columns import graded, measured, unknown_in_any, unread_notices, with_unknown
from bayesgui.prepare.steps.definitions import Indicator, Scorecard
from bayesgui.prepare.steps.result import Gap, StepNotice, StepResult, numbers_of_rows
from bayesgui.prepare.steps.scales import check_scale, learn_scale, scores_on
from bayesgui.stats.cuts import band_of
from bayesgui.tables.build import category_column, number_column
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

_QUARTERS = (0.25, 0.75)
_UNEVEN = 0.1


def score(table: Table, step: Scorecard) -> StepResult:
    _check(step)
    inputs = [table[indicator.column] for indicator in step.indicators]
    if not step.release_1_rules:
        inputs = [graded(column) for column in inputs]
    columns = [measured(column, "number") for column in inputs]
    indicators, points = zip(*map(_scored, step.indicators, columns), strict=True)
    total = np.sum(points, axis=0)
    unrated = np.isnan(total)
    ratings = band_of(step.rating_starts, total)
    added = [number_column(each.points_name, scores) for each, scores in zip(indicators, points, strict=True)]
    added += [number_column(step.total_name, total), category_column(step.name, ratings, step.ratings, ordered=True)]
    unknown = unknown_in_any(inputs)
    added = [with_unknown(column, unknown) for column in added]
    notices = [notice for column in inputs for notice in unread_notices(column)]
    notices += _tie_notices(step, points)
    if unrated.any():
        lacking = listed((column.name for column in columns if column.blank.any()), "or")
        text = f"{step.name} is blank in {counted(unrated.sum(), 'row')} with no {lacking}."
        notices.append(StepNotice.LEFT_BLANK.notice(text, columns=[step.name], rows=numbers_of_rows(table, unrated)))
    gap = Gap(unrated, f"{step.name} is blank: one of its indicators is")
    return StepResult(table.with_columns(added), replace(step, indicators=indicators), tuple(notices), (gap,))


def _scored(indicator: Indicator, column: Column) -> tuple[Indicator, Floats]:
    if indicator.scale:
        check_scale(indicator.scale, column)
    scale = indicator.scale or learn_scale(column, _QUARTERS, high_is_good=indicator.high_is_good)
    return replace(indicator, scale=scale), np.where(column.blank, np.nan, scores_on(scale, column))


def _check(step: Scorecard) -> None:
    if not step.indicators:
        raise Problem("It has no indicators.", "Tick the columns to score.")
    names = {spelling_key(name) for name in step.ratings} - {""}
    if len(step.ratings) < 2 or len(names) < len(step.ratings):
        raise Problem("It needs at least two ratings, each with a name of its own.", "For example, Good and Excellent.")
    lowest = len(step.indicators)
    highest = 3 * len(step.indicators)
    edges = (lowest, *step.rating_starts, highest + 1)
    if len(edges) != len(step.ratings) + 1 or any(low >= high for low, high in pairwise(edges)):
        raise Problem(
            f"The ratings do not fit the possible totals, {lowest} to {highest}.",
            "Each rating must start at a higher total than the one before.",
        )


def _tie_notices(step: Scorecard, points: tuple[Floats, ...]) -> list[Notice]:
    notices = []
    for indicator, scores in zip(step.indicators, points, strict=True):
        counts = np.array([np.sum(scores == each) for each in (3, 2, 1)])
        if not indicator.scale and np.abs(counts[::2] - counts.sum() / 4).max() > max(1, _UNEVEN * counts.sum()):
            sizes = listed(f"{count:,}" for count in counts)
            text = f"{indicator.column}: equal values score alike, so 3, 2 and 1 go to {sizes} rows."
            notices.append(StepNotice.UNEVEN_SCORES.notice(text, columns=[indicator.column]))
    return notices
