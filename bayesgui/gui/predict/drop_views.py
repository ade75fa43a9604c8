"""A data drop on screen: the offer to train for it, what that cost, and the chart of how early the model can tell."""

from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from bayesgui.gui.actions import Actions
from bayesgui.gui.jobs import Task
from bayesgui.gui.predict.batch import Batch
from bayesgui.gui.state import State
from bayesgui.gui.widgets.blocks_view import BlocksView
from bayesgui.gui.widgets.controls import Sign, button, label
from bayesgui.gui.widgets.layout import GAP, STRETCH, WIDE, card, column, framed, row
from bayesgui.present.predict.drops import cost_sentence, earliness_blocks, offer_sentence
from bayesgui.workflow.comparing.compare import ModelResult
from bayesgui.workflow.drops.earliness import Earliness, earliness_of, whole_year_score
from bayesgui.workflow.studying.study import Study

_TESTING_DROPS = Task("Testing at each data drop")
_TESTING_WHOLE_YEAR = Task("Testing with the whole year")
_DIALOG_SIZE = (760, 600)


class DropOffer(QWidget):
    """Hidden while the models suit the file."""

    def __init__(self, do: Actions, batch: Batch) -> None:
        super().__init__()
        self._do, self._batch = do, batch
        self._words = label(wrap=True)
        self._train = button("Train on this file's columns", self._accept, "primary", "train")
        line = row(Sign("warning", 16, "caution"), (self._words, 1), self._train, margin=GAP)
        self.setLayout(column(framed(line, "caution")))

    def refresh(self) -> None:
        state = self._do.state
        drop = self._batch.drop
        is_offered = drop is not None and not self._batch.is_busy
        self.setVisible(is_offered)
        if drop is not None:
            self._words.setText(offer_sentence(drop, state.drop))
            self._train.setEnabled(not state.is_training)

    def _accept(self) -> None:
        assert self._batch.drop is not None
        self._do.train_for(self._batch.drop)


class CostView(QWidget):
    """The whole year's model is tested after the list has been shown, so that the list does not wait for it."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._shown_for: list[ModelResult] = []
        self._words = label(wrap=True)
        self.setLayout(column(self._words))

    def refresh(self) -> None:
        state = self._state
        has_a_cost = not state.drop.is_whole_year and not state.saved_models and not state.is_stale and state.is_settled
        self.setVisible(has_a_cost)
        if not has_a_cost:
            return
        results = state.chosen_results
        if not state.shows_all_subjects:
            results = [result for result in results if result.trained is state.model]
        if results != self._shown_for:
            self._shown_for = results
            self._words.setText("It was trained on just the columns so far.")
            whole_year = [_whole_year_of(state, result) for result in results]
            testing = state.recipe.testing

            def cost() -> str:
                pairs = zip(results, whole_year, strict=True)
                later = [whole_year_score(study, result.learner, testing) for result, study in pairs]
                return cost_sentence(results, later)

            state.jobs.run(self, _TESTING_WHOLE_YEAR, cost, self._words.setText, lambda _: None, "training")


class EarlinessDialog(QDialog):
    def __init__(self, parent: QWidget, earliness: Earliness) -> None:
        super().__init__(parent)
        self.setWindowTitle("How early can we tell?")
        close = button("Close", self.accept)
        close.setDefault(True)
        page = BlocksView("How early can we tell?", earliness_blocks(earliness))
        self.setLayout(column((card((page, 1)), 1), row(STRETCH, close), margin=WIDE))
        self.resize(*_DIALOG_SIZE)
        self.finished.connect(self.deleteLater)
        close.setFocus()


def can_show_earliness(state: State) -> bool:
    """It learns again, so it needs the project and not only a saved model."""
    return bool(state.comparisons) and not state.saved_models and not state.is_stale and state.is_settled


def show_earliness(do: Actions) -> None:
    """For the subject in view."""
    state = do.state
    result = next(result for result in state.chosen_results if result.trained is state.model)
    work = partial(earliness_of, state.recipe, _whole_year_of(state, result), result.learner)
    state.jobs.run(do, _TESTING_DROPS, work, lambda found: EarlinessDialog(do.window, found).open(), lane="training")


def _whole_year_of(state: State, result: ModelResult) -> Study:
    return next(study for study in state.studies if study.outcomes == result.study.outcomes)
