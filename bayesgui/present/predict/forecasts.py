"""Forecasts in a sentence, a chart and a table by group."""

from typing import TYPE_CHECKING

import numpy as np

from bayesgui.basics.arrays import Ints, ratio
from bayesgui.basics.languages import words
from bayesgui.basics.wording import counted, shortened
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.outcomes.scale import GradeScale
from bayesgui.prepare.outcomes.scale_wording import place_text, range_text
from bayesgui.present.blocks import Cell, Chart, Grid, colours_of
from bayesgui.present.colours import Look
from bayesgui.present.gauge import place_cell
from bayesgui.present.predict.targets import by_chance_of_target
from bayesgui.present.result_wording import result_in_full
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.workflow.predicting.forecast import Forecast, GroupRows, average_forecast, count_forecast, groups_of
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.predictions import TOO_LITTLE, Predictions

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ABOUT_FORECASTS = "Ranges should hold 9 times in 10, if this year is like past ones."
MOST_GROUPS = 300
_MOST_BARS = 8
_MOST_RESULT_COLUMNS = 4


def headline(predictions: Predictions) -> str:
    outcome = predictions.model.outcome
    if not len(predictions.ranked):
        return "No row has enough information for a prediction."
    rows = counted(len(predictions.ranked), predictions.row_noun)
    if predictions.leading_estimates:
        average = average_forecast(predictions)
        expected = average_text(outcome, average.expected)
        likely = average_range(outcome, average)
        return f"Over {rows}, the average expected {outcome.name} is {expected} (likely {likely})."
    results = outcome.catch or (int(predictions.chances[predictions.ranked].sum(axis=0).argmax()),)
    forecast = _forecast_of(predictions, results)
    name = outcome.catch_name or outcome.classes[results[0]]
    return (
        f"About {round(forecast.expected):,} of {rows} are forecast to have {outcome.name} = {name} "
        f"(likely {count_range(forecast)})."
    )


def shares_chart(predictions: Predictions) -> Chart:
    """With many classes, those to catch and then the commonest. No grade is ever left out."""
    model = predictions.model
    outcome = predictions.model.outcome
    expected = predictions.chances[predictions.ranked].sum(axis=0)
    most = len(expected) if outcome.scale else _MOST_BARS
    shown = np.sort(np.lexsort((-expected, ~outcome.is_caught))[:most]).tolist()
    forecasts = [_forecast_of(predictions, (at,)) for at in shown]
    usual = ratio(model.class_counts, model.class_counts.sum())[shown] * len(predictions.ranked)
    names = [shortened(outcome.classes[at], 14) for at in shown]
    colours = [colours_of(outcome)[at] for at in shown]
    captions = ["Dots: at the rate of past rows."]
    if len(shown) < len(expected):
        captions.insert(0, f"{len(shown)} of {len(expected)} results are shown.")

    def draw(figure: "Figure", look: Look) -> None:
        axes = figure.subplots()
        places = np.arange(len(shown))
        lows = [one.low for one in forecasts]
        highs = [one.high for one in forecasts]
        axes.barh(places, expected[shown], height=0.6, color=colours)
        axes.hlines(places, lows, highs, color=look.ink, linewidth=1.2, zorder=3)
        axes.scatter(usual, places, s=22, facecolor=look.paper, edgecolor=look.ink, linewidth=1, zorder=4)
        ends = np.maximum(highs, usual)
        for place, end, forecast in zip(places.tolist(), ends.tolist(), forecasts, strict=True):
            axes.annotate(count_range(forecast), (end, place), (7, 0), textcoords="offset points", va="center")
        axes.set_yticks(places, names)
        axes.set(xlim=(0, 1.7 * max(ends.max(), 1)), ylim=(len(shown) - 0.4, -0.6), xticks=[])
        axes.spines["bottom"].set_visible(False)
        axes.tick_params(length=0)
        figure.supxlabel("\n".join(captions), x=0.01, ha="left", fontsize="medium", color=look.muted)

    return Chart("Forecast", draw, height=30 + 14 * len(captions) + 24 * len(shown))


