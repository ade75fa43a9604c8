"""How good predictions are. `chances` has a row for each example and a column for each class."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints, ratio
from bayesgui.stats.entropy import crosstab

TIE = 1e-9


def likeliest(chances: Floats) -> Ints:
    """The predicted class of each row. Ties go to the first class, whatever rounding did to them."""
    result: Ints = (chances >= chances.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
    return result


def predicted_classes(chances: Floats, is_caught: Flags) -> Ints:
    """Caught or not is decided first, and then the likeliest class on that side, so no label belies its chance."""
    to_catch = (chances @ is_caught)[:, None]
    is_ruled_out = np.where(is_caught, to_catch < 0.5 - TIE, to_catch > 0.5 + TIE)
    return likeliest(np.where(is_ruled_out, -1.0, chances))


def confusion(actual: Ints, predicted: Ints, classes: int) -> Ints:
    """Actual down, predicted across."""
    return crosstab(actual, classes, predicted, classes).astype(np.int64)


def squared_errors(chances: Floats, actual: Ints) -> Floats:
    """Each row's squared error summed over the classes. Their mean is the Brier score."""
    result: Floats = np.einsum("ij,ij->i", chances, chances) - 2 * chances[np.arange(len(actual)), actual] + 1
    return result


def precision_recall_f1(matrix: Ints) -> tuple[Floats, Floats, Floats]:
    """For each class; NaN where there is nothing to divide by."""
    right = np.diag(matrix)
    predicted = matrix.sum(axis=0)
    actual = matrix.sum(axis=1)
    return ratio(right, predicted, np.nan), ratio(right, actual, np.nan), ratio(2 * right, predicted + actual, np.nan)


def kappa(matrix: Ints) -> float:
    shares = matrix / matrix.sum()
    by_chance = shares.sum(axis=0) @ shares.sum(axis=1)
    return float(ratio(np.trace(shares) - by_chance, 1 - by_chance))


@dataclass(frozen=True, eq=False)
class Ranking:
    """Walking down rows ranked by a chance: how many have been flagged, and how many of those rightly.

    There is one point for each distinct score, after a first point of nothing flagged.
    """

    thresholds: Floats
    flagged: Floats
    caught: Floats

    @property
    def auc(self) -> float:
        """The area under the ROC curve; NaN when the rows are all of one kind."""
        false_alarms = self.flagged - self.caught
        return float(ratio(np.trapezoid(self.caught, false_alarms), self.caught[-1] * false_alarms[-1], np.nan))

    @property
    def roc(self) -> tuple[Floats, Floats]:
        """At each point, the share of the unwanted rows flagged and the share of the wanted ones."""
        false_alarms = self.flagged - self.caught
        return ratio(false_alarms, false_alarms[-1]), ratio(self.caught, self.caught[-1])

    def caught_among(self, top: float) -> float:
        """Expected catches in the `top` rows, where tied rows are taken at random."""
        return float(np.interp(top, self.flagged, self.caught))

    def thinned(self, points: int, fewest_rows: int) -> "Ranking":
        """About so many of its points, each at least `fewest_rows` from the next, and closest where few are flagged."""
        total, kept = self.flagged[-1], [0]
        for at in np.searchsorted(self.flagged, total * np.linspace(0, 1, points + 1) ** 1.5):
            if self.flagged[kept[-1]] + fewest_rows <= self.flagged[at] <= total - fewest_rows:
                kept.append(int(at))
        kept.append(len(self.flagged) - 1)
        return Ranking(self.thresholds[kept].round(3), self.flagged[kept], self.caught[kept])


def ranking(scores: Floats, wanted: Flags) -> Ranking:
    levels, level_of_row = np.unique(-np.round(scores, 9), return_inverse=True)
    flagged = np.bincount(level_of_row)
    caught = np.bincount(level_of_row, wanted)
    return Ranking(np.r_[1.0, -levels], np.r_[0.0, flagged.cumsum()], np.r_[0.0, caught.cumsum()])
