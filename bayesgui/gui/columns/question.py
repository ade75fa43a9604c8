"""The two questions at the top: what to predict, and which result to catch."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from bayesgui.basics.notice import Overrule
from bayesgui.basics.wording import shortened
from bayesgui.gui.columns.outcomes_dialog import OutcomesDialog, predicting
from bayesgui.gui.state import State
from bayesgui.gui.subject_chooser import SubjectChooser
from bayesgui.gui.widgets.controls import Chooser, OneLine, button, label, literal, named
from bayesgui.gui.widgets.layout import STRETCH, WIDE, column, framed, refill, row
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.outcomes.outcome import NeedsBands, Outcome
from bayesgui.prepare.outcomes.pass_marks import band_offers
from bayesgui.prepare.outcomes.subjects import all_subjects
from bayesgui.prepare.roles import can_be_outcome
from bayesgui.workflow.several_outcomes import with_outcomes
from bayesgui.workflow.studying.study import Study

_PREDICT = "What do you want to predict?"
_CATCH = "Which result do you want to catch?"


class Question(QFrame):
    outcome_wanted = Signal(str)
    """The user wants to see this column's bands."""
    bands_taken = Signal(object)

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._outcome = Chooser(_PREDICT, self._predict, letters=20)
        self._catch = named(QPushButton(autoDefault=True), _CATCH)
        self._results = QMenu(self)
        self._catch.setMenu(self._results)
        self._catch.setProperty("menu", True)
        self._catch_part = framed(row(label(_CATCH, "heading"), self._catch, gap=10))
        self._catch_part.setContentsMargins(WIDE, 0, 0, 0)
        self._offers = row()
        self._offers_part = framed(self._offers)
        self._outcome.setMaximumWidth(340)
        asking = label(_PREDICT, "heading")
        self._all_subjects = button("", self._predict_all_subjects, hint="A model for each, predicted in one pass")
        several = button("Several…", self._choose_several, "link", hint="Predict several columns")
        self._subjects: list[str] = []
        self._subject = SubjectChooser(state)
        self._subject_part = framed(row(label("Showing"), self._subject))
        outcomes = (self._outcome, 3), self._all_subjects, several
        top = row(asking, *outcomes, self._catch_part, STRETCH, self._subject_part, gap=10)
        lines = column(top, self._offers_part)
        lines.setContentsMargins(WIDE, 9, WIDE, 9)
        self.setLayout(lines)
        self.setProperty("kind", "card")

    def show_study(self, study: Study) -> None:
        outcomes = study.roles.names("outcome")
        possible: list[tuple[str, tuple[str, ...]]] = [
            (one.name, (one.name,)) for one in study.table.columns if can_be_outcome(one) or (one.name,) == outcomes
        ]
        is_each = len(self._state.studies) > 1
        if is_each:
            possible.insert(0, (f"{len(outcomes)} subjects, each separately", outcomes))
        elif len(outcomes) > 1:
            possible.insert(0, (" and ".join(outcomes), outcomes))
        self._outcome.offer(possible, outcomes)
        self._subject.show_subjects(outcomes if is_each else ("",))
        self._subject_part.setVisible(is_each)
        self._subjects = all_subjects(study.table, outcomes)
        self._all_subjects.setText(f"Predict all {len(self._subjects)} subjects")
        self._all_subjects.setAccessibleName(self._all_subjects.text())
        self._all_subjects.setVisible(len(self._subjects) > len(outcomes))
        outcome = study.training.outcome if study.training else None
        self._catch_part.setVisible(outcome is not None and _has_a_catch_to_choose(outcome, is_each))
        if outcome:
            self._list_results(outcome)
        self._offer_bands(study)

    def _predict(self, names: tuple[str, ...]) -> None:
        choices = self._state.recipe.columns
        self._choose("choosing the outcome", choices.predicting(*names, each=choices.each))
        self.outcome_wanted.emit(names[0])

    def _choose(self, action: str, choices: ColumnChoices) -> None:
        self._state.change(action, with_outcomes(self._state.recipe, choices))

    def _predict_all_subjects(self) -> None:
        self._outcome.setFocus()  # The button that was pressed is about to go.
        choices = predicting(self._state.recipe.columns, self._subjects, each=True)
        self._choose("choosing every subject", choices)

    def _choose_several(self) -> None:
        assert self._state.study
        choices = OutcomesDialog(self, self._state.study, self._state.recipe.columns).chosen()
        if choices:
            self._choose("choosing the outcomes", choices)

    def _list_results(self, outcome: Outcome) -> None:
        self._catch.setText(literal(shortened(outcome.catch_name, 28) or "Choose…"))
        self._results.clear()
        for code, name in enumerate(outcome.classes):
            action = self._results.addAction(literal(shortened(name, 80)))
            action.setCheckable(True)
            action.setChecked(code in outcome.catch)
            action.triggered.connect(partial(self._toggle_result, outcome, code))

    def _toggle_result(self, outcome: Outcome, code: int, *_: bool) -> None:
        """Something must be caught and something not, so with two results a click swaps them."""
        wanted = set(outcome.catch) ^ {code}
        wanted = wanted if 0 < len(wanted) < len(outcome.classes) else {code}
        catch = tuple(outcome.classes[at] for at in sorted(wanted))
        self._results.actions()[code].setChecked(code in wanted)
        self._state.apply("choosing the result to catch", replace(self._state.recipe.columns, catch=catch))

    def _offer_bands(self, study: Study) -> None:
        choices = study.inputs.choices
        needed = isinstance(study.problem, NeedsBands)
        plain = [name for name in study.outcomes if not (choices.of(name).bands or choices.of(name).grouping)]
        offered = [(name, band_offers(study.table[name], choices)) for name in plain]
        name, offers = next((pair for pair in offered if pair[1]), ("", []))
        self._offers_part.setVisible(bool(offers) and (needed or not choices.each))
        words = f"{name} is a number, so it needs bands:" if needed else f"Or predict {name} in bands:"
        buttons = [
            button(offer.label, partial(self._take, name, offer), "primary" if needed and not at else "")
            for at, offer in enumerate(offers)
        ]
        own = button("Set my own", partial(self.outcome_wanted.emit, name), "link")
        refill(self._offers, OneLine(words, "caution" if needed else "muted"), *buttons, own, STRETCH)

    def _take(self, name: str, offer: Overrule) -> None:
        self._outcome.setFocus()  # The button that was pressed is about to go.
        self.bands_taken.emit(offer)
        self.outcome_wanted.emit(name)


def _has_a_catch_to_choose(outcome: Outcome, is_one_of_several: bool) -> bool:
    """Several subjects' grades are set against targets instead."""
    return not (outcome.is_finely_graded if is_one_of_several else outcome.predicts_mark)
