"""The multivariate normal distribution, over rows that may have blanks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints, ratio
from bayesgui.basics.progress import tick

_LEAST_EIGENVALUE = 1e-3
_CELLS_AT_ONCE = 500_000
_FARTHEST = 1e6


def invertible(correlations: Floats) -> tuple[Floats, Flags]:
    """Shrink singular correlations toward none. Blanks can make an eigenvalue negative, which shows how noisy it is."""
    least = np.linalg.eigvalsh(correlations).min(axis=1, initial=1.0)
    wanted = np.clip(-least, _LEAST_EIGENVALUE, 0.5)
    share = ratio(np.maximum(wanted - least, 0), 1 - least)[:, None, None]
    return (1 - share) * correlations + share * np.eye(correlations.shape[1]), least < wanted


def batches(numbers: Floats) -> Iterator[tuple[Ints, Floats, Ints]]:
    """Rows that have equally many blanks: which rows, their numbers, and where each row's blanks are."""
    blank = np.isnan(numbers)
    width = numbers.shape[1]
    blanks_in_row = blank.sum(axis=1)
    for blanks in np.unique(blanks_in_row[blanks_in_row < width]).tolist():
        alike = np.flatnonzero(blanks_in_row == blanks)
        size = max(1, _CELLS_AT_ONCE // (width * (blanks + 1)))
        for rows in np.split(alike, range(size, len(alike), size)):
            tick()
            yield rows, numbers[rows], np.nonzero(blank[rows])[1].reshape(len(rows), blanks)


@dataclass(frozen=True, eq=False)
class Normal:
    """Blanks are marginalised out through the precision matrix, so a row inverts a block only as big as its blanks."""

    means: Floats
    spreads: Floats
    correlations: Floats

    @cached_property
    def precision(self) -> Floats:
        return np.linalg.inv(self.correlations)

    @cached_property
    def log_determinant(self) -> float:
        return float(np.linalg.slogdet(self.correlations).logabsdet)

    def log_height(self, numbers: Floats, blanks: Ints) -> Floats:
        standard, block = self._completed(numbers, blanks)
        distances = np.einsum("ri,ri->r", standard @ self.precision, standard)
        volume = self.log_determinant + np.linalg.slogdet(block).logabsdet
        result: Floats = -0.5 * (distances + volume + ~np.isnan(numbers) @ np.log(2 * np.pi * self.spreads**2))
        return result

    def log_heights_given_rest(self, numbers: Floats, blanks: Ints) -> Floats:
        """Row by number: the log-likelihood of each, given the row's other known numbers; 0 for a blank."""
        standard, block = self._completed(numbers, blanks)
        beside = self.precision[blanks]
        blank = np.isnan(numbers)
        precisions = np.diag(self.precision) - np.einsum("rbi,rbi->ri", beside, np.linalg.solve(block, beside))
        precisions[blank] = 1.0
        distances = (standard @ self.precision) ** 2 / precisions
        return np.where(blank, 0.0, -0.5 * (distances + np.log(2 * np.pi * self.spreads**2 / precisions)))

    def _completed(self, numbers: Floats, blanks: Ints) -> tuple[Floats, Floats]:
        """Standardised numbers with each blank at its expected value, and each row's block of the precision matrix."""
        standard = np.clip(np.nan_to_num((numbers - self.means) / self.spreads), -_FARTHEST, _FARTHEST)
        block = self.precision[blanks[:, :, None], blanks[:, None, :]]
        pulls = np.take_along_axis(standard @ self.precision, blanks, axis=1)
        np.put_along_axis(standard, blanks, -np.linalg.solve(block, pulls[:, :, None])[:, :, 0], axis=1)
        return standard, block

    def draw(self, rows: int, rng: np.random.Generator) -> Floats:
        standard = rng.standard_normal((rows, len(self.means))) @ np.linalg.cholesky(self.correlations).T
        result: Floats = self.means + self.spreads * standard
        return result
