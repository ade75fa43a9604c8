"""Models that describe whole rows, and so can make some up."""

from collections.abc import Sequence

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints, ratio
from bayesgui.learners.contract import Fitted
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.tables.build import ranked


class Generative(Fitted, frozen=True, kw_only=True):
    def generate(
        self, attributes: Sequence[Attribute], classes: Sequence[str], rows: int, rng: np.random.Generator
    ) -> Examples:
        """Made-up rows. A banded number of which the model knows only the band comes back as a category."""
        raise NotImplementedError


def draw_codes(shares: Floats, given: Ints, rng: np.random.Generator) -> Ints:
    """For each row, a code drawn from `shares[given]`; BLANK where those shares are all zero."""
    codes = np.full(len(given), BLANK)
    for case in np.flatnonzero(shares.any(axis=1)):
        rows = np.flatnonzero(given == case)
        codes[rows] = rng.choice(shares.shape[1], len(rows), p=ratio(shares[case], shares[case].sum()))
    return codes


def made_up(
    attributes: Sequence[Attribute], columns: Sequence[Floats | Ints], classes: Sequence[str], outcome: Ints
) -> Examples:
    """Examples from one array for each attribute: floats are numbers, and integers index the attribute's `values`.

    An absence is left blank.
    """
    described = list(attributes)
    levels: list[Floats] = [np.empty(0)] * len(attributes)
    ranks = np.empty((len(attributes), len(outcome)), dtype=np.int32)
    for at, (attribute, column) in enumerate(zip(attributes, columns, strict=True)):
        if column.dtype.kind == "f":
            levels[at], ranks[at] = ranked(column.astype(np.float64))
        else:
            is_absence = column >= len(attribute.marked_values)
            ranks[at] = np.where(is_absence, BLANK, column)
            ordered = attribute.ordered or attribute.is_number
            described[at] = Attribute(name=attribute.name, categories=attribute.marked_values, ordered=ordered)
    return Examples(tuple(described), ranks, tuple(levels), tuple(classes), outcome)
