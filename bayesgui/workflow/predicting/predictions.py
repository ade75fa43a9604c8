"""A model's answers for a matched table."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, Texts, look_up, ratio
from bayesgui.basics.row_noun import RowNoun
from bayesgui.basics.wording import listed
from bayesgui.prepare.examples import Examples
from bayesgui.prepare.pupils import noun_for_rows
from bayesgui.prepare.steps import inputs_needed
from bayesgui.tables.build import table_of
from bayesgui.tables.table import Table
from bayesgui.workflow.comparing.closeness import Closeness
from bayesgui.workflow.comparing.scoring import Scored
from bayesgui.workflow.estimates import Estimates
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.column_match import Status
from bayesgui.workflow.predicting.mark_reasons import mark_reasons_for
from bayesgui.workflow.predicting.match_choices import MatchChoices
from bayesgui.workflow.predicting.matched import Matched
from bayesgui.workflow.predicting.matching import match
from bayesgui.workflow.predicting.reasons import Reasons, reasons_for
from bayesgui.workflow.predicting.row_warnings import RowWarnings

TOO_LITTLE = "Too little information"
CHECK_BY_HAND = f"{TOO_LITTLE}: check this row by hand"
MOST = 0.5 + 1e-9
"""Of the evidence. Exactly half is not most of it, whatever rounding does."""
ENOUGH = 0.15
"""Of the evidence. With less, a row's chances are hardly more than everyone's."""


@dataclass(frozen=True, eq=False)
class Predictions:
    model: Model
    matched: Matched
    chances: Floats
    """Row by class, also for the rows with too little information."""
    too_little: Flags
    reasons: Reasons
    remarks: Texts
    """For each row, what is odd about its values."""
    evidence_left_out: float
    """The share of what the model leans on that the user chose to go without."""
    estimates: Estimates | None = None
    """For an ordered outcome."""
    learned_from: Flags | None = None
    """The rows that are in the training table, while that is open. They are left out of the score."""

    def __len__(self) -> int:
        return len(self.chances)

    @cached_property
    def predicted(self) -> Ints:
        """BLANK where there is too little information."""
        return np.where(self.too_little, BLANK, self.model.outcome.predicted(self.chances))

    @cached_property
    def row_noun(self) -> RowNoun:
        return noun_for_rows(self.matched.table, self.model.row_noun)

    @property
    def leading_estimates(self) -> Estimates | None:
        """The estimates, where they are the answer to give first."""
        return self.estimates if self.model.outcome.is_finely_graded else None

    @cached_property
    def catch_chances(self) -> Floats:
        return self.chances @ self.model.outcome.is_caught

    @cached_property
    def ranked(self) -> Ints:
        """The rows that have a prediction, likeliest to have the result to catch first.

        Ties go by the expected result, worst first, and then by the file's order.
        """
        rows = np.flatnonzero(~self.too_little)
        standing = np.zeros(len(self)) if self.estimates is None else self.estimates.expected.round(9)
        if self.model.outcome.high_is_worse:
            standing = -standing
        return rows[np.lexsort((standing[rows], -self.catch_chances[rows].round(12)))]

    @cached_property
    def warnings(self) -> Texts:
        """The remarks, after the gravest warning of all."""
        texts = self.remarks.copy()
        has_remarks = texts != ""
        texts[self.too_little & has_remarks] = f"{CHECK_BY_HAND}; " + texts[self.too_little & has_remarks]
        texts[self.too_little & ~has_remarks] = CHECK_BY_HAND
        return texts

    @cached_property
    def has_warning(self) -> Flags:
        return np.not_equal(self.warnings, "")

    @cached_property
    def counts(self) -> Ints:
        """How many rows are predicted to have each result."""
        return np.bincount(self.predicted[~self.too_little], minlength=self.chances.shape[1])

    @cached_property
    def claimed_brier(self) -> float:
        """The Brier score that these rows would have if their chances were exactly right."""
        chances = self.chances[~self.too_little]
        return float(ratio(np.sum(chances * (1 - chances)), len(chances)))

    @cached_property
    def scored(self) -> Scored | None:
        """Against the results that the file itself gives, if any."""
        rows = self._scored_rows
        outcome = self.model.outcome
        if not rows.any():
            return None
        closeness = None
        if self.estimates:
            closeness = Closeness(self.estimates.scale, self.estimates.expected[rows], self._real_places[rows])
        return Scored(self.chances[rows], self.matched.examples.outcome[rows], outcome.is_caught, on_scale=closeness)

    @cached_property
    def in_range(self) -> Flags:
        """For each row that is `scored`: whether its real result lies in its likely range."""
        assert self.estimates
        low, high = self.estimates.likely
        is_inside: Flags = (low <= self._real_places) & (self._real_places <= high)
        return is_inside[self._scored_rows]

    @property
    def _scored_rows(self) -> Flags:
        rows: Flags = np.not_equal(self.matched.examples.outcome, BLANK) & ~self.too_little
        return rows if self.learned_from is None else rows & ~self.learned_from

    @cached_property
    def _real_places(self) -> Floats:
        return self.model.outcome.real_places(self.matched.examples)

    def reason_texts(self, rows: Ints) -> Texts:
        texts = self.reasons.texts(rows)
        texts[self.too_little[rows]] = "Nearly all that the model needs is unknown"
        return texts


def inputs_of(model: Model) -> tuple[str, ...]:
    """The columns that a file must have, unless it has those that the model's steps make of them."""
    return inputs_needed(table_of("", ()), model.preparation.steps, model.strongest)


