"""Each row's target, how far its expected result lies from that, and its chance of reaching it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import auto
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints, Texts
from bayesgui.basics.notice import Notice, NoticeKind
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.outcomes.scale import GradeScale
from bayesgui.prepare.outcomes.subjects import named_for_subject, says_nothing
from bayesgui.prepare.vocabulary import is_target
from bayesgui.tables.cells.topics import subject_of
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.workflow.estimates import Estimates
from bayesgui.workflow.predicting.predictions import Predictions


@dataclass(frozen=True)
class TargetColumn:
    """Each row has its own target."""

    name: str


@dataclass(frozen=True)
class TargetLevel:
    """One level for all: this mark or grade, or a better one."""

    text: str


Target = TargetColumn | TargetLevel


class TargetNotice(NoticeKind):
    NO_TARGET = auto()
    READ_BY_THE_MODEL = auto()


@dataclass(frozen=True, eq=False)
class Targets:
    """Arrays go by the rows of the predictions, with NaN for a row that has no target or no prediction."""

    predictions: Predictions
    estimates: Estimates
    target: Target
    texts: Texts
    """As they were written."""
    levels: Floats

    @cached_property
    def is_known(self) -> Flags:
        return ~np.isnan(self.levels) & ~self.predictions.too_little

    @cached_property
    def chances(self) -> Floats:
        """Of reaching the target."""
        return np.where(self.is_known, self.estimates.chance_of_reaching(self.levels), np.nan)

    @cached_property
    def gaps(self) -> Floats:
        """From the target to the expected result as it is shown. Below zero is short of it, whichever end is best."""
        scale = self.estimates.scale
        expected = self.estimates.expected
        if isinstance(scale, GradeScale):
            gaps = scale.levels[scale.codes(expected)] - self.levels
            # A grade that no training row had lies at a half step, and is a whole one away.
            gaps = np.sign(gaps) * np.ceil(np.abs(gaps))
        else:
            gaps = (scale.nearest(expected) - self.levels).round(9)
        if self.estimates.outcome.high_is_worse:
            gaps = -gaps
        return np.where(self.is_known, gaps + 0.0, np.nan)  # Adding zero turns -0 into 0.

    @cached_property
    def ranked(self) -> Ints:
        """The rows that have a target and a prediction, likeliest to miss it first. Ties go by the gap."""
        rows = np.flatnonzero(self.is_known)
        return rows[np.lexsort((self.gaps[rows], self.chances[rows].round(12)))]

    @property
    def notices(self) -> tuple[Notice, ...]:
        if isinstance(self.target, TargetLevel):
            return ()
        return (*self._lacking(self.target.name), *self._read_by_the_model(self.target.name))

    def _lacking(self, name: str) -> Iterator[Notice]:
        rows = tuple(self.predictions.matched.table.row_numbers[np.isnan(self.levels)].tolist())
        if rows:
            shown = listed(map(str, rows), most=4)
            text = f"{name} gives no target that can be read in these rows, so they have no gap: {shown}."
            yield Notice(text, urgent=True, kind=TargetNotice.NO_TARGET, columns=(name,), rows=rows)

    def _read_by_the_model(self, name: str) -> Iterator[Notice]:
        if name in (column.found for column in self.predictions.matched.columns):
            text = (
                f"The model reads {name}, so a higher target also raises what is expected, and hides part of the gap. "
                "Train it without that column for a gap that rests on the marks alone."
            )
            yield Notice(text, kind=TargetNotice.READ_BY_THE_MODEL, columns=(name,))


def targets_for(predictions: Predictions, target: Target) -> Targets:
    estimates = predictions.estimates
    outcome = predictions.model.outcome
    if estimates is None:
        raise Problem(
            f"A target needs a mark, or three or more grades in order, and this model has none for {outcome.name}.",
            "Train a model on the mark or the grade itself.",
        )
    if isinstance(target, TargetLevel):
        level = estimates.scale.level_of(target.text)
        if np.isnan(level):
            raise Problem(f"'{target.text}' is not a level of {outcome.name}.", _how_to_write(outcome))
        texts = np.full(len(predictions), target.text, dtype=object)
        return Targets(predictions, estimates, target, texts, np.full(len(predictions), level))
    column = predictions.matched.table[target.name]
    levels = _levels_in(column, outcome)
    if not _holds_levels(column, levels, outcome):
        raise Problem(f"{column.name} does not hold targets for {outcome.name}.", _how_to_write(outcome))
    return Targets(predictions, estimates, TargetColumn(column.name), column.texts, levels)


def targets_that_fit(each: Sequence[Predictions], wanted: Mapping[str, Target]) -> dict[str, Target]:
    """By outcome, without those that `targets_for` would refuse."""
    fitting = {}
    for predictions in each:
        name = predictions.model.outcome.name
        if name in wanted:
            with suppress(Problem):
                fitting[name] = targets_for(predictions, wanted[name]).target
    return fitting


def possible_targets(table: Table, outcome: Outcome) -> list[str]:
    """The columns that are written on the outcome's scale, with those headed as targets first."""
    columns = [column for column in table.columns if not column.identifies and column.kind in ("number", "category")]
    names = [column.name for column in columns if _holds_levels(column, _levels_in(column, outcome), outcome)]
    return sorted(names, key=lambda name: not is_target(name))


def targets_by_name(each: Sequence[Predictions]) -> dict[str, Target]:
    """By outcome, for those that have a column headed as their target."""
    outcomes = [predictions.model.outcome.name for predictions in each]
    targets: dict[str, Target] = {}
    for predictions in each:
        name = _target_by_name(predictions.matched.table, predictions.model.outcome, outcomes)
        if name and predictions.estimates:
            targets[predictions.model.outcome.name] = TargetColumn(name)
    return targets


def _target_by_name(table: Table, outcome: Outcome, outcomes: Sequence[str]) -> str | None:
    """The column headed as this subject's target; else one headed as the target of no subject in particular."""
    headed = [name for name in table.names if is_target(name) and name not in outcomes]
    own = named_for_subject(outcome.name, outcomes, headed)
    of_any = {name for other in outcomes for name in named_for_subject(other, outcomes, headed)}
    general = [name for name in headed if name not in of_any and not subject_of(name)]
    for name in (*own, *general):
        if _holds_levels(table[name], _levels_in(table[name], outcome), outcome):
            return name
    return None


def _levels_in(column: Column, outcome: Outcome) -> Floats:
    scale = outcome.scale
    if scale is None:
        return np.full(len(column), np.nan)
    if column.kind == "number" and not isinstance(scale, GradeScale):
        return column.numbers
    levels = np.array([scale.level_of(text) if text.strip() else np.nan for text in column.cell_texts])
    return levels[column.cells]


def _holds_levels(column: Column, levels: Floats, outcome: Outcome) -> bool:
    """Most of what it says must lie on or near the scale: a percentage is no target for a grade from 1 to 9."""
    written = ~says_nothing(column)
    if outcome.scale is None or not written.any():
        return False
    spread = outcome.parts[0].spread
    if isinstance(outcome.scale, GradeScale) or spread is None:
        low = float(outcome.places.min())
        high = float(outcome.places.max())
    else:
        low, high = spread.low, spread.high
    margin = (high - low) / 2
    is_on_scale = (levels >= low - margin) & (levels <= high + margin)
    return bool(is_on_scale[written].mean() > 0.5)


def _how_to_write(outcome: Outcome) -> str:
    if outcome.predicts_mark:
        return f"A target is a number on the scale of {outcome.name}."
    return f"A target is one of its grades: {listed(outcome.classes, 'or', most=12)}."
