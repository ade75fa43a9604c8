"""Full Bayes: one multivariate normal for each class over the numbers, times naive tables for the categories."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from bayesgui.basics.arrays import Flags, Floats, Ints, ratio
from bayesgui.basics.progress import each, tick
from bayesgui.basics.wording import counted
from bayesgui.learners.contract import Learner
from bayesgui.learners.generative import Generative, draw_codes, made_up
from bayesgui.learners.naive_bayes import bayes_rule
from bayesgui.learners.naive_bayes.counts import Counts, count
from bayesgui.learners.naive_bayes.curves import Curves, measure
from bayesgui.learners.naive_bayes.fitted import NaiveBayesFit
from bayesgui.learners.naive_bayes.scale import numbers_of, occurring, scale_of
from bayesgui.prepare.examples import Attribute, Examples

_LEAST_EIGENVALUE = 1e-3
_ROWS_FOR_EACH_NUMBER = 10
_CELLS_AT_ONCE = 500_000
_FARTHEST = 1e6


class FullBayesFit(Generative, frozen=True, kw_only=True, tag="full-bayes"):
    naive: NaiveBayesFit
    """The priors, the categories' tables, and each number's mean and variance."""
    correlations: Floats
    """Class by number by number, over the numbers that vary."""
    regularised: Flags
    """The classes whose own covariances could not be used as they were."""

    def __post_init__(self) -> None:
        if self.correlations.shape != (len(self.naive.class_counts), len(self.curves), len(self.curves)):
            raise ValueError("the correlations do not fit the tables")

    @cached_property
    def curves(self) -> dict[int, Curves]:
        """The numbers that vary, by attribute."""
        return _varying(self.naive.tables)

    def covariances(self, of_class: int) -> Floats:
        spreads = self._normals[of_class].spreads
        result: Floats = self.correlations[of_class] * np.outer(spreads, spreads)
        return result

    def joint_term(self, examples: Examples) -> Floats:
        """The log-likelihood of each row's known numbers together, class by row."""
        term = np.zeros((len(self._normals), len(examples)))
        for rows, numbers, blanks in _batches(_numbers(examples, self.curves)):
            term[:, rows] = [normal.log_height(numbers, blanks) for normal in self._normals]
        return term

    def category_terms(self, examples: Examples) -> Iterator[tuple[int, Floats]]:
        for at, table in enumerate(self.naive.tables):
            tick()
            if isinstance(table, Counts):
                yield at, table.terms(examples, at)

    def scores(self, examples: Examples) -> Floats:
        """The logarithm of each product, class by row."""
        terms = (term for _, term in self.category_terms(examples))
        return bayes_rule.total(self.naive.priors, terms, len(examples)) + self.joint_term(examples)

    def chances(self, examples: Examples) -> Floats:
        return bayes_rule.posterior(self.scores(examples), self.naive.priors)

    def undecided(self, examples: Examples) -> Flags | None:
        return self.naive.undecided(examples)

    def pushes(self, examples: Examples, toward: Flags) -> Floats:
        """The change in the log odds when the value is known, rather than blank."""
        pushes, flagged = np.zeros((len(self.naive.tables), len(examples))), toward.T
        terms = (bayes_rule.finite(term) for _, term in self.category_terms(examples))
        scores = bayes_rule.total(self.naive.priors, terms, len(examples)) + self.joint_term(examples)
        for at, term in self.category_terms(examples):
            pushes[at] = bayes_rule.push(scores, bayes_rule.finite(term), flagged)
        for rows, numbers, blanks in _batches(_numbers(examples, self.curves)):
            given_rest = np.array([normal.log_heights_given_rest(numbers, blanks) for normal in self._normals])
            moved = bayes_rule.push(scores[:, rows, None], given_rest, flagged[:, rows, None])
            pushes[np.ix_(list(self.curves), rows)] = moved.T
        if (undecided := self.undecided(examples)) is not None:
            pushes[:, undecided] = 0.0
        return pushes.T

    def importance(self) -> Floats:
        return self.naive.importance()

    def summary(self, attributes: Sequence[Attribute]) -> str:
        categories = sum(isinstance(table, Counts) for table in self.naive.tables)
        numbers = f"{len(self.curves)} numbers taken together" if len(self.curves) > 1 else ""
        alone = categories + (len(self.curves) == 1)
        parts = [numbers, f"{counted(alone, 'attribute')} taken alone" if alone else ""]
        return "; ".join(filter(None, parts)) or self.naive.summary(attributes)

    def generate(
        self, attributes: Sequence[Attribute], classes: Sequence[str], rows: int, rng: np.random.Generator
    ) -> Examples:
        outcome = draw_codes(self.naive.priors[None], np.zeros(rows, dtype=np.intp), rng)
        numbers = np.empty((rows, len(self.curves)))
        for of_class, normal in enumerate(each(self._normals)):
            numbers[outcome == of_class] = normal.draw(int(np.count_nonzero(outcome == of_class)), rng)
        joint = {
            at: curves.scale.rounded(column)
            for (at, curves), column in zip(self.curves.items(), numbers.T, strict=True)
        }
        columns = [joint[at] if at in joint else table.draw(outcome, rng) for at, table in enumerate(self.naive.tables)]
        return made_up(attributes, columns, classes, outcome)

    @cached_property
    def _normals(self) -> list["_Normal"]:
        means, variances = _moments(self.curves, len(self.correlations))
        return list(map(_Normal, means, np.sqrt(variances), self.correlations))


