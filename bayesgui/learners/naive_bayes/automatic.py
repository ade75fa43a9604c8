"""Tuning by leave-one-out: which table serves each number best, and how much each attribute counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Floats, ratio
from bayesgui.basics.progress import tick
from bayesgui.learners.naive_bayes.counts import Counts
from bayesgui.learners.naive_bayes.curves import Curves
from bayesgui.learners.naive_bayes.left_out import LeftOut
from bayesgui.learners.naive_bayes.weights import Weighting, strengths, weigh
from bayesgui.prepare.examples import Examples

# A few dozen weights need far fewer rows than the tables do.
_ENOUGH_ROWS = 4000
_ENOUGH_UNCOMMON_ROWS = 600
_FEWEST_ROWS, _MOST_TERMS = 600, 16_000_000


@dataclass(frozen=True, eq=False)
class Tuning:
    """Each field has an entry for each attribute that was offered."""

    tables: list[Counts | Curves]
    weights: Floats
    balance: Floats


def tune(examples: Examples, options: Mapping[int, Sequence[Counts | Curves]], prior: Floats) -> Tuning:
    """Weigh all the options together, keep each attribute's most telling one, and weigh those again."""
    offered = [(at, table) for at, tables in options.items() for table in tables]
    left_out = LeftOut.sample(examples, _rows_to_use(examples, len(offered) * len(prior)))
    terms = np.empty((len(offered), *left_out.is_class.shape))
    for place, (at, table) in enumerate(offered):
        tick()
        term = table.left_out_terms(left_out, at)
        terms[place] = term - prior @ term
    found = weigh(terms, prior, left_out)
    strength = strengths(terms, prior)
    kept = _best_of_each(found.weights * strength, [len(tables) for tables in options.values()])
    if len(kept) < len(offered):
        terms = terms[kept]
        found = weigh(terms, prior, left_out, Weighting(found.weights[kept], found.offsets))
    tables = [offered[place][1] for place in kept]
    # Where no left-out row met its value again, only the pull to a common weight spoke for the attribute.
    weights = np.where(strength[kept] > 1e-9, found.weights, 0.0)
    return Tuning(tables, weights, _share_out(found.offsets, weights * strength[kept], tables, examples))


def _rows_to_use(examples: Examples, terms_per_row: int) -> int:
    """With a rare outcome, it is the rows outside the commonest class that must be enough."""
    rows = len(examples)
    uncommon = max(1, rows - int(examples.class_counts().max()))
    wanted = max(_ENOUGH_ROWS, rows // 20, _ENOUGH_UNCOMMON_ROWS * rows // uncommon)
    return max(_FEWEST_ROWS, min(wanted, _MOST_TERMS // terms_per_row))


def _best_of_each(merits: Floats, sizes: list[int]) -> list[int]:
    starts = np.cumsum([0, *sizes[:-1]]).tolist()
    return [start + int(merits[start : start + size].argmax()) for start, size in zip(starts, sizes, strict=True)]


def _share_out(offsets: Floats, merits: Floats, tables: list[Counts | Curves], examples: Examples) -> Floats:
    """The offsets make up for the tables' faults, so a blank brings no part of them and a blank row gets the priors."""
    known_shares = np.array([_rows_with_a_value(table) for table in tables]) / len(examples)
    return np.outer(ratio(merits, merits @ known_shares), offsets)


def _rows_with_a_value(table: Counts | Curves) -> float:
    if isinstance(table, Curves) and table.presence:
        return float(table.presence.known.sum())
    return float(table.known.sum())
