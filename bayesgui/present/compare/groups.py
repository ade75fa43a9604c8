"""Errors by group, in a sentence, a table and a chart."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from bayesgui.basics.wording import listed, percent, shortened
from bayesgui.present.blocks import Block, Cell, Chart, Grid, Paragraph
from bayesgui.present.colours import Look
from bayesgui.present.compare.group_accuracy import group_accuracy_blocks
from bayesgui.present.compare.phrases import decimals_for, span_cell, to_catch
from bayesgui.stats.intervals import Share
from bayesgui.tables.column import Column
from bayesgui.workflow.comparing.compare import Comparison, ModelResult
from bayesgui.workflow.comparing.groups import (
    FEWEST_TO_JUDGE,
    GroupErrors,
    can_be_judged,
    errors_by_group,
    fit_to_publish,
    standing_out,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

HIDDEN = "hidden"
TOO_FEW = "too few to judge"
MOST_CHARTED = 20
_WHY_HIDDEN = (
    "Counts under five are hidden, and so are figures from which they could be worked out. "
    "The smallest groups are not listed."
)


def group_blocks(
    comparison: Comparison, result: ModelResult, column: Column, *, to_publish: bool = False
) -> list[Block]:
    if not comparison.aims_to_catch:
        return group_accuracy_blocks(comparison, result, column, to_publish)
    found = errors_by_group(comparison, result.scored, column)
    groups = fit_to_publish(found) if to_publish else found
    rows = comparison.validation.row_noun.plural
    how = (
        f"Caught and missed are among a group's {rows} with {to_catch(comparison)}, and false alarms among its other "
        f"{rows}. Fewer than {FEWEST_TO_JUDGE} {rows} are too few to judge, and wide ranges can hide a real gap."
    )
    charted = [group for group in groups if can_be_judged(group.caught) or can_be_judged(group.false_alarms)]
    finding = Paragraph(_finding(comparison, comparison.name_of(result.learner), column.name, found, groups))
    if not any(group.caught or group.false_alarms for group in groups):
        return [finding, Paragraph(_WHY_HIDDEN, aside=True)]
    return [
        finding,
        _grid(column.name, groups),
        Paragraph(how if groups == found else f"{how} {_WHY_HIDDEN}", aside=True),
        *([_chart(column.name, charted)] if 1 < len(charted) <= MOST_CHARTED else []),
    ]


def _finding(
    comparison: Comparison, model: str, column: str, groups: Sequence[GroupErrors], shown: Sequence[GroupErrors]
) -> str:
    can_compare_caught = sum(can_be_judged(group.caught) for group in groups) > 1
    can_compare_alarms = sum(can_be_judged(group.false_alarms) for group in groups) > 1
    if not (can_compare_caught or can_compare_alarms):
        return f"The groups of {column} are too small to compare."
    fewer_caught = _worse_off(groups, shown, lambda group: group.caught, is_worse=operator.lt)
    more_alarms = _worse_off(groups, shown, lambda group: group.false_alarms, is_worse=operator.gt)
    sentences = []
    if fewer_caught:
        catch = to_catch(comparison)
        rows = comparison.validation.row_noun.plural
        sentences.append(f"{model} catches clearly fewer of the {rows} with {catch} where {column} is {fewer_caught}.")
    if more_alarms:
        sentences.append(f"{model} raises clearly more false alarms where {column} is {more_alarms}.")
    if not sentences:
        sentences.append(_no_clear_gap(model, column, can_compare_caught, can_compare_alarms))
    if not can_compare_alarms:
        sentences.append("The groups are too small to compare false alarms.")
    if not can_compare_caught:
        sentences.append("The groups are too small to compare how many are caught.")
    return " ".join(sentences)


def _worse_off(
    groups: Sequence[GroupErrors],
    shown: Sequence[GroupErrors],
    share_of: Callable[[GroupErrors], Share | None],
    is_worse: Callable[[float, float], bool],
) -> str:
    """A group that is worse off is always named, since a tiny count may be the very reason; its figures may not be."""
    with_figures = {group.name for group in shown if share_of(group)}
    names = []
    for at, own, rest in standing_out(list(map(share_of, groups))):
        name = groups[at].name
        if not name or not is_worse(own.value, rest.value):
            continue
        if name in with_figures:
            name = f"{name} ({percent(own.value)}, against {percent(rest.value)})"
        names.append(name)
    return listed(names, most=4)


def _no_clear_gap(model: str, column: str, in_caught: bool, in_alarms: bool) -> str:
    if in_caught and in_alarms:
        return f"Split by {column}, {model} does not clearly catch fewer or raise more false alarms in any group."
    if in_caught:
        return f"Split by {column}, {model} does not clearly catch fewer in any group."
    return f"Split by {column}, {model} does not clearly raise more false alarms in any group."


def _grid(column: str, groups: Sequence[GroupErrors]) -> Grid:
    blank = Cell.share(math.nan)
    hidden: list[Cell | str] = [blank, blank, blank, Cell(HIDDEN, math.nan)]

    def rate(share: Share) -> list[Cell | str]:
        if not can_be_judged(share):
            return [blank, Cell(TOO_FEW, math.nan)]
        return [Cell.share(share.value, decimals_for(share)), span_cell(share)]

    rows: list[list[Cell | str]] = []
    for group in groups:
        caught = group.caught
        alarms = group.false_alarms
        left = [Cell.count(caught.hits), Cell.count(caught.misses), *rate(caught)] if caught else hidden
        right = [Cell.count(alarms.hits), Cell.count(alarms.rows), *rate(alarms)] if alarms else hidden
        rows.append([group.name, *left, *right])
    caught_headings = ["Caught", "Missed", "Share\ncaught", "Likely range"]
    return Grid("", [column, *caught_headings, "False\nalarms", "Out of", "False alarm\nrate", "Likely range"], rows)


def _chart(column: str, groups: Sequence[GroupErrors]) -> Chart:
    sides = {"Share caught": [one.caught for one in groups], "False alarm rate": [one.false_alarms for one in groups]}

    def draw(figure: "Figure", look: Look) -> None:
        for axes, (title, shares) in zip(figure.subplots(1, 2, sharey=True), sides.items(), strict=True):
            for place, share in enumerate(shares):
                if share and can_be_judged(share):
                    axes.plot(share.interval, [place, place], color=look.accent, alpha=0.4, linewidth=3)
                    axes.plot(share.value, place, "o", color=look.accent, clip_on=False)
                else:
                    axes.text(0.02, place, TOO_FEW if share else HIDDEN, color=look.muted, va="center")
            axes.set(title=title, xlim=(0, 1), ylim=(len(groups) - 0.5, -0.5))
            axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0%", "25%", "50%", "75%", "100%"])
            axes.set_yticks(range(len(groups)), [shortened(group.name) for group in groups], color=look.ink)
            axes.tick_params(axis="y", length=0)
            axes.grid(axis="x")

    return Chart(f"By {column}, with likely ranges", draw, height=70 + 26 * len(groups))
