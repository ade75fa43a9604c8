"""The list that staff work with: the predictions, and all that is set beside them.

It is quick to draw up, so the window does so afresh whenever an option changes, without predicting again.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Ints
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.tables.table import Table
from bayesgui.workflow.predicting.changes import Changes
from bayesgui.workflow.predicting.predictions import Predictions
from bayesgui.workflow.predicting.support import SupportList, SupportRule, list_by_risk, support_list
from bayesgui.workflow.predicting.targets import Target, Targets, targets_for


@dataclass(frozen=True)
class ListOptions:
    rule: SupportRule | None = None
    targets: Mapping[str, Target] = field(default_factory=dict)
    """By the outcome's name."""


@dataclass(frozen=True, eq=False)
class Listing:
    """One outcome's list. Where it is a subject that not all take, its rows are those who do."""

    predictions: Predictions
    support: SupportList | None = None
    changes: Changes | None = None
    targets: Targets | None = None

    @property
    def outcome(self) -> Outcome:
        return self.predictions.model.outcome

    @property
    def table(self) -> Table:
        return self.predictions.matched.table

    @property
    def notices(self) -> tuple[Notice, ...]:
        return self.targets.notices if self.targets else ()

    @cached_property
    def ranked(self) -> Ints:
        """The rows that have a prediction, those most in need first. Any that lack a target come last."""
        if self.targets is None:
            return self.predictions.ranked
        others = self.predictions.ranked[~self.targets.is_known[self.predictions.ranked]]
        return np.concatenate([self.targets.ranked, others])

    @cached_property
    def list_changes(self) -> Ints | None:
        """For each row a ListChange, or BLANK. None unless there is both a list and an earlier export."""
        return self.changes.list_changes(self.support) if self.changes and self.support else None


def listing_of(predictions: Predictions, options: ListOptions, changes: Changes | None = None) -> Listing:
    """With a target, the support list goes by the chance of missing it, and otherwise by the result to catch."""
    outcome = predictions.model.outcome
    target = options.targets.get(outcome.name)
    targets = targets_for(predictions, target) if target else None
    if options.rule is None:
        return Listing(predictions, None, changes, targets)
    if targets:
        support = list_by_risk(1 - targets.chances, targets.ranked, options.rule)
    else:
        _require_a_catch(outcome)
        support = support_list(predictions, options.rule)
    return Listing(predictions, support, changes, targets)


def _require_a_catch(outcome: Outcome) -> None:
    if outcome.predicts_mark:
        raise Problem(
            f"A support list needs a target or a result to catch, and this model predicts {outcome.name} as a number.",
            f"Add --target COLUMN or --target-level 40, or train it again with --bands '{outcome.name}=fail,40,pass'.",
        )
    if not outcome.catch:
        raise Problem(
            f"A support list needs a result to catch, and this model has none for {outcome.name}.",
            "Train it again, and name one with --catch.",
        )
