"""Errors by group, in a sentence, a table and a chart."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from bayesgui.basics.wording import listed, percent, shortened
from bayesgui.present.blocks import Block, Cell, Chart, Grid, Paragraph
from bayesgui.present.colours import Look
from bayesgui.present.compare.group_accuracy import group_accuracy_blocks
from bayesgui.present.compare.verdict import decimals_for, span_cell, to_catch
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

HIDDEN, TOO_FEW = "hidden", "too few to judge"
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
    how = (
        f"Caught and missed are among a group's rows with {to_catch(comparison)}, and false alarms among its other "
        f"rows. Fewer than {FEWEST_TO_JUDGE} rows are too few to judge, and wide ranges can hide a real gap."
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
    """A group that is worse off is always named, since a tiny count may be the very reason; its figures may not be."""
    caught, false_alarms = [one.caught for one in groups], [one.false_alarms for one in groups]

    def worse(side: str, sign: int) -> str:
        with_figures = {group.name for group in shown if getattr(group, side)}
        return listed(
            (
                name + (f" ({percent(its.value)}, against {percent(rest.value)})" if name in with_figures else "")
                for at, its, rest in standing_out([getattr(group, side) for group in groups])
                if sign * (its.value - rest.value) > 0 and (name := groups[at].name)
            ),
            most=4,
        )

    sentences = []
    if fewer := worse("caught", -1):
        sentences.append(
            f"{model} catches clearly fewer of the rows with {to_catch(comparison)} where {column} is {fewer}."
        )
    if more := worse("false_alarms", 1):
        sentences.append(f"{model} raises clearly more false alarms where {column} is {more}.")
    judged = {"catch fewer": caught, "raise more false alarms": false_alarms}
    enough = [what for what, shares in judged.items() if sum(map(can_be_judged, shares)) > 1]
    if not enough:
        return f"The groups of {column} are too small to compare."
    if not sentences:
        sentences.append(f"Split by {column}, {model} does not clearly {listed(enough, 'or')} in any group.")
    if len(enough) < len(judged):
        unknown = "false alarms" if "catch fewer" in enough else "how many are caught"
        sentences.append(f"The groups are too small to compare {unknown}.")
    return " ".join(sentences)


def _grid(column: str, groups: Sequence[GroupErrors]) -> Grid:
    blank = Cell.share(math.nan)
    hidden: list[Cell | str] = [blank, blank, blank, Cell(HIDDEN, math.nan)]

    def rate(share: Share) -> list[Cell | str]:
        if not can_be_judged(share):
            return [blank, Cell(TOO_FEW, math.nan)]
        return [Cell.share(share.value, decimals_for(share)), span_cell(share)]

    rows: list[list[Cell | str]] = []
    for group in groups:
        caught, alarms = group.caught, group.false_alarms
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
