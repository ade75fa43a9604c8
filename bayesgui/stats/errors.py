"""How far real values fell from those expected of them, kept as a few smooth curves."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Floats

LIKELY_SHARE = 0.8
SHARES = np.array([0.001, 0.01, 0.025, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.975, 0.99, 0.999])
_ROWS_IN_A_CURVE = 80
_MOST_CURVES = 7
_MOST_ERRORS_SMOOTHED = 400
_GRID_POINTS = 400
_KERNEL_REACH = 8
_LOGISTIC_DEVIATION = np.pi / np.sqrt(3)
_NORMAL_QUARTILE_RANGE = 1.34


@dataclass(frozen=True, eq=False)
class ErrorCurves:
    """An error is the real value less the expected one. Every figure here is an average over many rows."""

    centres: Floats
    """The mean expected value of the rows behind each curve, rising."""
    quantiles: Floats
    """Curve by share: the error below which each of SHARES of those rows fell."""

    def __post_init__(self) -> None:
        if not len(self.centres) or self.quantiles.shape != (len(self.centres), len(SHARES)):
            raise ValueError("the curves do not fit their centres")

    @staticmethod
    def of(expected: Floats, real: Floats) -> "ErrorCurves":
        """Rows with similar expectations share a curve. A small table has only one."""
        count = int(np.clip(len(real) // _ROWS_IN_A_CURVE, 1, _MOST_CURVES))
        groups = np.array_split(np.argsort(expected, kind="stable"), count)
        centres = np.array([expected[rows].mean() for rows in groups])
        quantiles = np.array([_smooth_quantiles(real[rows] - expected[rows]) for rows in groups])
        # Where many rows have one expectation, several curves lie at one place, and stand for the same rows.
        places, place_of_curve = np.unique(centres.round(9), return_inverse=True)
        merged = [quantiles[place_of_curve == place].mean(axis=0) for place in range(len(places))]
        return ErrorCurves(places, np.array(merged))

    def likely_range(self, expected: Floats) -> tuple[Floats, Floats]:
        """It holds the real value for LIKELY_SHARE of rows."""
        tail = (1 - LIKELY_SHARE) / 2
        return expected + self._quantile(expected, tail), expected + self._quantile(expected, 1 - tail)

    def chance_above(self, expected: Floats, levels: Floats) -> Floats:
        """NaN where the level is."""
        needed = levels - expected
        below = np.zeros(len(expected))
        for curve, is_this_curve in zip(self.quantiles, np.eye(len(self.centres)), strict=True):
            nearness = np.interp(expected, self.centres, is_this_curve)
            below += nearness * np.interp(needed, curve, SHARES)
        return 1 - below

    def _quantile(self, expected: Floats, share: float) -> Floats:
        of_each_curve = [np.interp(share, SHARES, curve) for curve in self.quantiles]
        return np.asarray(np.interp(expected, self.centres, of_each_curve))


def _smooth_quantiles(errors: Floats) -> Floats:
    """Of a kernel estimate. It blurs every single error, and widens the tails as much as few rows call for."""
    errors = np.sort(errors)
    width = _bandwidth(errors) / _LOGISTIC_DEVIATION
    if width == 0:
        return np.full(len(SHARES), errors.mean())
    if len(errors) > _MOST_ERRORS_SMOOTHED:
        errors = _quantiles(errors, (np.arange(_MOST_ERRORS_SMOOTHED) + 0.5) / _MOST_ERRORS_SMOOTHED)
    reach = np.linspace(-_KERNEL_REACH, _KERNEL_REACH, _GRID_POINTS // 10) * width
    landmarks = _quantiles(errors, np.linspace(0, 1, 21))
    grid = np.unique(landmarks[:, None] + reach)

    # The logistic kernel, in place: this is the one large array.
    kernels = np.subtract.outer(grid, errors)
    kernels /= 2 * width
    np.tanh(kernels, out=kernels)
    below = (1 + kernels.mean(axis=1)) / 2
    return np.asarray(np.interp(SHARES, below, grid))


def _bandwidth(rising_errors: Floats) -> float:
    """Silverman's rule of thumb."""
    lower, upper = _quantiles(rising_errors, np.array([0.25, 0.75]))
    deviation = rising_errors.std()
    spread = min(deviation, (upper - lower) / _NORMAL_QUARTILE_RANGE) or deviation
    return float(0.9 * spread * len(rising_errors) ** -0.2)


def _quantiles(rising: Floats, shares: Floats) -> Floats:
    """Read off numbers that are sorted already. np.quantile would partition them again for every share."""
    return np.asarray(np.interp(shares * (len(rising) - 1), np.arange(len(rising)), rising))
