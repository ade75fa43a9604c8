"""How one column's results fall within each value of another, such as dropout by course."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, ratio
from bayesgui.basics.progress import each
from bayesgui.basics.row_noun import RowNoun
from bayesgui.networks.variables import Variable, count_together
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.stats.entropy import corrected_information
from bayesgui.workflow.studying.crosstab import Crosstab, column_variable, paired
from bayesgui.workflow.studying.study import Study

_MOST_GROUPS_UNASKED = 21


@dataclass(frozen=True, eq=False)
class GroupRates:
    crosstab: Crosstab
    """The results are its actual values, and the groups its predicted ones."""
    outcome: Outcome | None
    """When the results are its classes."""
    marks: Floats | None
    """Each row's result, where that is an amount."""
    row_noun: RowNoun

    @property
    def results(self) -> Variable:
        return self.crosstab.actual

    @property
    def groups(self) -> Variable:
        return self.crosstab.predicted

    @cached_property
    def sizes(self) -> Floats:
        return np.asarray(self.crosstab.counts.sum(axis=0), dtype=np.float64)

    def rates(self, counted: Sequence[int]) -> Floats:
        """For each group, the share of its rows that have one of these results."""
        return ratio(self.crosstab.counts[list(counted)].sum(axis=0), self.sizes, np.nan)

    @cached_property
    def averages(self) -> Floats:
        assert self.marks is not None
        is_known = (self.groups.codes != BLANK) & (self.results.codes != BLANK)
        totals = np.bincount(self.groups.codes[is_known], self.marks[is_known], len(self.sizes))
        return ratio(totals, self.sizes, np.nan)


def group_rates(study: Study, result: str, group: str | None = None) -> GroupRates:
    """With no group named, by the column that tells most about the result."""
    outcome = study.training.outcome if study.training else None
    column = study.prepared_table()[result]
    results = column_variable(study, result)
    if outcome and outcome.name == result and not outcome.predicts_mark:
        results = replace(results, values=outcome.classes, codes=outcome.codes(study.table))
    else:
        outcome = None
    groups = column_variable(study, group) if group else _most_telling(study, results)
    is_amount = outcome is None and column.kind == "number" and column.distinct > 2
    return GroupRates(paired(results, groups), outcome, column.numbers if is_amount else None, study.row_noun)


def _most_telling(study: Study, results: Variable) -> Variable:
    """Of the columns in use. Those of words make the most natural groups."""
    in_use = [study.table[name] for name in study.roles.names("attribute") if name != results.name]
    few_valued = [column for column in in_use if 1 < column.distinct <= _MOST_GROUPS_UNASKED]
    of_words = [column for column in few_valued if not column.is_measured]
    numbers = [column for column in in_use if column.is_measured]
    candidates = [column_variable(study, column.name) for column in each(of_words or few_valued or numbers)]
    return max(candidates, key=lambda groups: corrected_information(count_together([groups, results])), default=results)
