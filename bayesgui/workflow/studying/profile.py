"""How each column's values go with the outcome, before any model is trained."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import Floats, Ints, ratio
from bayesgui.prepare.outcome import Outcome
from bayesgui.stats.cuts import share_boundaries
from bayesgui.stats.entropy import corrected_information, crosstab, entropy
from bayesgui.tables.column import Column
from bayesgui.workflow.studying.study import Study

_BANDS_FOR_STRENGTH = 8


@dataclass(frozen=True, eq=False)
class ColumnProfiles:
    study: Study
    outcome: Outcome | None
    classes: Ints
    """Each row's class, where rows without an outcome make one more class at the end."""
    blanks: tuple[int, ...]
    strengths: tuple[float, ...]
    """The share of the doubt about the outcome that each column removes; NaN where that means nothing."""

    @property
    def most_telling(self) -> str:
        """The column to look at first: the strongest attribute, or the outcome while it is not yet usable."""
        roles, strengths = self.study.roles, dict(zip(self.study.table.names, self.strengths, strict=True))
        fallback = (*roles.names("outcome"), *strengths)[0]
        return max(roles.names("attribute") if self.outcome else (), key=strengths.__getitem__, default=fallback)

    def counts(self, column: Column) -> Floats:
        """Level or value by class, with the rows that have no outcome in a last column."""
        return _counts(column, self.classes, self.outcome)


def profile_of(study: Study) -> ColumnProfiles:
    outcome, columns = study.training.outcome if study.training else None, study.table.columns
    classes = np.full(len(study.table), len(outcome.combinations) if outcome else 0)
    if study.training:
        classes[study.training.rows] = study.training.examples.outcome
    strengths = tuple(
        _strength(column, _counts(column, classes, outcome)[:, :-1], classes)
        if outcome and study.roles.role_of[column.name] in ("attribute", "ignored") and column.kind != "text"
        else np.nan
        for column in progress.each(columns)
    )
    return ColumnProfiles(study, outcome, classes, tuple(int(column.blank.sum()) for column in columns), strengths)


def _counts(column: Column, classes: Ints, outcome: Outcome | None) -> Floats:
    return crosstab(column.codes, column.distinct, classes, len(outcome.combinations) + 1 if outcome else 1)


def _strength(column: Column, table: Floats, classes: Ints) -> float:
    if column.is_measured and len(table) > _BANDS_FOR_STRENGTH:
        shares = [count / _BANDS_FOR_STRENGTH for count in range(1, _BANDS_FOR_STRENGTH)]
        table = np.add.reduceat(table, np.r_[0, share_boundaries(table.sum(axis=1), shares)])
    everyone = np.bincount(classes, minlength=table.shape[1] + 1)[:-1].astype(np.float64)
    removed = corrected_information(table) * table.sum() / everyone.sum() if table.any() else 0.0
    return min(1.0, float(ratio(removed, entropy(everyone))))
