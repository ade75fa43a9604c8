"""A trained naive Bayes model."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Flags, Floats
from bayesgui.basics.progress import each, tick
from bayesgui.basics.wording import counted
from bayesgui.learners.generative import Generative, draw_codes, made_up
from bayesgui.learners.naive_bayes import bayes_rule
from bayesgui.learners.naive_bayes.counts import Counts
from bayesgui.learners.naive_bayes.curves import Curves
from bayesgui.learners.naive_bayes.selection import Selection
from bayesgui.prepare.examples import Attribute, Examples


class NaiveBayesFit(Generative, frozen=True, kw_only=True, tag="nb"):
    class_counts: Floats
    smoothing: float
    """What each class adds to its count in the prior."""
    tables: tuple[Counts | Curves, ...]
    weights: Floats
    """The power to which each attribute's likelihood is raised. An attribute of weight 0 is never read."""
    balance: Floats | None = None
    """Attribute by class: the logarithm of a correction that each known value brings. Fitted with the weights."""
    selection: Selection | None = None

    def __post_init__(self) -> None:
        shapes = [table.known.shape for table in self.tables]
        shapes += [] if self.balance is None else [row.shape for row in self.balance]
        if self.weights.shape != (len(self.tables),) or any(shape != self.class_counts.shape for shape in shapes):
            raise ValueError("the tables do not fit together")
        if not (self.class_counts.any() and (np.r_[self.class_counts, self.weights, self.smoothing] >= 0).all()):
            raise ValueError("the class counts or the weights are missing")
        if self.balance is not None and not (len(self.balance) == len(self.tables) and np.isfinite(self.balance).all()):
            raise ValueError("the balance is incomplete")

    @property
    def priors(self) -> Floats:
        return bayes_rule.priors(self.class_counts, self.smoothing)

    @property
    def is_weighted(self) -> bool:
        return self.balance is not None

    def terms(self, examples: Examples) -> Iterator[tuple[int, Floats]]:
        """Each attribute that is read, with the logarithm of its factor, class by row."""
        for at in np.flatnonzero(self.weights).tolist():
            tick()
            term = self.weights[at] * self.tables[at].terms(examples, at)
            if self.balance is not None:
                term += self.balance[at][:, None] * term.any(axis=0)
            yield at, term

    def scores(self, examples: Examples) -> Floats:
        """The logarithm of each product, class by row."""
        return bayes_rule.total(self.priors, (term for _, term in self.terms(examples)), len(examples))

    def chances(self, examples: Examples) -> Floats:
        return bayes_rule.posterior(self.scores(examples), self.priors)

    def undecided(self, examples: Examples) -> Flags | None:
        can_be_zero = any(isinstance(table, Counts) and not table.smoothing.any() for table in self.tables)
        return bayes_rule.all_ruled_out(self.scores(examples)) if can_be_zero else None

    def contributions(self, examples: Examples, toward: Flags) -> Floats:
        """The change in the log odds when the value is known, rather than blank."""
        contributions = np.zeros((len(self.tables), len(examples)))
        finite_terms = (bayes_rule.finite(term) for _, term in self.terms(examples))
        odds = bayes_rule.Odds(bayes_rule.total(self.priors, finite_terms, len(examples)), toward.T.copy())
        for at, term in self.terms(examples):
            contributions[at] = odds.contribution(bayes_rule.finite(term))
        undecided = self.undecided(examples)
        if undecided is not None:
            contributions[:, undecided] = 0.0
        return contributions.T

    def importance(self) -> Floats:
        """Weight times information about the class."""
        return self.weights * np.maximum(self.information, 1e-9)

    @cached_property
    def information(self) -> Floats:
        """What each attribute says about the class when taken alone, in bits."""
        return np.array([table.information() for table in self.tables])

    def summary(self, attributes: Sequence[Attribute]) -> str:
        used = np.count_nonzero(self.weights)
        everything = counted(len(attributes), "attribute")
        if not used:
            return "No attribute helps; it gives every row the same chances"
        share = everything if used == len(attributes) else f"{used} of {everything}"
        how = f"{share}, weighted" if self.is_weighted else share
        return f"{how}; {attributes[int(self.importance().argmax())].name} counts most"

    def suits(self, attributes: Sequence[Attribute]) -> bool:
        return all(table.suits(attribute) for table, attribute in zip(self.tables, attributes, strict=True))

    def generate(
        self, attributes: Sequence[Attribute], classes: Sequence[str], rows: int, rng: np.random.Generator
    ) -> Examples:
        """Weights correct for counting evidence twice and say nothing of how rows look, so they play no part."""
        outcome = draw_codes(self.priors[None], np.zeros(rows, dtype=np.intp), rng)
        return made_up(attributes, [table.draw(outcome, rng) for table in each(self.tables)], classes, outcome)
