"""Test every learner on the same rounds, beside two baselines, and recommend one."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import Floats
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem, as_problem
from bayesgui.learners.one_column import best_one_column_rule
from bayesgui.learners.registry import AnyLearner
from bayesgui.learners.settings import spec_of
from bayesgui.prepare.examples import Examples
from bayesgui.stats.folds import stratified_folds
from bayesgui.stats.scores import likeliest
from bayesgui.workflow.comparing.scoring import Scored
from bayesgui.workflow.comparing.validation import Validation, validation_for
from bayesgui.workflow.model import Record, Trained, fit_model
from bayesgui.workflow.recipe import Testing
from bayesgui.workflow.studying.giveaways import too_good
from bayesgui.workflow.studying.study import Study

CELLS_WORTH_THREADS = 100_000
MOST_ROWS_RETRIED = 2000
SUSPECT_ERRORS_LEFT = 0.1
Extra = TypeVar("Extra")


@dataclass(frozen=True, eq=False)
class ModelResult:
    study: Study
    learner: AnyLearner
    scored: Scored
    record: Record

    @cached_property
    def trained(self) -> Trained:
        """The model from all the rows. It is fitted when first asked for."""
        return Trained(fit_model(self.study, self.learner, self.record), self.study)

    @cached_property
    def training_accuracy(self) -> float:
        """On the rows that the model learned from, or an even sample of them."""
        examples = self.trained.examples
        assert examples is not None
        sample = examples.take(stratified_folds(examples.outcome, -(-len(examples) // MOST_ROWS_RETRIED), seed=0) == 0)
        return float(np.mean(likeliest(self.trained.model.fitted.chances(sample)) == sample.outcome))


@dataclass(frozen=True, eq=False)
class Comparison:
    study: Study
    learners: tuple[AnyLearner, ...]
    testing: Testing
    validation: Validation
    guess: Scored
    """Always the commonest outcome."""
    one_column: Scored
    one_column_name: str
    results: tuple[ModelResult, ...] = ()
    """In the order of `learners`."""
    failures: tuple[tuple[AnyLearner, Problem], ...] = ()

    @property
    def pending(self) -> tuple[AnyLearner, ...]:
        done = [result.learner for result in self.results] + [learner for learner, _ in self.failures]
        return tuple(learner for learner in self.learners if learner not in done)

    @property
    def notices(self) -> tuple[Notice, ...]:
        failed = (Notice(f"{self.name_of(one)} failed. {problem}", urgent=True) for one, problem in self.failures)
        return (*failed, *self.validation.notices, *self.validation.file_notices)

    @cached_property
    def best(self) -> ModelResult | None:
        """The lowest Brier score; among those too close to call, one that stores no rows.

        One that beats guessing goes before any that does not. Flattering scores have no say at all.
        """
        if self.validation.flattering:
            return min(self.results, key=lambda result: result.learner.stores_rows, default=None)
        useful = [result for result in self.results if result.record.beats_guessing]
        ranked = sorted(useful or self.results, key=lambda result: result.scored.brier)
        close = (r for r in ranked if not r.learner.stores_rows and r.scored.too_close_to(ranked[0].scored))
        return next(close, ranked[0]) if ranked else None

    @property
    def recommended(self) -> ModelResult | None:
        """The best, unless the test flatters or nothing beats guessing."""
        return self.best if self.best and self.best.record.beats_guessing else None

    @property
    def suspect(self) -> ModelResult | None:
        """The most accurate model, if it is too good to be true.

        Several columns seldom give the answer away as cleanly as one, so a lower bar counts when it is surely cleared.
        """
        top = max(self.results, key=lambda result: result.scored.accuracy)
        right, guess = top.scored.right, self.guess.right
        surely_few_errors = 1 - right.interval[0] <= SUSPECT_ERRORS_LEFT * (1 - guess.value)
        is_suspect = guess.misses and (surely_few_errors or too_good(right.misses, guess.misses, guess.rows))
        return top if is_suspect and not self.validation.flattering else None

    def name_of(self, learner: AnyLearner) -> str:
        """With its settings, where another of its kind is being compared."""
        alike = sum(other.title == learner.title for other in self.learners)
        return learner.title if alike == 1 else f"{learner.title} ({spec_of(learner)})"


def compare(study: Study, learners: Sequence[AnyLearner], testing: Testing) -> Comparison:
    *_, finished = comparing(study, learners, testing)
    return finished


def comparing(study: Study, learners: Sequence[AnyLearner], testing: Testing) -> Iterator[Comparison]:
    """The comparison so far, after each learner. Slow learners go last, so that the others' results come first."""
    if not learners:
        raise Problem("No model is ticked.", "Tick at least one model to train.")
    comparison = _baselines(study, tuple(dict.fromkeys(learners)), testing)
    order = comparison.learners.index
    for learner in progress.each(sorted(comparison.learners, key=lambda one: seconds_for(study, one))):
        try:
            results = sorted((*comparison.results, _tested(comparison, learner)), key=lambda r: order(r.learner))
            comparison = replace(comparison, results=tuple(results))
        except Exception as error:  # One model failing leaves the others' results standing.
            problem = as_problem(error).with_traceback(None)  # A traceback would keep its rounds' arrays alive.
            comparison = replace(comparison, failures=(*comparison.failures, (learner, problem)))
        yield comparison
    if not comparison.results:
        raise comparison.failures[0][1]


