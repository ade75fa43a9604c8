"""Test every learner on the same rounds, beside two baselines, and recommend one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec
import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem, as_problem
from bayesgui.learners.one_column import best_one_column_rule
from bayesgui.learners.one_column_mark import best_one_column_estimate
from bayesgui.learners.registry import USUAL, AnyLearner, short_name
from bayesgui.learners.settings import spec_of
from bayesgui.prepare.examples import Examples
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.stats.errors import ErrorCurves
from bayesgui.stats.folds import stratified_folds
from bayesgui.workflow.comparing.closeness import Closeness
from bayesgui.workflow.comparing.rounds import Answers, Player, Rounds
from bayesgui.workflow.comparing.scoring import Scored
from bayesgui.workflow.comparing.validation import Validation, ValidationCaution, validation_for
from bayesgui.workflow.estimates import expected_of
from bayesgui.workflow.model import Record, Trained, UsualErrors, fit_model
from bayesgui.workflow.recipe import Testing
from bayesgui.workflow.studying.study import Study

MOST_ROWS_RETRIED = 2000
FEWEST_ROWS_FOR_RANGES = 30
MOST_SECONDS_OF_A_QUICK_LEARNER = 2.0
STEADIEST_FIRST = ("points", "nb", "network", "c45", "full-bayes", "knn")
"""By how little a model changes with the luck of its rows. One that stores rows goes last."""


@dataclass(frozen=True, eq=False)
class ModelResult:
    study: Study
    learner: AnyLearner
    scored: Scored
    record: Record

    @cached_property
    def trained(self) -> Trained:
        """The model from all the rows. It is fitted when first asked for."""
        return Trained(fit_model(self.study, self.learner, self.record, self._errors()), self.study)

    def _errors(self) -> ErrorCurves | None:
        """Ranges need honest errors, and enough of them. Where the user's test gave none, ten folds do."""
        if self.scored.on_scale is None:
            return None
        enough = min(FEWEST_ROWS_FOR_RANGES, len(self.study.ready().rows))
        if not self.record.flattering and len(self.scored.actual) >= enough:
            return self.scored.closeness.curves
        validation = validation_for(self.study, Testing())
        rounds = Rounds(self.study.ready(), validation)
        answers = rounds.play(_player(self.study, self.learner), _label([self.learner]))
        return _scored(self.study, validation, answers).closeness.curves

    @cached_property
    def training_accuracy(self) -> float:
        """On the rows that the model learned from, or an even sample of them."""
        examples = self.trained.examples
        assert examples is not None
        sample = examples.take(stratified_folds(examples.outcome, -(-len(examples) // MOST_ROWS_RETRIED), seed=0) == 0)
        model = self.trained.model
        return float(np.mean(model.outcome.predicted(model.fitted.chances(sample)) == sample.outcome))


@dataclass(frozen=True, eq=False)
class Comparison:
    study: Study
    learners: tuple[AnyLearner, ...]
    testing: Testing
    validation: Validation
    guess: Scored
    """Always the commonest outcome, or the mean mark."""
    one_column: Scored
    one_column_name: str
    results: tuple[ModelResult, ...] = ()
    """In the order of `learners`."""
    failures: tuple[tuple[AnyLearner, Problem], ...] = ()

    @property
    def outcome(self) -> Outcome:
        return self.study.ready().outcome

    @property
    def aims_to_catch(self) -> bool:
        """Among many grades, closeness matters more than catching, unless the user has said what to catch."""
        is_asked_for = bool(self.study.inputs.choices.catch)
        return bool(self.outcome.catch) and (is_asked_for or not self.outcome.is_finely_graded)

    @property
    def pending(self) -> tuple[AnyLearner, ...]:
        done = [result.learner for result in self.results] + [learner for learner, _ in self.failures]
        return tuple(learner for learner in self.learners if learner not in done)

    @property
    def notices(self) -> tuple[Notice, ...]:
        failed = (
            Notice(f"{self.name_of(one)} failed. {problem}", urgent=True, kind=ValidationCaution.MODEL_FAILED)
            for one, problem in self.failures
        )
        return (*failed, *self.validation.notices, *self.validation.file_notices)

    @cached_property
    def best(self) -> ModelResult | None:
        """The steadiest model, unless another is clearly better. On few rows, the lowest loss is mostly luck.

        One that beats guessing goes before any that does not, and where none does, the worst is passed over.
        Flattering scores have no say at all.
        """
        if self.validation.flattering or not self.results:
            return min(self.results, key=_unsteadiness, default=None)
        useful = [result for result in self.results if result.record.beats_guessing]
        all_but_the_worst = sorted(self.results, key=lambda result: result.scored.loss)[:-1]
        candidates = useful or all_but_the_worst or self.results
        unbeaten = [
            one for one in candidates if not any(other.scored.is_closer_than(one.scored) for other in candidates)
        ]
        return min(unbeaten, key=lambda result: (_unsteadiness(result), result.scored.loss))

    @property
    def recommended(self) -> ModelResult | None:
        """The best, unless the test flatters or nothing beats guessing."""
        return self.best if self.best and self.best.record.beats_guessing else None

    def name_of(self, learner: AnyLearner) -> str:
        """With its settings, where another of its kind is being compared."""
        alike = sum(other.title == learner.title for other in self.learners)
        return learner.title if alike == 1 else f"{learner.title} ({spec_of(learner)})"


def _unsteadiness(result: ModelResult) -> tuple[bool, bool, int]:
    learner = result.learner
    return learner.stores_rows, learner.textbook, STEADIEST_FIRST.index(short_name(learner))


def compare(study: Study, learners: Sequence[AnyLearner], testing: Testing) -> Comparison:
    *_, finished = comparing(study, learners, testing)
    return finished


def comparing(study: Study, learners: Sequence[AnyLearner], testing: Testing) -> Iterator[Comparison]:
    """The comparison so far, after each learner. Slow learners go last, so that the others' results come first."""
    if not learners:
        raise Problem("No model is ticked.", "Tick at least one model to train.")
    validation = validation_for(study, testing)
    rounds = Rounds(study.ready(), validation)
    comparison = _baselines(study, tuple(dict.fromkeys(learners)), testing, validation, rounds)
    for group in progress.each(_groups(study, comparison.learners, rounds)):
        players = [_player(study, learner) for learner in group]
        for learner, answers in zip(group, rounds.play_together(players, _label(group)), strict=True):
            comparison = _with_answers(comparison, learner, answers)
            yield comparison
    if not comparison.results:
        raise comparison.failures[0][1]


def compare_to_save(
    study: Study, learners: Sequence[AnyLearner], testing: Testing
) -> tuple[Comparison, Comparison | None]:
    """Of the learners that store no rows; and, only where none of them beats guessing, of those that do."""
    rowless = [one for one in learners if not one.stores_rows] or [one for one in USUAL if not one.stores_rows]
    storing = [one for one in learners if one.stores_rows]
    comparison = compare(study, rowless, testing)
    if comparison.recommended or comparison.validation.flattering or not storing:
        return comparison, None
    try:
        return comparison, compare(study, storing, testing)
    except Problem:
        return comparison, None


def seconds_for(study: Study, learner: AnyLearner) -> float:
    """Roughly how long the learner will take to predict every row once, where that can be long."""
    examples = study.ready().examples
    return learner.seconds_to_predict(examples, len(examples))


def _groups(study: Study, learners: Sequence[AnyLearner], rounds: Rounds) -> list[list[AnyLearner]]:
    """The learners that are tested together, quickest first.

    Threads gain most from unlike work: matrix products leave Python's lock free, and a tree mostly holds it. So the
    quick learners share the threads. A slow one goes alone, and keeps no other result waiting.
    """
    seconds = {learner: seconds_for(study, learner) for learner in learners}
    groups: list[list[AnyLearner]] = []
    for learner in sorted(learners, key=seconds.__getitem__):
        is_quick = seconds[learner] <= MOST_SECONDS_OF_A_QUICK_LEARNER
        if groups and is_quick and rounds.are_worth_threads:
            groups[-1].append(learner)
        else:
            groups.append([learner])
    return groups


def _label(learners: Sequence[AnyLearner]) -> str:
    if len(learners) > 1:
        return "Testing the models"
    return f"Testing: {learners[0].title}"


def _baselines(
    study: Study, learners: tuple[AnyLearner, ...], testing: Testing, validation: Validation, rounds: Rounds
) -> Comparison:
    tested = validation.examples
    shares = np.broadcast_to(tested.class_counts() / len(tested), (len(tested), len(tested.classes)))
    mean_mark = None
    if tested.predicts_mark and tested.marks is not None:
        mean_mark = np.full(len(tested), tested.marks.mean())
    guess = replace(_scored(study, validation, Answers(shares, mean_mark)), is_a_guess=True)
    by_one_column = rounds.play(Player(_by_one_column), "Trying each column alone")
    one_column = _scored(study, validation, by_one_column)
    return Comparison(study, learners, testing, validation, guess, one_column, by_one_column.column)


def _by_one_column(learned: Examples, tested: Examples) -> Answers:
    if learned.predicts_mark:
        estimate = best_one_column_estimate(learned)
        shares = np.tile(learned.class_counts() / len(learned), (len(tested), 1))
        return Answers(shares, estimate.expected(tested), learned.attributes[estimate.at].name)
    rule = best_one_column_rule(learned)
    return Answers(rule.chances(tested), None, learned.attributes[rule.at].name)


def _with_answers(comparison: Comparison, learner: AnyLearner, answers: Answers | Problem) -> Comparison:
    """One model failing leaves the others' results standing."""
    if isinstance(answers, Problem):
        return replace(comparison, failures=(*comparison.failures, (learner, answers)))
    try:
        results = [*comparison.results, _result(comparison, learner, answers)]
    except Exception as error:
        return _with_answers(comparison, learner, as_problem(error))
    results.sort(key=lambda result: comparison.learners.index(result.learner))
    return replace(comparison, results=tuple(results))


def _result(comparison: Comparison, learner: AnyLearner, answers: Answers) -> ModelResult:
    study = comparison.study
    validation = comparison.validation
    scored = replace(_scored(study, validation, answers), candidates=len(comparison.learners))
    record = Record(
        validation.method,
        validation.flattering,
        scored.confusion,
        scored.interval,
        scored.brier,
        beats_guessing=not validation.flattering and scored.beats(comparison.guess),
        ranking=scored.ranking.thinned(points=40, fewest_rows=5),
    )
    if scored.is_mark:
        usual_errors = UsualErrors(scored.closeness.usual_error, comparison.guess.closeness.usual_error)
        record = msgspec.structs.replace(record, usual_errors=usual_errors)
    elif scored.on_scale:
        record = msgspec.structs.replace(record, within_one=scored.within_one.value)
    return ModelResult(study, learner, scored, record)


def _player(study: Study, learner: AnyLearner) -> Player:
    outcome = study.ready().outcome

    def answer(learned: Examples, tested: Examples) -> Answers:
        fitted = learner.fit(learned)
        chances = fitted.chances(tested)
        if outcome.predicts_mark:
            return Answers(chances, expected_of(outcome.with_marks_of(learned), fitted, tested, chances))
        return Answers(chances)

    return Player(answer, learner.learns_from_missing)


def _scored(study: Study, validation: Validation, answers: Answers) -> Scored:
    outcome = study.ready().outcome
    tested = validation.examples
    closeness = None
    if outcome.scale:
        expected = answers.chances @ outcome.places if answers.expected is None else answers.expected
        closeness = Closeness(
            outcome.scale, outcome.scale.possible(expected), outcome.real_places(tested), tested.groups
        )
    return Scored(answers.chances, tested.outcome, outcome.is_caught, tested.groups, closeness, validation.round_of)
