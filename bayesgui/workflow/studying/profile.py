"""How each column's values go with the outcome, before any model is trained."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import Floats, Ints, ratio
from bayesgui.prepare.missing.absences import absence_counts
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.stats.cuts import share_boundaries
from bayesgui.stats.entropy import corrected_information, crosstab, entropy
from bayesgui.tables.column import Column
from bayesgui.workflow.studying.study import Study

_BANDS_FOR_STRENGTH = 8
_FEWEST_ROWS_FOR_A_SHARE = 30
_STANDARD_ERRORS_OF_A_GAP = 3.5


@dataclass(frozen=True, eq=False)
class ColumnProfiles:
    study: Study
    outcome: Outcome | None
    classes: Ints
    """Each row's class, where rows without an outcome make one more class at the end."""
    blanks: tuple[int, ...]
    strengths: tuple[float, ...]
    """The share of the doubt about the outcome that each column removes; NaN where that means nothing."""
    gaps: tuple[float, ...]
    """For each column, the widest gap between two of its values in the share of one result; 0 if it may be luck."""
    absences: dict[str, dict[str, Floats]]
    """By column, then by the name of each absence that tells something: its rows by class."""

    @property
    def most_telling(self) -> str:
        """The column to look at first: the strongest attribute, or the outcome while it is not yet usable."""
        roles = self.study.roles
        strengths = dict(zip(self.study.table.names, self.strengths, strict=True))
        fallback = (*roles.names("outcome"), *strengths)[0]
        return max(roles.names("attribute") if self.outcome else (), key=strengths.__getitem__, default=fallback)

    def counts(self, column: Column) -> Floats:
        """Level or value by class, with the rows that have no outcome in a last column."""
        return _counts(column, self.classes, self.outcome)

    def absence_counts(self, column: Column) -> dict[str, Floats]:
        """Each by class, laid out like a line of `counts`."""
        return {name: np.append(counts, 0) for name, counts in self.absences.get(column.name, {}).items()}


def profile_of(study: Study) -> ColumnProfiles:
    outcome = study.training.outcome if study.training else None
    columns = study.table.columns
    class_count = len(outcome.combinations) if outcome else 0
    classes = np.full(len(study.table), class_count)
    if study.training:
        classes[study.training.rows] = study.training.examples.outcome
    strengths = np.full(len(columns), np.nan)
    gaps = np.zeros(len(columns))
    everyone = np.bincount(classes, minlength=class_count + 1)[:-1].astype(np.float64)
    absences = absence_counts(study.training.examples) if study.training else {}
    for at, column in enumerate(progress.each(columns)):
        if outcome and study.roles.role_of[column.name] in ("attribute", "ignored") and column.kind != "text":
            table = _in_few_lines(column, _counts(column, classes, outcome)[:, :-1])
            table = np.vstack([table, *absences.get(column.name, {}).values()])
            strengths[at] = _strength(table, everyone, outcome)
            gaps[at] = _widest_gap(table)
    blanks = tuple(int(column.blank.sum()) for column in columns)
    return ColumnProfiles(study, outcome, classes, blanks, tuple(strengths.tolist()), tuple(gaps.tolist()), absences)


def _counts(column: Column, classes: Ints, outcome: Outcome | None) -> Floats:
    return crosstab(column.codes, column.distinct, classes, len(outcome.combinations) + 1 if outcome else 1)


def _in_few_lines(column: Column, table: Floats) -> Floats:
    if not column.is_measured or len(table) <= _BANDS_FOR_STRENGTH:
        return table
    shares = [count / _BANDS_FOR_STRENGTH for count in range(1, _BANDS_FOR_STRENGTH)]
    return np.add.reduceat(table, np.r_[0, share_boundaries(table.sum(axis=1), shares)])


def _strength(table: Floats, everyone: Floats, outcome: Outcome) -> float:
    if not table.any():
        return 0.0
    if outcome.predicts_mark:
        explained = _variance_explained(table, outcome.places)
    else:
        explained = float(ratio(corrected_information(table), entropy(everyone)))
    return min(1.0, explained * float(table.sum() / everyone.sum()))


def _variance_explained(table: Floats, marks: Floats) -> float:
    """Less what luck alone would explain (adjusted R²)."""
    sizes = table.sum(axis=1)
    deviations = marks - table.sum(axis=0) @ marks / sizes.sum()
    between = ratio(np.square(table @ deviations), sizes).sum()
    left = 1 - float(ratio(between, table.sum(axis=0) @ np.square(deviations)))
    freedom = float(sizes.sum() - np.count_nonzero(sizes))
    if freedom == 0:
        return 0.0
    return max(0.0, 1 - left * float(sizes.sum() - 1) / freedom)


def _widest_gap(table: Floats) -> float:
    """Information is a harsh measure: a risk that runs from 65% to 43% removes under 1% of the doubt."""
    lines = table[table.sum(axis=1) >= _FEWEST_ROWS_FOR_A_SHARE]
    if len(lines) < 2:
        return 0.0
    sizes = lines.sum(axis=1)
    shares = lines / sizes[:, None]
    overall = lines.sum(axis=0) / sizes.sum()
    gaps = np.ptp(shares, axis=0)
    scale = 1 / sizes[shares.argmax(axis=0)] + 1 / sizes[shares.argmin(axis=0)]
    is_real = gaps > _STANDARD_ERRORS_OF_A_GAP * np.sqrt(overall * (1 - overall) * scale)
    return float(gaps[is_real].max(initial=0))
