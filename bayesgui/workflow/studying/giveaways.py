"""Columns that give the answer away, such as the total from which a grade was worked out."""

from dataclasses import replace

import numpy as np

from bayesgui.basics.arrays import BLANK
from bayesgui.learners.c45 import C45
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.stats.entropy import crosstab
from bayesgui.stats.folds import stratified_folds
from bayesgui.stats.scores import likeliest

FEWEST_ROWS = 50
ERRORS_LEFT = 0.03
FOLDS = 10
MOST_TRIAL_ROWS = 5000
_CHANGES_PER_ERROR = 0.3
"""Along a number that tells little, the class changes about as often as guessing errs."""


def too_good(errors: float, guessing_errors: float, rows: int) -> bool:
    return rows >= FEWEST_ROWS and errors <= ERRORS_LEFT * guessing_errors


def gives_away(examples: Examples, at: int) -> bool:
    """Whether a cross-validated tree on this attribute alone removes nearly all of guessing's errors."""
    if not _could_give_away(examples, at):
        return False
    alone = _with_blank_as_a_value(examples.only([at]))
    if len(alone) > MOST_TRIAL_ROWS:
        alone = alone.take(stratified_folds(alone.outcome, len(alone) // MOST_TRIAL_ROWS, seed=0) == 0)
    folds = stratified_folds(alone.outcome, FOLDS, seed=0, groups=alone.groups)
    errors = 0
    for fold in np.unique(folds):
        tested = alone.take(folds == fold)
        chances = C45(textbook=True, raising=False).fit(alone.take(folds != fold)).chances(tested)
        errors += int((likeliest(chances) != tested.outcome).sum())
    return too_good(errors, len(alone) - alone.class_counts().max(), len(alone))


def _could_give_away(examples: Examples, at: int) -> bool:
    """A quick test that nearly every column fails: each value has one class, and neighbouring numbers agree."""
    # Class by value, since numpy reduces a few long lines far faster than many short ones.
    table = crosstab(examples.outcome, len(examples.classes), examples.ranks[at] + 1, examples.rank_count(at) + 1)
    guessing_errors = len(examples) - table.sum(axis=1).max()
    commonest_counts = table.max(axis=0)
    if not too_good(len(examples) - commonest_counts.sum(), guessing_errors, len(examples)):
        return False
    if not examples.attributes[at].is_number:
        return True
    commonest_classes = table.argmax(axis=0)[commonest_counts > 0]
    changes = np.count_nonzero(np.diff(commonest_classes))
    return bool(changes <= _CHANGES_PER_ERROR * guessing_errors + 2 * len(examples.classes))


def _with_blank_as_a_value(alone: Examples) -> Examples:
    """Being blank can be the giveaway: pupils who left have no final mark."""
    (attribute,), (levels,) = alone.attributes, alone.levels
    widened = Attribute(name=attribute.name, is_number=attribute.is_number, categories=("", *attribute.categories))
    below = (levels[0] if len(levels) else 0) - 1
    return replace(alone, attributes=(widened,), ranks=alone.ranks - BLANK, levels=(np.r_[below, levels],))
