"""The best rule that reads a single column. It is a baseline: a model should beat "same as last term"."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.prepare.examples import Examples
from bayesgui.stats.cuts import band_of, mdl_boundaries, share_boundaries
from bayesgui.stats.entropy import crosstab

MOST_CANDIDATES = 48


@dataclass(frozen=True, eq=False)
class OneColumnRule:
    at: int
    cuts: Floats | None
    table: Floats
    """Class counts for blanks, and then for each value or band."""

    def chances(self, examples: Examples) -> Floats:
        smoothed = self.table + self.table.sum(axis=0) / self.table.sum()
        shares: Floats = smoothed / smoothed.sum(axis=1, keepdims=True)
        return shares[self._lines(examples)]

    @property
    def hits(self) -> float:
        """Rows it would get right if each were left out in turn, so that many small categories earn nothing."""
        *_, second, top = np.sort(self.table, axis=1).T
        return float(top @ np.clip((top - second) / 2, 0, 1))

    def _lines(self, examples: Examples) -> Ints:
        ranks: Ints = examples.ranks[self.at] + 1
        if self.cuts is None:
            return ranks
        line_of_level = band_of(self.cuts, examples.levels[self.at]) + 1
        lines: Ints = np.r_[0, line_of_level][ranks]
        return lines


def best_one_column_rule(examples: Examples) -> OneColumnRule:
    return max((rule_for(examples, at) for at in range(len(examples.attributes))), key=lambda rule: rule.hits)


def rule_for(examples: Examples, at: int) -> OneColumnRule:
    lines = max(examples.rank_count(at), 1) + 1
    table = crosstab(examples.ranks[at] + 1, lines, examples.outcome, len(examples.classes))
    if not examples.attributes[at].is_number:
        return OneColumnRule(at, None, table)
    blanks, known = table[:1], table[1:]
    starts = np.arange(len(known))
    if len(known) > MOST_CANDIDATES:
        starts = np.r_[0, share_boundaries(known.sum(axis=1), [n / MOST_CANDIDATES for n in range(1, MOST_CANDIDATES)])]
    starts = starts[np.r_[0, mdl_boundaries(np.add.reduceat(known, starts))]]
    return OneColumnRule(at, examples.levels[at][starts[1:]], np.r_[blanks, np.add.reduceat(known, starts)])
