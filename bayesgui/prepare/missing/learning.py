"""How an Automatic model reads a cell without a value: as a value of its own, or from another column."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from bayesgui.basics import progress
from bayesgui.basics.arrays import BLANK
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.prepare.missing.absences import learn_absences, with_absences
from bayesgui.prepare.missing.grade_codes import with_codes_as_gaps, without_codes
from bayesgui.prepare.missing.surrogates import learn_surrogates, with_estimates

_OFTEN_UNKNOWN = 0.2


def with_missing_learned(training: Examples, tested: Examples | None = None) -> Examples:
    """Training rows as an Automatic learner sees them, under attributes that hold what was learned.

    Given the only rows that will be predicted, it spares the search for surrogates that they cannot need.
    """
    graded = tuple(map(without_codes, training.attributes))
    training = with_codes_as_gaps(training, graded)
    if tested is not None:
        tested = with_codes_as_gaps(tested, graded)
    places = range(len(training.attributes))
    absences = [learn_absences(training, at) for at in progress.each(places)]
    attributes = [msgspec.structs.replace(one, absences=found) for one, found in zip(graded, absences, strict=True)]
    learned = with_absences(training, attributes)
    wanted = [at for at in places if _may_need_estimates(at, learned, tested)]
    for at, surrogates in learn_surrogates(training, wanted).items():
        attributes[at] = msgspec.structs.replace(attributes[at], surrogates=surrogates)
    return replace(learned, attributes=tuple(attributes))


def _may_need_estimates(at: int, training: Examples, tested: Examples | None) -> bool:
    """Where a value is often unknown, as in an optional subject, the learner itself learns to do without it."""
    if (training.ranks[at] == BLANK).mean() >= _OFTEN_UNKNOWN:
        return False
    return tested is None or bool((tested.ranks[at] == BLANK).any())


def ready_to_predict(examples: Examples, attributes: Sequence[Attribute]) -> Examples:
    """New rows as a model with these attributes reads them."""
    return with_estimates(with_absences(examples, attributes))
