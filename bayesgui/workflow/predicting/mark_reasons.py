"""Reasons for a mark or a grade, in its own terms: `Attendance 78% (4 marks lower)`."""

import math
from dataclasses import dataclass, replace

import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, Texts
from bayesgui.prepare.examples import Examples
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.outcomes.scale_wording import distance_text
from bayesgui.workflow.estimates import Estimates, expected_of
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.reasons import (
    MOST_REASONS,
    Reasons,
    credit_surrogates,
    row_blocks,
    value_contributions,
)

_WORTH_NAMING = 0.1
"""Of the row's largest effect."""
_LEAST_SHARE_OF_SCALE = 0.01


@dataclass(frozen=True, eq=False)
class MarkReasons(Reasons):
    """`in_favour` has the attributes with the largest effects, whichever way they go."""

    outcome: Outcome
    effects: Floats
    """Row by place: how far each of those attributes moves the expected result."""

    def texts(self, rows: Ints) -> Texts:
        texts = np.full(len(rows), "", dtype=object)
        for place in range(MOST_REASONS):
            attributes = self.in_favour[rows, place]
            texts += self._phrases(rows, attributes, "; " if place else "")
            named = attributes != BLANK
            texts[named] += self._sizes(self.effects[rows[named], place])
        texts[texts == ""] = "No one value stands out"
        return texts

    def _sizes(self, effects: Floats) -> Texts:
        sizes, size_of_row = np.unique(effects, return_inverse=True)
        return np.array([self._size(size) for size in sizes.tolist()], dtype=object)[size_of_row]

    def _size(self, effect: float) -> str:
        distance = distance_text(self.outcome, effect)
        return f" ({distance} higher)" if effect > 0 else f" ({distance} lower)"


def mark_reasons_for(model: Model, examples: Examples, estimates: Estimates, unnamed: Flags) -> MarkReasons:
    effects = np.zeros((len(examples), MOST_REASONS))
    attributes = np.full((len(examples), MOST_REASONS), BLANK, dtype=np.int32)
    for rows in progress.each(row_blocks(examples)):
        some = examples.take(rows)
        every_effect = np.where(some.ranks.T == BLANK, 0.0, _effects(model, some, estimates.expected[rows]))
        credit_surrogates(every_effect, some)
        every_effect[:, unnamed] = 0.0
        largest = _largest(every_effect)
        places = largest.shape[1]
        attributes[rows, :places] = largest
        effects[rows, :places] = np.take_along_axis(every_effect, largest, axis=1)
    least = _LEAST_SHARE_OF_SCALE * float(np.ptp(model.outcome.places))
    is_slight = np.abs(effects) < np.maximum(_WORTH_NAMING * np.abs(effects[:, :1]), least)
    rounded = effects.round(-round(math.log10(least)))
    attributes[is_slight | (rounded == 0)] = BLANK
    nothing_against = np.full(len(examples), BLANK)
    no_rows = np.zeros(len(examples), dtype=bool)
    return MarkReasons(examples, attributes, nothing_against, no_rows, no_rows, no_rows, model.outcome, rounded)


def _effects(model: Model, examples: Examples, expected: Floats) -> Floats:
    """Row by attribute: the expected result, less what it would be if that value were not known.

    Each try is a whole prediction, so only the values that push a row hardest are tried.
    """
    own = model.fitted.effects(examples)
    if own is not None:
        return own
    places = model.outcome.places
    is_upper = places > np.average(places, weights=model.class_counts)
    toward = np.broadcast_to(is_upper, (len(examples), len(places)))
    contributions = value_contributions(model, examples, toward)
    effects = np.zeros(contributions.shape)
    rows = np.arange(len(examples))
    for attributes in _largest(contributions).T:
        ranks = examples.ranks.copy()
        ranks[attributes, rows] = BLANK
        without = replace(examples, ranks=ranks)
        change = expected - expected_of(model.outcome, model.fitted, without, model.fitted.chances(without))
        effects[rows, attributes] = np.where(contributions[rows, attributes] == 0, 0.0, change)
    return effects


def _largest(values: Floats) -> Ints:
    """Row by place: the attributes whose values are farthest from zero."""
    return np.argsort(-np.abs(values), axis=1, kind="stable")[:, :MOST_REASONS]
