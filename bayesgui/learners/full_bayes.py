"""Full Bayes: one multivariate normal for each class over the numbers, times naive tables for the categories."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, ClassVar

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.arrays import Flags, Floats, ratio
from bayesgui.basics.progress import each, tick
from bayesgui.basics.wording import counted
from bayesgui.learners.contract import Learner
from bayesgui.learners.generative import Generative, draw_codes, made_up
from bayesgui.learners.naive_bayes import bayes_rule
from bayesgui.learners.naive_bayes.counts import Counts, count, count_presence
from bayesgui.learners.naive_bayes.curves import Curves, measure
from bayesgui.learners.naive_bayes.fitted import NaiveBayesFit
from bayesgui.learners.naive_bayes.learner import SMOOTHING
from bayesgui.learners.naive_bayes.scale import numbers_of, occurring, scale_of
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.stats.normal import Normal, batches, invertible

_ROWS_FOR_EACH_NUMBER = 10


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
        if not np.isfinite(np.linalg.cholesky(self.correlations)).all():
            raise ValueError("a correlation is missing")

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
        for rows, numbers, blanks in batches(_numbers(examples, self.curves)):
            term[:, rows] = [normal.log_height(numbers, blanks) for normal in self._normals]
        return term

    def category_terms(self, examples: Examples) -> Iterator[tuple[int, Floats]]:
        for at, table in enumerate(self.naive.tables):
            tick()
            if isinstance(table, Counts):
                yield at, table.terms(examples, at)
            elif table.presence:
                yield at, table.presence.terms(examples, at)

    def scores(self, examples: Examples) -> Floats:
        """The logarithm of each product, class by row."""
        terms = (term for _, term in self.category_terms(examples))
        return bayes_rule.total(self.naive.priors, terms, len(examples)) + self.joint_term(examples)

    def chances(self, examples: Examples) -> Floats:
        return bayes_rule.posterior(self.scores(examples), self.naive.priors)

    def undecided(self, examples: Examples) -> Flags | None:
        return self.naive.undecided(examples)

    def contributions(self, examples: Examples, toward: Flags) -> Floats:
        """The change in the log odds when the value is known, rather than blank."""
        contributions = np.zeros((len(self.naive.tables), len(examples)))
        flagged = toward.T.copy()
        terms = (bayes_rule.finite(term) for _, term in self.category_terms(examples))
        scores = bayes_rule.total(self.naive.priors, terms, len(examples)) + self.joint_term(examples)
        odds = bayes_rule.Odds(scores, flagged)
        for at, term in self.category_terms(examples):
            contributions[at] = odds.contribution(bayes_rule.finite(term))
        for rows, numbers, blanks in batches(_numbers(examples, self.curves)):
            given_rest = np.array([normal.log_heights_given_rest(numbers, blanks) for normal in self._normals])
            moved = bayes_rule.Odds(scores[:, rows, None], flagged[:, rows, None]).contribution(given_rest)
            contributions[np.array(list(self.curves))[:, None], rows] += moved.T
        undecided = self.undecided(examples)
        if undecided is not None:
            contributions[:, undecided] = 0.0
        return contributions.T

    def importance(self) -> Floats:
        return self.naive.importance()

    def summary(self, attributes: Sequence[Attribute]) -> str:
        categories = sum(isinstance(table, Counts) for table in self.naive.tables)
        numbers = f"{len(self.curves)} numbers taken together" if len(self.curves) > 1 else ""
        alone = categories + (len(self.curves) == 1)
        parts = [numbers, f"{counted(alone, 'attribute')} taken alone" if alone else ""]
        return "; ".join(filter(None, parts)) or self.naive.summary(attributes)

    def suits(self, attributes: Sequence[Attribute]) -> bool:
        return self.naive.suits(attributes)

    def generate(
        self, attributes: Sequence[Attribute], classes: Sequence[str], rows: int, rng: np.random.Generator
    ) -> Examples:
        outcome = draw_codes(self.naive.priors[None], np.zeros(rows, dtype=np.intp), rng)
        numbers = np.empty((rows, len(self.curves)))
        for of_class, normal in enumerate(each(self._normals)):
            numbers[outcome == of_class] = normal.draw(int(np.count_nonzero(outcome == of_class)), rng)
        joint = {
            at: curves.with_absences_drawn(curves.scale.rounded(column), outcome, rng)
            for (at, curves), column in zip(self.curves.items(), numbers.T, strict=True)
        }
        columns = [joint[at] if at in joint else table.draw(outcome, rng) for at, table in enumerate(self.naive.tables)]
        return made_up(attributes, columns, classes, outcome)

    @cached_property
    def _normals(self) -> list[Normal]:
        means, variances = _moments(self.curves, len(self.correlations))
        return list(map(Normal, means, np.sqrt(variances), self.correlations))


class FullBayes(Learner, frozen=True, kw_only=True, tag="full-bayes"):
    title: ClassVar[str] = "Full Bayes"

    smoothing: Annotated[float, SMOOTHING] | None = None

    def fit(self, examples: Examples) -> FullBayesFit:
        class_counts = examples.class_counts()
        smoothing = 1.0 if self.smoothing is None else self.smoothing
        tables = [_table(examples, at, smoothing) for at in each(range(len(examples.attributes)))]
        curves = _varying(tables)
        covariances, blended = self._blended(_covariances(examples, curves), class_counts)
        variances = np.einsum("cii->ci", covariances)
        for place, (at, own) in enumerate(curves.items()):
            tables[at] = replace(own, variances=variances[:, place].copy())
        correlations, raised = invertible(covariances / np.sqrt(variances[:, :, None] * variances[:, None, :]))
        weights = np.array([table.is_readable for table in tables], dtype=np.float64)
        naive = NaiveBayesFit(class_counts=class_counts, smoothing=smoothing, tables=tuple(tables), weights=weights)
        return FullBayesFit(naive=naive, correlations=correlations, regularised=blended | raised)

    def _blended(self, covariances: Floats, class_counts: Floats) -> tuple[Floats, Flags]:
        """A class with too few rows borrows one row for each number from the covariances of all the classes."""
        numbers = covariances.shape[1]
        rows = class_counts.sum()
        too_few = class_counts <= numbers * (1 if self.textbook else _ROWS_FOR_EACH_NUMBER)
        pooled = np.tensordot(class_counts / rows, covariances, 1)
        pooled = (rows * pooled + numbers * np.diag(np.diag(pooled))) / (rows + numbers)
        share = (too_few * ratio(numbers, numbers + class_counts))[:, None, None]
        return (1 - share) * covariances + share * pooled, too_few


def _table(examples: Examples, at: int, smoothing: float) -> Counts | Curves:
    attribute = examples.attributes[at]
    added = np.full(len(examples.classes), smoothing)
    if not attribute.is_number:
        return count(examples, at, added)
    curves = measure(examples, at, scale_of(occurring(examples, at)[0]), lost=1)
    return replace(curves, presence=count_presence(examples, at, added)) if attribute.absences else curves


def _varying(tables: Sequence[Counts | Curves]) -> dict[int, Curves]:
    return {at: table for at, table in enumerate(tables) if isinstance(table, Curves) and table.varies}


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
