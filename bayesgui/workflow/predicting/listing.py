"""The list that staff work with: the predictions, and all that is set beside them.

It is quick to draw up, so the window does so afresh whenever an option changes, without predicting again.
"""

from dataclasses import dataclass

from bayesgui.workflow.predicting.predictions import Predictions
from bayesgui.workflow.predicting.support import SupportList, SupportRule, support_list


@dataclass(frozen=True)
class ListOptions:
    rule: SupportRule | None = None


@dataclass(frozen=True, eq=False)
class Listing:
    predictions: Predictions
    support: SupportList | None = None


def listing_of(predictions: Predictions, options: ListOptions) -> Listing:
    support = support_list(predictions, options.rule) if options.rule else None
    return Listing(predictions, support)
