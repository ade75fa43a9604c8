"""What is open in a window. Tabs read it and ask it for changes; they never talk to one another."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from bayesgui.basics.notice import Overrule
from bayesgui.basics.problem import Problem
from bayesgui.gui.history import History
from bayesgui.gui.jobs import Jobs
from bayesgui.gui.shell.tab_id import TabId
from bayesgui.learners.registry import short_name
from bayesgui.present.blocks import spell_out
from bayesgui.workflow.comparing.compare import Comparison, comparing, seconds_for
from bayesgui.workflow.model import Trained
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import Inputs, Study, study_of
from bayesgui.workflow.studying.table_cache import stamp

_PREPARING, _TRAINING = "Preparing the table", "Training"
_WORTH_A_PREVIEW_SECONDS = 2.0


class State(QObject):
    changed = Signal()
    tab_wanted = Signal(TabId)

    def __init__(self, parent: QObject, jobs: Jobs) -> None:
        super().__init__(parent)
        self.jobs, self.said = jobs, jobs.said
        self.history: History | None = None
        self.study: Study | None = None
        """It lags the recipe for a moment after a change; see `is_settled`."""
        self.unreadable: Problem | None = None
        """Why there is a recipe but no study."""
        self.comparison: Comparison | None = None
        self.is_training = False
        self.saved_model: Trained | None = None
        """A model opened from a file, and then `saved_model_path` is where from."""
        self.saved_model_path: Path | None = None
        self._inputs: Inputs | None = None
        self._picked = ""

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
        made = self.comparison
        return made is not None and (made.study.inputs, made.learners, made.testing) != (
            self._inputs,
            self.recipe.learners,
            self.recipe.testing,
        )

    @property
    def models(self) -> list[Trained]:
        trained = [result.trained for result in self.comparison.results] if self.comparison else []
        return [self.saved_model] if self.saved_model else trained

    @property
    def model(self) -> Trained | None:
        """The one to save and to predict with: the user's pick, else the best."""
        picked = (one for one in self.models if short_name(one.model.learner) == self._picked)
        best = self.comparison.best.trained if self.comparison and self.comparison.best else None
        return self.saved_model or next(picked, best)

    @property
    def files(self) -> list[str | Path]:
        """Those being read, which no output may replace."""
        sources: list[str | Path] = list(self.recipe.paths) if self.history else []
        return sources + ([self.saved_model_path] if self.saved_model_path else [])

    @property
    def missing_file(self) -> str | None:
        return next((path for path in self.recipe.paths if stamp(path) is None), None)

    def begin(self, recipe: Recipe | None, study: Study | None = None, unreadable: Problem | None = None) -> None:
        """Start afresh with another table, or with none."""
        self.jobs.drop(self, _PREPARING)
        self.jobs.drop(self, _TRAINING)
        self.history = History(recipe) if recipe else None
        self.study, self.unreadable = study, unreadable
        self._inputs = study.inputs if study else Inputs.of(recipe) if recipe else None
        self.comparison = self.saved_model = self.saved_model_path = None
        self.is_training, self._picked = False, ""
        self.changed.emit()

    def use_saved_model(self, trained: Trained, path: Path) -> None:
        self.saved_model, self.saved_model_path = trained, path
        self.changed.emit()

    def pick(self, trained: Trained) -> None:
        self._picked = short_name(trained.model.learner)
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
            self.jobs.run(self, _PREPARING, lambda: study_to_show(recipe), self._studied, self._not_read, "preview")
        self.changed.emit()

    def train(self) -> None:
        self.check_files()
        recipe, study = self.recipe, self.study if self.is_settled else None
        self.is_training = True
        self.jobs.stream(
            self, _TRAINING, lambda: _results(recipe, study), self._compared, self._not_trained, "training"
        )
        self.changed.emit()

    def _studied(self, study: Study) -> None:
        self.study, self.unreadable, self._inputs = study, None, study.inputs
        self.changed.emit()

    def _not_read(self, problem: Problem) -> None:
        self.study, self.unreadable = None, problem
        self.changed.emit()

    def _compared(self, comparison: Comparison) -> None:
        self.comparison, self.is_training = comparison, bool(comparison.pending)
        self.saved_model = self.saved_model_path = None
        self.changed.emit()

    def _not_trained(self, problem: Problem) -> None:
        self.is_training = False
        self.changed.emit()
        self.jobs.report(problem)


def study_to_show(recipe: Recipe) -> Study:
    study = study_of(recipe)
    spell_out(study.table)
    return study


def _results(recipe: Recipe, known: Study | None) -> Iterator[Comparison]:
    """The whole comparison, and part of it beforehand when the rest will be slow."""
    study = known or study_of(recipe)
    for comparison in comparing(study, recipe.learners, recipe.testing):
        for result in comparison.results:
            _ = result.training_accuracy  # Worked out here, with the final model, so that no tab has to wait for it.
        wait = sum(seconds_for(study, learner) for learner in comparison.pending)
        if comparison.results and (not comparison.pending or wait > _WORTH_A_PREVIEW_SECONDS):
            yield comparison
