"""Every column with its role and kind. Several can be changed at once."""

from functools import partial, reduce

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QLineEdit, QToolTip

from bayesgui.gui.columns.outcomes_dialog import with_more_outcomes
from bayesgui.gui.columns.strength_bar import StrengthBar
from bayesgui.gui.state import State
from bayesgui.gui.widgets.controls import Chooser, label, named, tip
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, WIDE, column, row
from bayesgui.gui.widgets.name_delegate import has_names_first
from bayesgui.prepare.choices import Role
from bayesgui.present.columns import KIND_NAMES, ROLE_NAMES, profile_grid
from bayesgui.present.fixed_ticks import why_tick_is_fixed
from bayesgui.tables.decisions.choices import with_kind
from bayesgui.tables.source import Kind
from bayesgui.workflow.several_outcomes import with_outcomes
from bayesgui.workflow.studying.profile import ColumnProfiles

_KIND, _BLANKS, _STRENGTH = 2, 3, 4
_ROOM_FOR_KINDS = 600
_ROLES = {
    "outcome": "Outcome (class)",
    "attribute": "Attribute: predict from it",
    "label": "Label: names the row",
    "ignored": "Ignored",
}


class ColumnList(QFrame):
    selection_changed = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._listed = list[int]()
        self._profile: ColumnProfiles | None = None
        self._view = GridView("Columns")
        self._view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self._view.setShowGrid(False)
        has_names_first(self._view)
        self._view.selectionModel().selectionChanged.connect(self._selected)
        self._view.cells.ticked.connect(self._tick)
        self._view.setItemDelegateForColumn(_STRENGTH, StrengthBar(self._view.cells))
        self._view.extra_widths[_STRENGTH] = 56
        self._search = named(QLineEdit(placeholderText="Find", clearButtonEnabled=True), "Find a column")
        self._search.setMaximumWidth(170)
        self._search.textChanged.connect(self._fill)
        self._role = Chooser("Role", self._set_role, letters=16)
        self._kind = Chooser("Kind", self._set_kind, letters=7)
        reminder = label("Untick anything you won't know yet when you use the model.", wrap=True)
        changes = row(label("Role"), self._role, label("Kind"), self._kind, STRETCH, (self._search, 4))
        self.setLayout(column(reminder, (self._view, 1), changes, margin=WIDE))
        self.setProperty("kind", "card")

    @property
    def selected(self) -> list[str]:
        names = self._profile.study.table.names if self._profile else ()
        return [names[self._listed[row]] for row in self._view.selected_rows()]

    def show_profile(self, profile: ColumnProfiles) -> None:
        is_new = not self._profile or self._profile.study.table.names != profile.study.table.names
        self._profile = profile
        if is_new:
            with QSignalBlocker(self._search):
                self._search.clear()
        self._fill(anew=is_new)
        if is_new:
            self.select(profile.most_telling)
        self._selected()

    def select(self, name: str) -> None:
        if self._profile and name in (names := self._profile.study.table.names):
            self._search.clear()
            self._view.choose_row(names.index(name))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._leave_room_for_names()

    def _leave_room_for_names(self) -> None:
        if self._profile:
            self._view.show_column(_KIND, self.width() >= _ROOM_FOR_KINDS)
            self._view.show_column(_BLANKS, any(self._profile.blanks))

    def _fill(self, *_: str, anew: bool = True) -> None:
        assert self._profile
        study = self._profile.study
        wanted = self._search.text().casefold()
        names = study.table.names
        if anew:
            self._view.clearSelection()
        self._listed = [at for at, name in enumerate(names) if wanted in name.casefold()]
        self._view.cells.ticks = [study.roles.role_of[names[at]] in ("attribute", "outcome") for at in self._listed]
        (self._view.show_grid if anew else self._view.update_grid)(profile_grid(self._profile, self._listed))
        self._search.setVisible(len(names) > 12)
        self._leave_room_for_names()

    def _selected(self) -> None:
        if self._profile is None:
            return
        study = self._profile.study
        names = self.selected
        roles = {study.roles.role_of[name] for name in names}
        kinds = {study.table[name].kind for name in names}
        self._role.offer(((text, role) for role, text in _ROLES.items()), roles.pop() if len(roles) == 1 else None)
        self._kind.offer(((text, kind) for kind, text in KIND_NAMES.items()), kinds.pop() if len(kinds) == 1 else None)
        self._role.setEnabled(bool(names))
        self._kind.setEnabled(bool(names))
        self.selection_changed.emit()

    def _tick(self, listed_row: int, ticked: bool) -> None:
        """The whole selection follows, when the row is part of it. Only the Role box can change the outcome."""
        assert self._profile
        study = self._profile.study
        name = study.table.names[self._listed[listed_row]]
        chosen = self.selected if name in self.selected else [name]
        fixed = [one for one in chosen if why_tick_is_fixed(study, one)]
        free = [one for one in chosen if one not in fixed]
        if free:
            self._give_role(free, "attribute" if ticked else "ignored")
        if fixed and (ticked or not free):
            self._explain(why_tick_is_fixed(study, fixed[0]))

    def _explain(self, reason: str) -> None:
        """Beside the box, where the user is looking, and in the status bar, where it stays."""
        box = self._view.visualRect(self._view.currentIndex().siblingAtColumn(0))
        QToolTip.showText(self._view.viewport().mapToGlobal(box.bottomLeft()), tip(reason), self._view)
        self._state.announced.emit(reason)

    def _set_role(self, role: Role) -> None:
        self._give_role(self.selected, role)

    def _give_role(self, names: list[str], role: Role) -> None:
        assert self._profile
        choices = self._state.recipe.columns
        outcomes = self._profile.study.roles.names("outcome")
        if role == "outcome":
            answer = with_more_outcomes(self, self._profile.study, choices, names)
            if answer is None:
                self._selected()
                return
            choices = answer
        else:
            remaining = [name for name in outcomes if name not in names]
            if len(remaining) < len(outcomes):
                choices = choices.predicting(*remaining, each=choices.each)
            choices = choices.changed(names, role=role)
        self._state.change(
            f"making {_subject(names)} {ROLE_NAMES[role].lower()}", with_outcomes(self._state.recipe, choices)
        )

    def _set_kind(self, kind: Kind) -> None:
        recipe = self._state.recipe
        names = self.selected
        reading = reduce(partial(with_kind, kind=kind), names, recipe.source.reading)
        unbanded = replace(recipe, columns=recipe.columns.changed(names, bands=None, grouping=None))
        self._state.change(f"changing the kind of {_subject(names)}", unbanded.applying(reading))


def _subject(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{len(names)} columns"
