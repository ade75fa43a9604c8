"""The RFM step: rank each payer from 1 to 5 for how recently, how often and how much they paid."""

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.arrays import BLANK, Flags
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted
from bayesgui.prepare.steps.columns import figure_column, measured, unread_notices
from bayesgui.prepare.steps.definitions import RFM_FIGURES, RFM_RANKS, Rfm, ScoreBands, Summary
from bayesgui.prepare.steps.grouping import RowGroups, group_log
from bayesgui.prepare.steps.result import Gap, StepNotice, StepResult
from bayesgui.prepare.steps.scales import check_scale, learn_scale, scores_on
from bayesgui.prepare.steps.summarise import Figures
from bayesgui.tables.build import category_column
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

_FIFTHS = (0.2, 0.4, 0.6, 0.8)
_RANKS = ("1", "2", "3", "4", "5")


def rank_payers(log: Table, step: Rfm, counting: Flags | None = None) -> StepResult:
    if min(step.weights) < 0 or not any(step.weights):
        raise Problem("The weights cannot be negative, or all zero.", "Use 1, 1 and 1 to weigh the three alike.")
    grouped = group_log(log, step.keys, counting)
    dates = measured(log[step.date], "date")
    figures = _figures(log, grouped.groups, dates, step)
    scales = _scales(step, figures)
    scores = np.array([scores_on(scale, figure) for scale, figure in zip(scales, figures, strict=True)])
    unranked = (scores == BLANK).any(axis=0)
    ranks = [
        category_column(name, np.maximum(score - 1, BLANK), _RANKS, ordered=True)
        for name, score in zip(RFM_RANKS, scores, strict=True)
    ]
    value = figure_column(step.name, np.where(unranked, np.nan, np.array(step.weights) @ scores))
    notices = [*grouped.notices, *unread_notices(log[step.amount])]
    if dates.distinct:
        last = dates.cell_texts[np.argmax(dates.cell_codes)]
        text = f"Days are counted back from the last date in the log, {last}."
        notices.append(StepNotice.LAST_DATE.notice(text, columns=[step.date]))
    if unranked.any():
        text = f"{step.name} is blank in {counted(unranked.sum(), 'row')} with no date or no amount."
        notices.append(StepNotice.LEFT_BLANK.notice(text, columns=[step.name]))
    gaps = (*grouped.gaps, Gap(unranked & (grouped.groups.sizes > 0), f"{step.name} is blank: no date or no amount"))
    table = grouped.table.with_columns([*figures, *ranks, value])
    return StepResult(table, replace(step, scales=scales), tuple(notices), gaps)


def _figures(log: Table, payers: RowGroups, dates: Column, step: Rfm) -> list[Column]:
    last_days = payers.of(np.floor(dates.numbers)).max().to_numpy()
    last_day_of_the_log = np.floor(dates.levels.max(initial=-np.inf))
    since = last_day_of_the_log - last_days
    payments = payers.sizes
    figures = Figures(log, payers, release_1_rules=step.release_1_rules)
    paid = figures.column(Summary(RFM_FIGURES[2], "sum", step.amount))
    return [
        figure_column(RFM_FIGURES[0], since),
        figure_column(RFM_FIGURES[1], np.where(payments > 0, payments, np.nan)),
        paid.take(np.where(payments > 0, np.arange(payers.count), BLANK)),
    ]


def _scales(step: Rfm, figures: list[Column]) -> tuple[ScoreBands, ScoreBands, ScoreBands]:
    since, payments, paid = figures
    if step.scales:
        check_scale(step.scales[2], paid)
    return step.scales or (
        learn_scale(since, _FIFTHS, high_is_good=False),
        learn_scale(payments, _FIFTHS, high_is_good=True),
        learn_scale(paid, _FIFTHS, high_is_good=True),
    )