def grouping_columns(table: Table) -> list[Column]:
    """Those that could be groups, with classes and tutor groups first."""
    most = min(MOST_GROUPS, len(table) // 2)
    columns = [column for column in table.columns if 1 < column.distinct <= most]
    return sorted(columns, key=lambda one: (not words("group").found_in(one.name), one.is_measured))


def group_forecast_grid(listing: Listing, column: Column) -> Grid:
    """A line for each of `groups_of(column)`, in their order."""
    lines = [_group_line(listing, column.name, group) for group in groups_of(column)]
    headings = [heading for heading, _ in lines[0]]
    return Grid(f"Forecast by {column.name}", headings, [[cell for _, cell in line] for line in lines])


def _group_line(listing: Listing, heading: str, group: GroupRows) -> list[tuple[str, Cell]]:
    """Each cell with its heading."""
    predictions = listing.predictions
    outcome = listing.predictions.model.outcome
    line = [(heading, Cell(group.name or "(blank)")), (predictions.row_noun.heading, Cell.count(len(group.rows)))]
    if predictions.leading_estimates:
        average = average_forecast(predictions, group.rows)
        shading = place_cell(outcome, average.expected)
        cell = Cell(average_text(outcome, average.expected), average.expected, shading.shade, shading.colour)
        line.append((f"Average expected {outcome.name}", cell))
        line.append(("Likely range", Cell(average_range(outcome, average), average.low)))
    for results in _results_to_count(predictions):
        forecast = _forecast_of(predictions, results, group.rows)
        line.append((f"Forecast: {result_in_full(outcome, results)}", _count_cell(outcome, results, forecast)))
    if listing.targets:
        chances = listing.targets.chances[group.rows]
        reaching = float(np.nansum(chances))
        with_targets = int(np.count_nonzero(~np.isnan(chances)))
        share = float(ratio(reaching, with_targets, np.nan))
        line.append(("On target", by_chance_of_target(f"About {reaching:,.0f} of {with_targets:,}", share, share)))
    if listing.support:
        line.append(("On the list", Cell.count(int(listing.support.marked[group.rows].sum()))))
    if predictions.too_little.any():
        line.append((TOO_LITTLE, Cell.count(int(predictions.too_little[group.rows].sum()))))
    return line


def _results_to_count(predictions: Predictions) -> list[tuple[int, ...]]:
    """The result to catch, then the others: one by one if they are few, and otherwise together."""
    outcome = predictions.model.outcome
    is_other = ~outcome.is_caught
    if isinstance(outcome.scale, GradeScale):
        is_other &= outcome.scale.is_grade  # An X is no pass.
    others = tuple(np.flatnonzero(is_other).tolist())
    if outcome.catch and len(others) < _MOST_RESULT_COLUMNS:
        return [outcome.catch, *((at,) for at in others)]
    if outcome.catch:
        return [outcome.catch, others]
    return [] if predictions.leading_estimates else [(at,) for at in others]


def _forecast_of(predictions: Predictions, results: tuple[int, ...], rows: Ints | None = None) -> Forecast:
    return count_forecast(predictions, np.isin(np.arange(predictions.chances.shape[1]), results), rows)


def _count_cell(outcome: Outcome, results: tuple[int, ...], forecast: Forecast) -> Cell:
    """It is shaded, and sorts, by the share."""
    if not forecast.rows:
        return Cell("", np.nan)
    share = forecast.expected / forecast.rows
    text = f"{count_range(forecast)} of {forecast.rows:,}"
    tip = f"The chances add up to {forecast.expected:,.1f}, which is {share:.0%}."
    return Cell(text, share, shade=share, colour=colours_of(outcome)[results[len(results) // 2]], tip=tip)


def count_range(forecast: Forecast) -> str:
    if forecast.low == forecast.high:
        return f"{forecast.low:,}"
    return f"{forecast.low:,} to {forecast.high:,}"


def average_text(outcome: Outcome, place: float) -> str:
    """Schools give an average of numbered grades to one decimal."""
    if _has_numbered_grades(outcome) and np.isfinite(place):
        return f"{place:.1f}"
    return place_text(outcome, place)


def average_range(outcome: Outcome, average: Forecast) -> str:
    if _has_numbered_grades(outcome) and average.rows:
        return f"{average_text(outcome, average.low)} to {average_text(outcome, average.high)}"
    return range_text(outcome, average.low, average.high)


def _has_numbered_grades(outcome: Outcome) -> bool:
    return isinstance(outcome.scale, GradeScale) and outcome.scale.is_numbered