class FullBayes(Learner, frozen=True, kw_only=True, tag="full-bayes"):
    title: ClassVar[str] = "Full Bayes"

    smoothing: (
        Annotated[float, Meta(title="Smoothing", description="Added to every count of a category.", ge=0, le=1000)]
        | None
    ) = None

    def fit(self, examples: Examples) -> FullBayesFit:
        class_counts, smoothing = examples.class_counts(), 1.0 if self.smoothing is None else self.smoothing
        tables = [_table(examples, at, smoothing) for at in each(range(len(examples.attributes)))]
        curves = _varying(tables)
        covariances, blended = self._blended(_covariances(examples, curves), class_counts)
        variances = np.einsum("cii->ci", covariances)
        for place, (at, own) in enumerate(curves.items()):
            tables[at] = Curves(own.known, own.means, variances[:, place].copy(), own.scale)
        correlations, raised = _invertible(covariances / np.sqrt(variances[:, :, None] * variances[:, None, :]))
        weights = np.array([table.is_readable for table in tables], dtype=np.float64)
        naive = NaiveBayesFit(class_counts=class_counts, smoothing=smoothing, tables=tuple(tables), weights=weights)
        return FullBayesFit(naive=naive, correlations=correlations, regularised=blended | raised)

    def _blended(self, covariances: Floats, class_counts: Floats) -> tuple[Floats, Flags]:
        """A class with too few rows borrows one row for each number from the covariances of all the classes."""
        numbers, rows = covariances.shape[1], class_counts.sum()
        too_few = class_counts <= numbers * (1 if self.textbook else _ROWS_FOR_EACH_NUMBER)
        pooled = np.tensordot(class_counts / rows, covariances, 1)
        pooled = (rows * pooled + numbers * np.diag(np.diag(pooled))) / (rows + numbers)
        share = (too_few * ratio(numbers, numbers + class_counts))[:, None, None]
        return (1 - share) * covariances + share * pooled, too_few


def _table(examples: Examples, at: int, smoothing: float) -> Counts | Curves:
    if examples.attributes[at].is_number:
        return measure(examples, at, scale_of(occurring(examples, at)[0]), lost=1)
    return count(examples, at, np.full(len(examples.classes), smoothing))


def _varying(tables: Sequence[Counts | Curves]) -> dict[int, Curves]:
    return {at: table for at, table in enumerate(tables) if isinstance(table, Curves) and table.is_readable}


def _moments(curves: dict[int, Curves], classes: int) -> tuple[Floats, Floats]:
    """Means and variances, class by number."""
    moments = np.array([(one.means, one.variances) for one in curves.values()]).reshape(len(curves), 2, classes)
    return moments[:, 0].T, moments[:, 1].T


def _numbers(examples: Examples, curves: dict[int, Curves]) -> Floats:
    """Row by number."""
    numbers = np.empty((len(curves), len(examples)))
    for place, at in enumerate(curves):
        tick()
        numbers[place] = numbers_of(examples, at)
    return numbers.T


def _covariances(examples: Examples, curves: dict[int, Curves]) -> Floats:
    """Class by number by number. Each pair's correlation is over the rows where both are known."""
    numbers, (means, variances) = _numbers(examples, curves), _moments(curves, len(examples.classes))
    covariances = np.empty((len(means), len(curves), len(curves)))
    for of_class in each(range(len(means))):
        spreads = np.sqrt(variances[of_class])
        standard = (numbers[examples.outcome == of_class] - means[of_class]) / spreads
        known = (~np.isnan(standard)).astype(np.float64)
        standard = np.nan_to_num(standard)
        correlations = np.clip(standard.T @ standard / np.maximum(known.T @ known - 1, 1), -1, 1)
        np.fill_diagonal(correlations, 1.0)
        covariances[of_class] = correlations * np.outer(spreads, spreads)
    return covariances


def _invertible(correlations: Floats) -> tuple[Floats, Flags]:
    """Shrink singular correlations toward none. Blanks can make an eigenvalue negative, which shows how noisy it is."""
    least = np.linalg.eigvalsh(correlations).min(axis=1, initial=1.0)
    wanted = np.clip(-least, _LEAST_EIGENVALUE, 0.5)
    share = ratio(np.maximum(wanted - least, 0), 1 - least)[:, None, None]
    return (1 - share) * correlations + share * np.eye(correlations.shape[1]), least < wanted


def _batches(numbers: Floats) -> Iterator[tuple[Ints, Floats, Ints]]:
    """Rows that have equally many blanks: which rows, their numbers, and where each row's blanks are."""
    blank, width = np.isnan(numbers), numbers.shape[1]
    blanks_in_row = blank.sum(axis=1)
    for blanks in np.unique(blanks_in_row[blanks_in_row < width]).tolist():
        alike = np.flatnonzero(blanks_in_row == blanks)
        size = max(1, _CELLS_AT_ONCE // (width * (blanks + 1)))
        for rows in np.split(alike, range(size, len(alike), size)):
            tick()
            yield rows, numbers[rows], np.nonzero(blank[rows])[1].reshape(len(rows), blanks)


@dataclass(frozen=True, eq=False)
class _Normal:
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
        beside, blank = self.precision[blanks], np.isnan(numbers)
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
