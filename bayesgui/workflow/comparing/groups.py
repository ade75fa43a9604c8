"""Errors by group: whether a model serves some rows worse than others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import add

import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import BLANK, Ints, look_up
from bayesgui.prepare.bands import BandRule
from bayesgui.prepare.choices import ColumnChoice
from bayesgui.prepare.coding import coding_for, counts_of
from bayesgui.stats.intervals import Share, two_means_p, two_shares_p
from bayesgui.tables.column import Column
from bayesgui.tables.yes_or_no import holds_only_yes, with_blanks_as_no
from bayesgui.workflow.comparing.compare import Comparison
from bayesgui.workflow.comparing.scoring import CHANCE_LEVEL, Scored
from bayesgui.workflow.privacy import FEWEST_TO_PUBLISH, is_label, is_protected, shares_to_publish, without_rare_words

FEWEST_TO_JUDGE = 10
MOST_GROUPS = 60
_MOST_UNBANDED = 10


@dataclass(frozen=True)
class GroupErrors:
    name: str
    caught: Share | None
    """Among its rows that had the result to catch; None when hidden."""
    false_alarms: Share | None
    """Among its other rows."""


@dataclass(frozen=True)
class GroupAccuracy:
    name: str
    rows: int
    right: Share | None
    """For a mark, the rows inside their range. None when hidden."""
    mae: float = 0.0
    bias: float = 0.0
    """The mean of real less expected."""
    is_biased: bool = False
    """Its errors lean one way, by more than luck would make them differ from the other rows'."""


def group_columns(comparison: Comparison) -> list[Column]:
    """Protected traits first, labels last."""
    roles = comparison.study.roles
    outcomes = roles.names("outcome")
    others = [column for column in comparison.validation.table.columns if column.name not in outcomes]
    answered = [with_blanks_as_no(column) if holds_only_yes(column) else column for column in others]
    varied = [column for column in answered if column.distinct > 1]
    return sorted(varied, key=lambda column: (is_label(column, roles), not is_protected(column)))


def group_column_to_publish(comparison: Comparison, wanted: str) -> Column | None:
    """Only one, since two that overlap could give away each other's hidden counts. Never a label."""
    study = comparison.study
    columns = [column for column in group_columns(comparison) if not is_label(column, study.roles)]
    if not columns:
        return None
    column = next((column for column in columns if column.name == wanted), columns[0])
    return without_rare_words(comparison.validation.table, column, study.inputs.word_choices)


def errors_by_group(comparison: Comparison, scored: Scored, column: Column) -> list[GroupErrors]:
    names, codes = _largest(*_grouped(comparison, column))
    found = []
    for code in progress.each(np.flatnonzero(np.bincount(codes)).tolist()):
        members = np.equal(codes, code)
        caught = scored.share(scored.flagged, members & scored.wanted)
        false_alarms = scored.share(scored.flagged, members & ~scored.wanted)
        found.append(GroupErrors(names[code], caught, false_alarms))
    return found


def accuracy_by_group(
    comparison: Comparison, scored: Scored, column: Column, *, to_publish: bool = False
) -> list[GroupAccuracy]:
    """Only of the groups that can be judged."""
    names, codes = _largest(*_grouped(comparison, column))
    sizes = np.bincount(codes)
    is_right = scored.closeness.in_range if scored.is_mark else scored.hits
    shares = [scored.share(is_right, codes == code) for code in progress.each(range(len(sizes)))]
    shown = shares_to_publish(shares) if to_publish else list(shares)
    judged = np.flatnonzero(sizes >= FEWEST_TO_JUDGE).tolist()
    groups = []
    for code in judged:
        group = GroupAccuracy(names[code], int(sizes[code]), shown[code])
        if scored.on_scale and len(judged) > 1:
            own = scored.on_scale.errors[codes == code]
            others = scored.on_scale.errors[codes != code]
            differs = two_means_p(own, others) < CHANCE_LEVEL / len(judged)
            is_biased = differs and abs(own.mean()) > abs(others.mean()) / 2
            group = replace(group, mae=float(np.abs(own).mean()), bias=float(own.mean()), is_biased=bool(is_biased))
        groups.append(group)
    return groups


def can_be_judged(share: Share | None) -> bool:
    return share is not None and share.rows >= FEWEST_TO_JUDGE


def standing_out(shares: Sequence[Share | None]) -> list[tuple[int, Share, Share]]:
    """Each group that differs from the rest by more than luck would, with its share and theirs."""
    known = {at: share for at, share in enumerate(shares) if share and share.rows}
    judged = [at for at, share in known.items() if can_be_judged(share)]
    if len(known) < 2 or not judged:
        return []
    # Every group gets a try at looking odd, so each must clear a higher bar. Two groups make only one comparison.
    comparisons = len(judged) if len(known) > 2 else 1
    level = CHANCE_LEVEL / comparisons
    found = []
    for at in judged:
        rest = reduce(add, (share for other, share in known.items() if other != at))
        if can_be_judged(rest) and two_shares_p(known[at], rest) < level:
            found.append((at, known[at], rest))
    return found


def fit_to_publish(groups: Sequence[GroupErrors]) -> list[GroupErrors]:
    """With no count under five, whether shown or left over when those shown are taken from the totals.

    Tiny groups are not even named.
    """
    caught = shares_to_publish([one.caught for one in groups])
    false_alarms = shares_to_publish([one.false_alarms for one in groups])
    return [
        replace(group, caught=caught[at], false_alarms=false_alarms[at])
        for at, group in enumerate(groups)
        if sum(share.rows for share in (group.caught, group.false_alarms) if share) >= FEWEST_TO_PUBLISH
    ]


def _grouped(comparison: Comparison, column: Column) -> tuple[list[str], Ints]:
    """As the user banded or merged the column; other numbers are cut into quarters. Blanks come last."""
    choice = comparison.study.inputs.choices.of(column.name)
    names, codes = column.values, column.codes
    if column.is_measured:
        names, codes = _in_bands(column, choice)
    elif choice.grouping or choice.bands:
        coding = coding_for(column, choice)
        names = coding.attribute.categories
        codes = coding.code(column).ranks
    return [*names, "(blank)"], np.where(codes == BLANK, len(names), codes)[comparison.validation.rows]


def _in_bands(column: Column, choice: ColumnChoice) -> tuple[tuple[str, ...], Ints]:
    show = coding_for(column, choice).attribute.show
    if column.distinct <= _MOST_UNBANDED and not choice.bands:
        return tuple(map(show, column.levels.tolist())), column.codes
    rule = choice.bands if choice.bands and choice.bands.method != "auto" else BandRule("count", 4)
    bands = rule.learn(column.levels, counts_of(column)[:, None], column.unit)
    days = [show(float(np.ceil(cut))) for cut in bands.cuts if column.kind == "date"]
    names = (f"before {days[0]}", *(f"from {day}" for day in days)) if days else bands.names
    return names, look_up(bands.codes(column.levels), column.codes, BLANK)


def _largest(names: list[str], codes: Ints) -> tuple[list[str], Ints]:
    """Past so many groups, the smaller ones are put together."""
    sizes = np.bincount(codes)
    count = np.count_nonzero(sizes)
    if count <= MOST_GROUPS:
        return names, codes
    kept = np.sort(np.argsort(-sizes, kind="stable")[: MOST_GROUPS - 1])
    place = np.full(len(sizes), len(kept))
    place[kept] = np.arange(len(kept))
    return [*(names[code] for code in kept), f"({count - len(kept):,} smaller groups)"], place[codes]
