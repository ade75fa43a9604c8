"""The results of one sitting, kept so that a later training can be set against an earlier one."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import msgspec
import numpy as np

from bayesgui.basics.arrays import Ints
from bayesgui.basics.row_noun import RowNoun
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.workflow.comparing.compare import Comparison
from bayesgui.workflow.comparing.scoring import Scored
from bayesgui.workflow.drops.data_drop import DataDrop
from bayesgui.workflow.recipe import Recipe, Testing
from bayesgui.workflow.studying.study import Inputs

MOST_TRAININGS = 10


class Unlike(Enum):
    """Why two results cannot be judged against each other."""

    OUTCOME = auto()
    ROWS = auto()
    TEST = auto()
    FLATTERING = auto()


@dataclass(frozen=True, eq=False)
class KeptResult:
    """A comparison's best model as it tested. It holds no table and no model, so many can be kept."""

    number: int
    """Of the training in this sitting, from 1."""
    recipe: Recipe
    drop: DataDrop
    inputs: Inputs
    outcome: Outcome
    columns: tuple[str, ...]
    model_name: str
    scored: Scored
    aims_to_catch: bool
    method: str
    is_flattering: bool
    row_noun: RowNoun
    tested_rows: Ints
    """As numbered in their sheet."""

    @staticmethod
    def of(number: int, recipe: Recipe, drop: DataDrop, comparison: Comparison) -> "KeptResult":
        best = comparison.best
        validation = comparison.validation
        assert best
        return KeptResult(
            number=number,
            recipe=recipe,
            drop=drop,
            inputs=comparison.study.inputs,
            outcome=comparison.outcome,
            columns=tuple(coding.name for coding in comparison.study.ready().codings),
            model_name=comparison.name_of(best.learner),
            scored=best.scored,
            aims_to_catch=comparison.aims_to_catch,
            method=validation.method,
            is_flattering=validation.flattering,
            row_noun=validation.row_noun,
            tested_rows=validation.table.row_numbers[validation.rows],
        )

    def unlike(self, other: "KeptResult") -> Unlike | None:
        """None where both answered one question for the same rows in the same rounds, so that a paired test holds."""
        if _question(self.outcome) != _question(other.outcome):
            return Unlike.OUTCOME
        if self.is_flattering or other.is_flattering:
            return Unlike.FLATTERING
        if _in_effect(self.recipe.testing) != _in_effect(other.recipe.testing):
            return Unlike.TEST
        if not self._has_same_rows(other):
            return Unlike.ROWS
        if not np.array_equal(np.asarray(self.scored.rounds), np.asarray(other.scored.rounds)):
            return Unlike.TEST
        return None

    def columns_not_in(self, other: "KeptResult") -> list[str]:
        theirs = set(other.columns)
        return [name for name in self.columns if name not in theirs]

    def restored(self, recipe: Recipe) -> Recipe:
        """With the choices behind this result. The network that is being drawn has no part in it, and stays."""
        return msgspec.structs.replace(self.recipe, network=recipe.network)

    def _has_same_rows(self, other: "KeptResult") -> bool:
        if not np.array_equal(self.tested_rows, other.tested_rows):
            return False
        if self.scored.is_mark:
            return np.array_equal(self.scored.closeness.real, other.scored.closeness.real)
        return np.array_equal(self.scored.actual, other.scored.actual)


class Sitting:
    """Every finished training since the table was opened. Each has a result for each of its outcomes."""

    def __init__(self) -> None:
        self._trainings: list[list[KeptResult]] = []

    def keep(self, recipe: Recipe, drop: DataDrop, comparisons: Sequence[Comparison]) -> None:
        """Training again with the same choices and files gives the same result, which keeps its number."""
        choices = comparisons[0].study.inputs, drop, recipe.learners, recipe.testing
        number = 1 + max((training[0].number for training in self._trainings), default=0)
        others = []
        for training in self._trainings:
            first = training[0]
            if (first.inputs, first.drop, first.recipe.learners, first.recipe.testing) == choices:
                number = first.number
            else:
                others.append(training)
        latest = [KeptResult.of(number, recipe, drop, comparison) for comparison in comparisons]
        self._trainings = [*others, latest][-MOST_TRAININGS:]

    def results_for(self, outcome_name: str) -> list[KeptResult]:
        """The latest first. A training without that outcome gives its first."""
        results = []
        for training in reversed(self._trainings):
            named = [result for result in training if result.outcome.name == outcome_name]
            results.append((named or training)[0])
        return results


def _question(outcome: Outcome) -> tuple[str, tuple[str, ...], tuple[int, ...]]:
    """A mark's fine bands follow its rows, and are no part of what was asked."""
    if outcome.predicts_mark:
        return outcome.name, (), ()
    return outcome.name, outcome.classes, outcome.catch


def _in_effect(testing: Testing) -> tuple[object, ...]:
    """The settings that its method reads."""
    read_by_method: dict[str, tuple[object, ...]] = {
        "cv": (testing.folds, testing.seed),
        "split": (testing.percent, testing.seed),
        "first": (testing.first_rows,),
        "folds": (testing.column,),
        "years": (testing.column,),
        "file": (testing.file,),
    }
    return testing.method, *read_by_method.get(testing.method, ())
