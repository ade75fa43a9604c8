"""What is open in a window. Tabs read it and ask it for changes; they never talk to one another."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from bayesgui.basics import progress
from bayesgui.basics.notice import Overrule
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.gui.history import History
from bayesgui.gui.jobs import Jobs, Task
from bayesgui.gui.shell.tab_id import TabId
from bayesgui.learners.registry import short_name
from bayesgui.present.blocks import spell_out
from bayesgui.workflow.comparing.compare import Comparison, ModelResult, comparing, seconds_for
from bayesgui.workflow.comparing.earlier import Sitting
from bayesgui.workflow.drops.data_drop import WHOLE_YEAR, DataDrop, studies_at
from bayesgui.workflow.model import Trained
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import Inputs, Study, studies_of
from bayesgui.workflow.studying.table_cache import stamp

Item = TypeVar("Item")
_PREPARING = Task("Preparing the table")
_TRAINING = Task("Training")
_WORTH_A_PREVIEW_SECONDS = 2.0


class State(QObject):
    changed = Signal()
    tab_wanted = Signal(TabId)

    def __init__(self, parent: QObject, jobs: Jobs) -> None:
        super().__init__(parent)
        self.jobs = jobs
        self.announced = jobs.announced
        self.history: History | None = None
        self.studies: tuple[Study, ...] = ()
        """One for each subject. They lag the recipe for a moment after a change; see `is_settled`."""
        self.unreadable: Problem | None = None
        """Why there is a recipe but no study."""
        self.comparisons: tuple[Comparison, ...] = ()
        self.sitting = Sitting()
        self.drop = WHOLE_YEAR
        """The part of the year that the `comparisons` were trained for. It is never saved with the project."""
        self._inputs_before_drop: Inputs | None = None
        self.is_training = False
        self.saved_models: tuple[Trained, ...] = ()
        """Opened from a file, and then `saved_model_path` is where from."""
        self.saved_model_path: Path | None = None
        self.subject: str | None = None
        """The outcome in view, among several. None for all of them, or the first where only one can be shown."""
        self._inputs: Inputs | None = None
        self._picked: dict[int, str] = {}
        """By the comparison's place."""

    @property
    def study(self) -> Study | None:
        """Like `comparison`, `saved_model`, `models` and `model`, of the subject in view."""
        return self.in_view(self.studies, lambda study: listed(study.outcomes))

    @property
    def comparison(self) -> Comparison | None:
        return self.in_view(self.comparisons, lambda comparison: comparison.outcome.name)

    @property
    def saved_model(self) -> Trained | None:
        return self.in_view(self.saved_models, _outcome_name)

    def in_view(self, each: Sequence[Item], outcome_of: Callable[[Item], str]) -> Item | None:
        """Of things that there is one of for each subject."""
        named = [item for item in each if outcome_of(item) == self.subject]
        return next(iter(named or each), None)

    @property
    def recipe(self) -> Recipe:
        """Only while a table is open."""
        assert self.history
        return self.history.recipe

    @property
    def is_settled(self) -> bool:
        return self.study is not None and self.study.inputs == self._inputs

    @property
    def is_stale(self) -> bool:
        """There are results, but the choices or the files have changed since."""
        comparison = self.comparison
        if comparison is None:
            return False
        inputs = comparison.study.inputs if self.drop.is_whole_year else self._inputs_before_drop
        trained_with = (inputs, comparison.learners, comparison.testing)
        return trained_with != (self._inputs, self.recipe.learners, self.recipe.testing)

    @property
    def models(self) -> list[Trained]:
        trained = [result.trained for result in self.comparison.results] if self.comparison else []
        return [self.saved_model] if self.saved_model else trained

    @property
    def model(self) -> Trained | None:
        return self.in_view(self.chosen_models, _outcome_name)

    @property
    def chosen_results(self) -> list[ModelResult]:
        """For each comparison: the user's pick, else the best."""
        chosen = []
        for place, comparison in enumerate(self.comparisons):
            assert comparison.best
            picked = (one for one in comparison.results if short_name(one.learner) == self._picked.get(place))
            chosen.append(next(picked, comparison.best))
        return chosen

    @property
    def chosen_models(self) -> list[Trained]:
        """Those to save and to predict with, one for each subject."""
        return list(self.saved_models) or [result.trained for result in self.chosen_results]

    @property
    def subjects(self) -> list[str]:
        """What the `chosen_models` predict."""
        return list(map(_outcome_name, self.chosen_models))

    @property
    def shows_all_subjects(self) -> bool:
        return len(self.subjects) > 1 and self.subject not in self.subjects

    @property
    def files(self) -> list[str | Path]:
        """Those being read, which no output may replace."""
        sources: list[str | Path] = list(self.recipe.paths) if self.history else []
        return sources + ([self.saved_model_path] if self.saved_model_path else [])

    @property
    def missing_file(self) -> str | None:
        return next((path for path in self.recipe.paths if stamp(path) is None), None)

    def begin(self, recipe: Recipe | None, studies: tuple[Study, ...] = (), unreadable: Problem | None = None) -> None:
        """Start afresh with another table, or with none."""
        self.jobs.drop(self, _PREPARING)
        self.jobs.drop(self, _TRAINING)
        self.history = History(recipe) if recipe else None
        self.studies = studies
        self.unreadable = unreadable
        self._inputs = None
        if recipe:
            self._inputs = studies[0].inputs if studies else Inputs.of(recipe)
        self.comparisons = self.saved_models = ()
        self.sitting = Sitting()
        self.drop = WHOLE_YEAR
        self.saved_model_path = self.subject = None
        self.is_training, self._picked = False, {}
        self.changed.emit()

    def use_saved_models(self, models: Sequence[Trained], path: Path) -> None:
        self.saved_models = tuple(models)
        self.saved_model_path = path
        self.subject = None
        self.changed.emit()

    def look_at(self, subject: str | None) -> None:
        self.subject = subject
        self.changed.emit()

    def pick(self, trained: Trained) -> None:
        for place, comparison in enumerate(self.comparisons):
            if comparison.study is trained.study:
                self._picked[place] = short_name(trained.model.learner)
        self.changed.emit()

    def change(self, action: str, recipe: Recipe) -> None:
        """`action` completes "Undo …"."""
        if self.history and recipe != self.recipe:
            self.history.add(action, recipe)
            self.catch_up()

    def apply(self, action: str, settings: object) -> None:
        """Change one layer's settings: a Reading, ColumnChoices, Testing or NetworkSettings."""
        self.change(action, self.recipe.applying(settings))

    def overrule(self, overrule: Overrule) -> None:
        self.apply(f"“{overrule.label}”", overrule.settings)

    def step_through_history(self, steps: int) -> None:
        if self.history:
            self.history.move(steps)
            self.catch_up()

    def check_files(self) -> None:
        if self.history and Inputs.of(self.recipe) != self._inputs:
            self.catch_up()

    def catch_up(self) -> None:
        """Bring the study into line with the recipe and with the files as they are now."""
        recipe = self.recipe
        self._inputs = Inputs.of(recipe)
        if self.is_settled:
            self.jobs.drop(self, _PREPARING)
        else:
            self.jobs.run(self, _PREPARING, lambda: studies_to_show(recipe), self._studied, self._not_read, "preview")
        self.changed.emit()

    def train(self, drop: DataDrop = WHOLE_YEAR) -> None:
        self.check_files()
        recipe = self.recipe
        studies = self.studies if self.is_settled else ()
        self.is_training = True
        work = partial(_results, recipe, studies, drop)
        compared = partial(self._compared, recipe, drop, self._inputs)
        self.jobs.stream(self, _TRAINING, work, compared, self._not_trained, "training")
        self.changed.emit()

    def _studied(self, studies: tuple[Study, ...]) -> None:
        self.studies = studies
        self.unreadable = None
        self._inputs = studies[0].inputs
        self.changed.emit()

    def _not_read(self, problem: Problem) -> None:
        self.studies, self.unreadable = (), problem
        self.changed.emit()

    def _compared(
        self, recipe: Recipe, drop: DataDrop, inputs: Inputs | None, comparisons: tuple[Comparison, ...]
    ) -> None:
        self.drop = drop
        self._inputs_before_drop = inputs
        if len(comparisons) != len(self.comparisons):
            self._picked, self.subject = {}, None
        self.comparisons = comparisons
        self.is_training = bool(comparisons[-1].pending)
        if not self.is_training:
            self.sitting.keep(recipe, drop, comparisons)
        self.saved_models = ()
        self.saved_model_path = None
        self.changed.emit()

    def _not_trained(self, problem: Problem) -> None:
        self.is_training = False
        self.changed.emit()
        self.jobs.report(problem)


def _outcome_name(trained: Trained) -> str:
    return trained.model.outcome.name


def studies_to_show(recipe: Recipe) -> tuple[Study, ...]:
    studies = studies_of(recipe)
    spell_out(studies[0].table)
    return studies


def _results(recipe: Recipe, known: tuple[Study, ...], drop: DataDrop) -> Iterator[tuple[Comparison, ...]]:
    """Every subject's comparison. The last one may come in part beforehand, when its other models will be slow."""
    studies = studies_at(drop, recipe, known or studies_of(recipe))
    finished: list[Comparison] = []
    for study in progress.each(studies):
        for comparison in comparing(study, recipe.learners, recipe.testing):
            for result in comparison.results:
                _ = result.training_accuracy  # Worked out here, with the final model, so that no tab has to wait.
            wait = sum(seconds_for(study, learner) for learner in comparison.pending)
            is_worth_showing = not comparison.pending or wait > _WORTH_A_PREVIEW_SECONDS
            if study is studies[-1] and comparison.results and is_worth_showing:
                yield (*finished, comparison)
        finished.append(comparison)