def seconds_for(study: Study, learner: AnyLearner) -> float:
    """Roughly how long the learner will take to predict every row once, where that can be long."""
    examples = study.ready().examples
    return learner.seconds_to_predict(examples, len(examples))


def _baselines(study: Study, learners: tuple[AnyLearner, ...], testing: Testing) -> Comparison:
    validation = validation_for(study, testing)

    def by_one_column(learned: Examples, tested: Examples) -> tuple[Floats, str]:
        rule = best_one_column_rule(learned)
        return rule.chances(tested), learned.attributes[rule.at].name

    shares = validation.examples.class_counts() / len(validation.examples)
    guess = _scored(study, validation, np.broadcast_to(shares, (len(validation.examples), len(shares))))
    one_column, names = _held_out(study, validation, by_one_column, "Trying each column alone")
    return Comparison(study, learners, testing, validation, guess, one_column, Counter(names).most_common(1)[0][0])


def _tested(comparison: Comparison, learner: AnyLearner) -> ModelResult:
    study, validation = comparison.study, comparison.validation
    scored, _ = _held_out(
        study,
        validation,
        lambda learned, tested: (learner.fit(learned).chances(tested), None),
        f"Testing: {learner.title}",
    )
    beats_guessing = not validation.flattering and scored.beats(comparison.guess)
    ranking = scored.ranking.thinned(points=40, fewest_rows=5)
    record = Record(
        validation.method,
        validation.flattering,
        scored.confusion,
        scored.interval,
        scored.brier,
        beats_guessing,
        ranking,
    )
    return ModelResult(study, learner, scored, record)


def _held_out(
    study: Study, validation: Validation, predict: Callable[[Examples, Examples], tuple[Floats, Extra]], label: str
) -> tuple[Scored, list[Extra]]:
    training = study.ready()
    chances = np.empty((len(validation.examples), len(validation.examples.classes)))

    def play(round_: int) -> Extra:
        learned, rows = (
            training.banded(training.examples.take(validation.learns_from(round_))),
            validation.round_of == round_,
        )
        chances[rows], extra = predict(learned, replace(validation.examples.take(rows), attributes=learned.attributes))
        return extra

    if training.examples.ranks.size >= CELLS_WORTH_THREADS:
        extras = progress.side_by_side(play, validation.rounds, label)
    else:
        extras = [play(round_) for round_ in progress.each(validation.rounds, label)]
    return _scored(study, validation, chances), extras


def _scored(study: Study, validation: Validation, chances: Floats) -> Scored:
    return Scored(chances, validation.examples.outcome, study.ready().outcome.is_caught, validation.examples.groups)
