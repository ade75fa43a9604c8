"""A trained model, with the preparation that it needs and the record of how it tested."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import msgspec
import numpy as np
from msgspec import Struct

from bayesgui.basics.arrays import BLANK, Floats, Ints
from bayesgui.basics.row_noun import RowNoun
from bayesgui.learners.registry import AnyFitted, AnyLearner
from bayesgui.prepare.choices import ColumnChoice
from bayesgui.prepare.coding import Coding, coding_for
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.prepare.missing.absences import with_absences
from bayesgui.prepare.missing.learning import with_missing_learned
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.steps import Formula, Scorecard, Step
from bayesgui.prepare.steps.lineage import columns_read
from bayesgui.stats.errors import ErrorCurves
from bayesgui.stats.scores import Ranking
from bayesgui.tables.table import Table
from bayesgui.workflow.estimates import Estimates, expected_of
from bayesgui.workflow.studying.study import Study

_WEIGHTY = 0.25
"""Of the strongest attribute's importance."""


class Preparation(Struct, frozen=True, omit_defaults=True):
    """How any table becomes examples."""

    codings: tuple[Coding, ...]
    outcome: Outcome
    steps: tuple[Step, ...] = ()
    step_inputs: tuple[Coding, ...] = ()
    """How the numbers that formulas and scorecards read were written, so that a later file's are read alike."""
    row_noun: RowNoun = RowNoun.ROW
    """What the training rows were."""
    release_1_durations: bool = False
    """Training read `55:44` as hours and minutes, even beside `1:07:44`."""

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        return tuple(coding.attribute for coding in self.codings)

    def with_attributes(self, attributes: Iterable[Attribute]) -> "Preparation":
        pairs = zip(self.codings, attributes, strict=True)
        codings = tuple(coding.with_attribute(attribute) for coding, attribute in pairs)
        return msgspec.structs.replace(self, codings=codings)

    def blank_examples(self, rows: int = 1) -> Examples:
        ranks = np.full((len(self.codings), rows), BLANK, dtype=np.int32)
        levels = tuple(np.empty(0) for _ in self.codings)
        examples = Examples(self.attributes, ranks, levels, self.outcome.classes, np.full(rows, BLANK))
        return self.outcome.describing(examples)


class UsualErrors(Struct, frozen=True):
    """Four errors in five were no larger, in the outcome's own numbers or in steps."""

    model: float
    guessing: float


class Record(Struct, frozen=True, eq=False, omit_defaults=True):
    """How a model did on test rows, in totals only."""

    method: str
    """In words: `10-fold cross-validation`."""
    flattering: bool
    confusion: Ints
    interval: tuple[float, float]
    brier: float
    beats_guessing: bool
    ranking: Ranking
    """By the chance of the result to catch, thinned so that no point tells of a single row."""
    usual_errors: UsualErrors | None = None
    """For a mark."""
    within_one: float | None = None
    """For grades: the share of rows predicted to within one grade."""

    @property
    def rows(self) -> int:
        return int(self.confusion.sum())

    @property
    def accuracy(self) -> float:
        return float(np.trace(self.confusion)) / self.rows

    @property
    def baseline(self) -> float:
        return float(self.confusion.sum(axis=1).max()) / self.rows


class Model(Struct, frozen=True, eq=False, omit_defaults=True):
    learner: AnyLearner
    fitted: AnyFitted
    preparation: Preparation
    class_counts: Floats
    """Of the training rows."""
    trained_on: date | None = None
    """None for a model from another program."""
    record: Record | None = None
    errors: ErrorCurves | None = None
    """For an ordered outcome: how far it was off on rows that it had not seen."""

    def estimates(self, examples: Examples, chances: Floats) -> Estimates | None:
        """Given the chances of these examples. None unless the outcome is ordered and its errors were measured."""
        if self.errors is None or self.outcome.scale is None:
            return None
        expected = expected_of(self.outcome, self.fitted, examples, chances)
        return Estimates(self.outcome, chances, expected, self.errors)

    @property
    def title(self) -> str:
        return self.learner.title

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        return self.preparation.attributes

    @property
    def outcome(self) -> Outcome:
        return self.preparation.outcome

    @property
    def row_noun(self) -> RowNoun:
        return self.preparation.row_noun

    @property
    def rows(self) -> int:
        return round(float(self.class_counts.sum()))

    @property
    def needed(self) -> tuple[str, ...]:
        """The attributes that it reads."""
        return tuple(a.name for a, weight in zip(self.attributes, self.fitted.importance(), strict=True) if weight)

    @property
    def strongest(self) -> tuple[str, ...]:
        """The attributes that it reads, the one that it leans on most first."""
        importance = self.fitted.importance()
        attributes = self.attributes
        return tuple(attributes[at].name for at in np.argsort(-importance, kind="stable") if importance[at])

    @property
    def weighty(self) -> tuple[str, ...]:
        """Those of the `strongest` that weigh enough for an estimate of one to be worth a warning."""
        importance = self.fitted.importance()
        return self.strongest[: np.count_nonzero(importance >= _WEIGHTY * importance.max())]

    @property
    def summary(self) -> str:
        return self.fitted.summary(self.attributes)


@dataclass(frozen=True, eq=False)
class Trained:
    """A model, with the rows that it learned from when those are at hand. A model from a file has none."""

    model: Model
    study: Study | None = None

    @cached_property
    def examples(self) -> Examples | None:
        """As the learner saw them."""
        return with_absences(self.study.ready().examples, self.model.attributes) if self.study else None

    def rows_of(self, examples: Ints) -> tuple[Table, Ints]:
        """The prepared table, and where these examples are in it."""
        assert self.study
        return self.study.table, self.study.ready().rows[examples]


def preparation_of(study: Study) -> Preparation:
    """With the cut points that all the training rows give."""
    training = study.ready()
    assert study.steps
    steps = study.steps.learned
    step_inputs = _step_inputs(study.sheet, steps)
    preparation = Preparation(training.codings, training.outcome, steps, step_inputs, study.row_noun)
    return preparation.with_attributes(training.banded(training.examples).attributes)


def _step_inputs(sheet: Table, steps: Iterable[Step]) -> tuple[Coding, ...]:
    row_by_row = [step for step in steps if isinstance(step, Formula | Scorecard)]
    columns = dict.fromkeys(sheet.find(name) for step in row_by_row for name in columns_read(step))
    numbers = [column for column in columns if column is not None and column.kind == "number"]
    codings = [coding_for(column, ColumnChoice(column.name)) for column in numbers if not column.identifies]
    # The user may have ignored such a column, so only its rough scale is kept.
    return tuple(msgspec.structs.replace(one, spread=one.spread.rounded()) for one in codings if one.spread)


def fit_model(
    study: Study, learner: AnyLearner, record: Record | None = None, errors: ErrorCurves | None = None
) -> Model:
    preparation = preparation_of(study)
    examples = replace(study.ready().examples, attributes=preparation.attributes)
    if learner.learns_from_missing:
        examples = with_missing_learned(examples)
    fitted = learner.fit(examples)
    assert isinstance(fitted, AnyFitted)
    preparation = preparation.with_attributes(map(_as_kept, examples.attributes, fitted.importance()))
    return Model(learner, fitted, preparation, examples.class_counts(), date.today(), record, errors)


def _as_kept(attribute: Attribute, importance: float) -> Attribute:
    """Nothing need stand in for an attribute that the model never reads."""
    return attribute if importance else msgspec.structs.replace(attribute, surrogates=())