def match_to(model: Model, table: Table, choices: MatchChoices) -> Matched:
    return match(model.preparation, table, choices, model.strongest)


def predict(model: Model, matched: Matched, unnamed: Collection[str] = ()) -> Predictions:
    """The `unnamed` attributes count as ever, but no reason or remark speaks of them."""
    matched.require_ready()
    examples = matched.examples
    chances = model.fitted.chances(examples)
    estimates = model.estimates(examples, chances)
    is_unnamed = np.array([attribute.name in unnamed for attribute in model.attributes])
    reasons: Reasons
    if estimates and model.outcome.is_finely_graded:
        reasons = mark_reasons_for(model, examples, estimates, is_unnamed)
    else:
        reasons = reasons_for(model, examples, chances, is_unnamed)
    reasons = replace(reasons, unseen_grades=matched.unseen_grades)
    weights = _weights_in_use(model, matched)
    importance = model.fitted.importance()
    left_out = float(ratio(importance.sum() - weights.sum(), importance.sum()))
    too_little = _too_little(examples, importance, weights)
    remarks = _remarks(model, matched, too_little, left_out, unnamed)
    return Predictions(model, matched, chances, too_little, reasons, remarks, left_out, estimates)


def left_out_names(matched: Matched) -> list[str]:
    return [column.name for column in matched.columns if column.status is Status.WITHOUT]


def _weights_in_use(model: Model, matched: Matched) -> Floats:
    without = set(left_out_names(matched))
    return model.fitted.importance() * [attribute.name not in without for attribute in model.attributes]


def _too_little(examples: Examples, importance: Floats, weights_in_use: Floats) -> Flags:
    """Absences and estimates count as known. A column that the user went without is held against no row."""
    known = np.zeros(len(examples))
    for at in np.flatnonzero(importance):
        known[examples.ranks[at] != BLANK] += importance[at]
    if not importance.any():
        return np.zeros(len(examples), dtype=bool)
    result: Flags = (known == 0) | (known < ENOUGH * float(weights_in_use.sum()))
    return result


def _unknown_shares(examples: Examples, weights: Floats) -> Floats:
    unknown = np.zeros(len(examples))
    for at in np.flatnonzero(weights):
        unknown[examples.ranks[at] == BLANK] += weights[at]
    return ratio(unknown, weights.sum())


def _warn_of_estimates(warnings: RowWarnings, model: Model, examples: Examples, unnamed: Collection[str]) -> None:
    for name in model.weighty:
        sources = examples.estimated_from.get(name)
        if sources is not None and name not in unnamed:
            may_be_named = look_up([source.name not in unnamed for source in examples.attributes], sources, False)
            texts = [f"{name} is unknown, so {source.name} stands in for it" for source in examples.attributes]
            warnings.add(may_be_named, look_up(texts, sources, ""))


def _remarks(model: Model, matched: Matched, too_little: Flags, left_out: float, unnamed: Collection[str]) -> Texts:
    warnings = RowWarnings(len(too_little))
    undecided = model.fitted.undecided(matched.examples)
    if undecided is not None:
        warnings.add(undecided, "These values rule out every result, so the chances are only the training shares")
    if left_out > MOST:
        warnings.add(~too_little, f"Predicted without {listed(left_out_names(matched), most=3)}")
    if matched.gaps is not None and not unnamed:  # A step may give any column as its cause.
        warnings.add(matched.gaps != "", matched.gaps)
    codings = {coding.name: coding for coding in model.preparation.codings}
    for column in matched.columns:
        if column.name in codings and column.name not in unnamed:
            warnings.add_about_values(column, codings[column.name])
    mostly_unknown = _unknown_shares(matched.examples, _weights_in_use(model, matched)) > MOST
    warnings.add(mostly_unknown & ~too_little, "Most of what the model reads is unknown, so this chance is rough")
    _warn_of_estimates(warnings, model, matched.examples, unnamed)
    return warnings.texts()
