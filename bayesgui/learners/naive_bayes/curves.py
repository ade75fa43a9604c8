"""The table of a number: a normal curve for each class."""

import numpy as np
from msgspec import Struct

from bayesgui.basics.arrays import Floats, Ints, ratio
from bayesgui.learners.naive_bayes.bayes_rule import log, log_sum
from bayesgui.learners.naive_bayes.counts import Counts
from bayesgui.learners.naive_bayes.left_out import LeftOut
from bayesgui.learners.naive_bayes.scale import CurveRange, numbers_of
from bayesgui.prepare.examples import Attribute, Examples


class Curves(Struct, frozen=True, eq=False, omit_defaults=True, tag="curves", tag_field="kind"):
    known: Floats
    """Each class's rows that are not blank."""
    means: Floats
    variances: Floats
    scale: CurveRange
    shared: bool = False
    """The classes share one variance."""
    presence: Counts | None = None
    """Where the attribute has absences: how often each class has a mark at all. It multiplies the curves."""

    def __post_init__(self) -> None:
        if not self.known.shape == self.means.shape == self.variances.shape:
            raise ValueError("a table of curves has the wrong shape")
        if not ((self.known >= 0) & np.isfinite(self.means) & (self.variances > 0)).all():
            raise ValueError("a curve has no mean or no spread")
        if self.presence and not (self.presence.of_presence and self.presence.known.shape == self.known.shape):
            raise ValueError("the absences do not fit the curves")

    @property
    def is_readable(self) -> bool:
        return self.varies or self.presence is not None

    @property
    def varies(self) -> bool:
        return self.scale.low < self.scale.high

    def suits(self, attribute: Attribute) -> bool:
        return attribute.is_number and (self.presence is None or self.presence.suits(attribute))

    def log_heights(self, numbers: Floats) -> Floats:
        """Class by number."""
        return _log_normal(numbers, self.means[:, None], self.variances[:, None])

    def terms(self, examples: Examples, at: int) -> Floats:
        """Log-likelihoods, class by row. A blank gives 0."""
        numbers = numbers_of(examples, at)
        if self.shared:
            # Shared curves draw apart without end, so one mistyped number could otherwise overrule the rest.
            numbers = np.clip(numbers, self.scale.low, self.scale.high)
        terms = np.where(np.isnan(numbers), 0.0, self.log_heights(numbers))
        if self.presence:
            terms += self.presence.terms(examples, at)
        return terms

    def left_out_terms(self, left_out: LeftOut, at: int) -> Floats:
        """The terms that each row would get from curves made without it."""
        numbers = numbers_of(left_out.examples, at)
        is_known = ~np.isnan(numbers)
        offsets = np.where(is_known, numbers - self.means[left_out.examples.outcome], 0.0)
        known = self.known[:, None] - left_out.own_sums(is_known)
        sums = left_out.own_sums(offsets)
        shifts = sums / np.maximum(known, 1)
        squares = (self.variances * np.maximum(self.known - 1, 0))[:, None]
        squares = squares - left_out.own_sums(offsets**2) - sums * shifts
        means, variances = _estimates(known, self.means[:, None] - shifts, squares, self.scale, 1, self.shared)
        terms = np.where(is_known, _log_normal(numbers, means, variances), 0.0)
        if self.presence:
            terms += self.presence.left_out_terms(left_out, at)
        return terms

    def information(self) -> float:
        """What the attribute says about the class, in bits."""
        if self.presence is None:
            return self._information_in_marks()
        marked_share = float(self.known.sum() / self.presence.known.sum())
        return self.presence.information() + marked_share * self._information_in_marks()

    def _information_in_marks(self) -> float:
        """By Gauss-Hermite quadrature."""
        if not self.known.any():
            return 0.0
        shares = self.known / self.known.sum()
        points = self.means[:, None] + np.sqrt(self.variances)[:, None] * _POINTS
        mixed = log_sum(self.log_heights(points.ravel()) + log(shares)[:, None]).reshape(points.shape)
        own = _log_normal(points, self.means[:, None], self.variances[:, None])
        return max(0.0, float(shares @ (own - mixed) @ _POINT_SHARES / np.log(2)))

    def draw(self, outcome: Ints, rng: np.random.Generator) -> Floats:
        return self.with_absences_drawn(self._draw_marks(outcome, rng), outcome, rng)

    def with_absences_drawn(self, marks: Floats, outcome: Ints, rng: np.random.Generator) -> Floats:
        """NaN in about as many rows of each class as had no mark."""
        if self.presence:
            marks[self.presence.draw(outcome, rng) > 0] = np.nan
        return marks

    def _draw_marks(self, outcome: Ints, rng: np.random.Generator) -> Floats:
        if not self.varies:
            return np.full(len(outcome), self.scale.low if self.known.any() else np.nan)
        return self.scale.rounded(rng.normal(self.means[outcome], np.sqrt(self.variances[outcome])))


# The five-point rule for a standard normal.
_POINTS = np.array([-2.856970, -1.355626, 0.0, 1.355626, 2.856970])
_POINT_SHARES = np.array([0.011257, 0.222076, 0.533334, 0.222076, 0.011257])


def measure(examples: Examples, at: int, scale: CurveRange, lost: int, *, shared: bool = False) -> Curves:
    """Variances are over n - `lost`."""
    numbers = numbers_of(examples, at)
    classes = len(examples.classes)
    is_known = ~np.isnan(numbers)
    numbers = numbers[is_known]
    outcome = examples.outcome[is_known]
    known = np.bincount(outcome, minlength=classes).astype(np.float64)
    means = ratio(np.bincount(outcome, numbers, classes), known)
    squares = np.bincount(outcome, (numbers - means[outcome]) ** 2, classes).astype(np.float64)
    means, variances = _estimates(known, means, squares, scale, lost, shared)
    return Curves(known, means, np.broadcast_to(variances, means.shape).copy(), scale, shared)


def curves_from(known: Floats, means: Floats, variances: Floats, scale: CurveRange) -> Curves:
    """Curves from published figures, with the same care for constant and blank classes."""
    return Curves(known, *_estimates(known, means, variances * known, scale, 0, False), scale)


def _estimates(
    known: Floats, means: Floats, squares: Floats, scale: CurveRange, lost: int, shared: bool
) -> tuple[Floats, Floats]:
    """Means and variances from each class's squared deviations. A class that is all blank is like all the rows."""
    freedom = np.maximum(known - lost, 0)
    if shared:
        variances = squares.sum(axis=0) / np.maximum(freedom.sum(axis=0), 1)
    else:
        variances = squares / np.where(freedom > 0, freedom, np.inf)
    if not known.all():
        rows = np.maximum(known.sum(axis=0), 1)
        overall = (known * means).sum(axis=0) / rows
        spread = (squares + known * (means - overall) ** 2).sum(axis=0) / np.maximum(rows - lost, 1)
        means = np.where(known > 0, means, overall)
        variances = variances if shared else np.where(known > 0, variances, spread)
    return means, np.maximum(variances, scale.least_variance)


def _log_normal(numbers: Floats, means: Floats, variances: Floats) -> Floats:
    distances = np.minimum(np.abs(numbers - means) / np.sqrt(variances), 1e100)
    result: Floats = -0.5 * (distances**2 + np.log(2 * np.pi * variances))
    return result
