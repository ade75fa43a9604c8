"""How much of a very wide or very long table the regression takes on. A school's table is far inside both limits."""

import math

import numpy as np

from bayesgui.basics.arrays import BLANK, look_up
from bayesgui.learners.points.terms import knots_of, most_terms
from bayesgui.prepare.examples import Examples
from bayesgui.stats.entropy import corrected_information, crosstab
from bayesgui.stats.folds import stratified_folds

MOST_TERMS = 500
MOST_CELLS = 6_000_000
"""Rows times terms times totals."""
FEWEST_ROWS = 3000


def has_room_for_bends(examples: Examples) -> bool:
    """A further column usually tells more than the bends of another."""
    return sum(most_terms(attribute, bends=True) for attribute in examples.attributes) <= MOST_TERMS


def within_budget(examples: Examples, totals: int, *, bends: bool) -> tuple[Examples, list[int]]:
    """The rows to learn from, and the attributes that may earn points."""
    sizes = np.array([most_terms(attribute, bends=bends) for attribute in examples.attributes], dtype=np.intp)
    weights = max(1, min(sizes.sum(), MOST_TERMS) * totals)
    parts = math.floor(len(examples) / max(FEWEST_ROWS, MOST_CELLS / weights))
    if parts > 1:
        examples = examples.take(stratified_folds(examples.outcome, parts, seed=0) == 0)
    if sizes.sum() <= MOST_TERMS:
        return examples, list(range(len(sizes)))
    information = np.array([_information(examples, at) for at in range(len(sizes))])
    best_value_first = np.argsort(-information / sizes, kind="stable")
    kept = best_value_first[np.cumsum(sizes[best_value_first]) <= MOST_TERMS]
    return examples, sorted(kept.tolist())


def _information(examples: Examples, at: int) -> float:
    if examples.attributes[at].is_discrete:
        codes = examples.codes(at)
    else:
        stretches = np.searchsorted(knots_of(examples, at), examples.levels[at])
        codes = look_up(stretches, examples.ranks[at], BLANK)
    table = crosstab(codes, int(codes.max()) + 1, examples.outcome, len(examples.classes))
    return corrected_information(table) * float(table.sum())
