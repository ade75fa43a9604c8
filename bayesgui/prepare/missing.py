"""How an Automatic model reads a cell without a value: as a value of its own, or from another column."""

from collections.abc import Sequence

import msgspec

from bayesgui.basics import progress
from bayesgui.basics.arrays import BLANK
from bayesgui.prepare.absences import learn_absences, with_absences
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.prepare.surrogates import learn_surrogates, with_estimates


def with_missing_learned(training: Examples, tested: Examples | None = None) -> Examples:
    """Training rows as an Automatic learner sees them, under attributes that hold what was learned.

    Given the only rows that will be predicted, it spares the search for surrogates that they cannot need.
    """
    places = range(len(training.attributes))
    wanted = [at for at in places if tested is None or (tested.ranks[at] == BLANK).any()]
    surrogates = learn_surrogates(training, wanted)
    attributes = [
        msgspec.structs.replace(
            training.attributes[at], absences=learn_absences(training, at), surrogates=surrogates.get(at, ())
        )
        for at in progress.each(places)
    ]
    return with_absences(training, attributes)


def ready_to_predict(examples: Examples, attributes: Sequence[Attribute]) -> Examples:
    """New rows as a model with these attributes reads them."""
    return with_estimates(with_absences(examples, attributes))
