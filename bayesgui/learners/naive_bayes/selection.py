"""Choosing attributes one at a time by the errors on the training rows, as Borgelt's bci does."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Literal

import numpy as np
from msgspec import Struct

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.basics.progress import tick
from bayesgui.learners.naive_bayes.bayes_rule import posterior, total
from bayesgui.stats.scores import likeliest


class Step(Struct, frozen=True):
    attribute: int
    errors: int


class Selection(Struct, frozen=True):
    method: Literal["add", "remove"]
    errors_at_start: int
    steps: tuple[Step, ...]
    refused: Step | None
    """The best further step, which was not good enough."""

    def keeps(self, at: int) -> bool:
        return any(step.attribute == at for step in self.steps) == (self.method == "add")


def select(method: Literal["add", "remove"], prior: Floats, terms: Mapping[int, Floats], outcome: Ints) -> Selection:
    """Add while errors strictly fall, or remove while they do not rise. Ties go to the first attribute."""

    def errors_of(scores: Floats) -> int:
        tick()
        return int(np.count_nonzero(likeliest(posterior(scores, prior)) != outcome))

    adding, waiting = method == "add", dict(terms)
    base = total(prior, (), len(outcome))
    errors = at_start = errors_of(base if adding else sum(waiting.values(), base))
    steps: list[Step] = []
    while errors and waiting:
        trials = (base + term for term in waiting.values()) if adding else _without_each(base, list(waiting.values()))
        best = min(map(Step, waiting, map(errors_of, trials)), key=lambda step: step.errors)
        if best.errors > errors or (adding and best.errors == errors):
            return Selection(method, at_start, tuple(steps), best)
        steps.append(best)
        errors, term = best.errors, waiting.pop(best.attribute)
        base = base + term if adding else base
    return Selection(method, at_start, tuple(steps), None)


def _without_each(base: Floats, terms: list[Floats]) -> Iterator[Floats]:
    """Sums from both ends, because a term of minus infinity cannot be subtracted."""
    after = list(accumulate(reversed(terms[1:]), initial=np.zeros_like(base)))
    return map(np.add, accumulate(terms, initial=base), reversed(after))
