"""The list that staff work with: the predictions, and all that is set beside them.

It is quick to draw up, so the window does so afresh whenever an option changes, without predicting again.
"""

from dataclasses import dataclass
from functools import cached_property

from bayesgui.basics.arrays import Ints
from bayesgui.basics.problem import Problem
from bayesgui.workflow.predicting.changes import Changes
from bayesgui.workflow.predicting.predictions import Predictions
from bayesgui.workflow.predicting.support import SupportList, SupportRule, support_list


@dataclass(frozen=True)
class ListOptions:
    rule: SupportRule | None = None


@dataclass(frozen=True, eq=False)
class Listing:
    predictions: Predictions
    support: SupportList | None = None
    changes: Changes | None = None

    @cached_property
    def list_changes(self) -> Ints | None:
        """For each row a ListChange, or BLANK. None unless there is both a list and an earlier export."""
        return self.changes.list_changes(self.support) if self.changes and self.support else None


def listing_of(predictions: Predictions, options: ListOptions, changes: Changes | None = None) -> Listing:
    outcome = predictions.model.outcome
    if options.rule and outcome.predicts_mark:
        raise Problem(
            f"A support list needs a result to catch, and this model predicts {outcome.name} as a number.",
            f"Train it again with a pass mark, as in --bands '{outcome.name}=fail,40,pass'.",
        )
    if options.rule and not outcome.catch:
        raise Problem(
            f"A support list needs a result to catch, and this model has none for {outcome.name}.",
            "Train it again, and name one with --catch.",
        )
    support = support_list(predictions, options.rule) if options.rule else None
    return Listing(predictions, support, changes)
