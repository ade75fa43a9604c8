"""Choosing, previewing, saving and printing the pages for tutors, parents and governors."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QRadioButton

from bayesgui.basics.arrays import Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted
from bayesgui.gui.actions import Actions
from bayesgui.gui.jobs import Task
from bayesgui.gui.predict.column_ticks import ColumnTicks
from bayesgui.gui.predict.saving import save_files
from bayesgui.gui.printing.dialog import PreviewDialog
from bayesgui.gui.printing.printer import chosen_paper, print_reports
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.controls import Chooser, button, label, named, tick_box
from bayesgui.gui.widgets.layout import STRETCH, column, framed, row
from bayesgui.present.handouts import PDF, HandOut
from bayesgui.present.predict.forecasts import grouping_columns
from bayesgui.workflow.handing_out.cohort import Cohort, cohort_of
from bayesgui.workflow.handing_out.readers import Audience, HandOutChoices, usual_columns
from bayesgui.workflow.predicting.forecast import GroupRows, groups_of
from bayesgui.workflow.predicting.roster import Roster

_PREPARING = Task("Preparing the hand-outs")
_KINDS = {
    Audience.TUTORS: "A sheet for each tutor",
    Audience.PUPILS: "A page about each pupil, for parents",
    Audience.GOVERNORS: "One page for governors",
}
_FILE_NAMES = {Audience.TUTORS: "for tutors", Audience.PUPILS: "for parents", Audience.GOVERNORS: "for governors"}
_MOST_NAMES_OFFERED = 2000


def hand_out(do: Actions, roster: Roster, inputs: list[str], is_current: Callable[[], bool]) -> None:
    """`is_current` is asked before anything is saved or printed, and tells the user if it is not so."""

    def prepared() -> Cohort:
        cohort = cohort_of(roster)
        _ = cohort.names, cohort.standing, cohort.usual_group  # Here, so that the window's thread need not.
        return cohort

    def show(cohort: Cohort) -> None:
        dialog = HandOutDialog(do, cohort, inputs, is_current)
        dialog.open()
        dialog.refresh()

    do.state.jobs.run(do, _PREPARING, prepared, show)


class HandOutDialog(PreviewDialog):
    def __init__(self, do: Actions, cohort: Cohort, inputs: list[str], is_current: Callable[[], bool]) -> None:
        super().__init__(do.window, "Hand out")
        self._do = do
        self._cohort = cohort
        self._inputs = inputs
        self._is_current = is_current
        self._audience = Audience.TUTORS
        self._hand_out: HandOut | None = None
        self._selections: list[GroupRows] = []
        self._group = Chooser("Groups", lambda _: self._start_again())
        self._who = Chooser("For", lambda _: self.refresh())
        self._columns = ColumnTicks("Columns to show", cohort.protected, self.refresh)
        self._in_one = tick_box("Save all in one file", lambda _: None, "Otherwise, each reader has a file.")
        self._reader = Chooser("Showing", lambda _: self._show_reader(), letters=24)
        self._count = label(kind="muted")
        self._lay_out_choices()
        groups = dict.fromkeys([cohort.usual_group, *(one.name for one in grouping_columns(cohort.table))])
        self._group.offer([("(none)", ""), *((name, name) for name in groups if name)], cohort.usual_group)
        self._offer_who()
        self._offer_columns()

    def refresh(self) -> None:
        self._of_pupils.setVisible(self._audience is not Audience.GOVERNORS)
        readers = self._choose_readers()
        shown = min(max(self._reader.currentIndex(), 0), len(readers) - 1)
        self._reader.offer(((reader.name or "(blank)", at) for at, reader in enumerate(readers)), shown)
        self._count.setText(f"Each of the {len(readers):,} begins a new page.")
        self._turning.setVisible(len(readers) > 1)
        self._in_one.setVisible(len(readers) > 1)
        self.save_button.setEnabled(bool(readers))
        self.print_button.setEnabled(bool(readers))
        self._show_reader()

    def save(self) -> None:
        hand_out = self._hand_out
        in_one = self._in_one.isChecked()
        paper = chosen_paper()
        if hand_out is None:
            return
        name = f"{Path(self._cohort.table.name).stem} {_FILE_NAMES[self._audience]}"
        title = "Save the hand-out"
        if len(hand_out.readers) == 1 and self._audience is not Audience.GOVERNORS:
            name = f"{name} - {hand_out.readers[0].name}".rstrip(" -")
        elif len(hand_out.readers) > 1 and not in_one:
            title = f"Save {counted(len(hand_out.readers), 'file')}, each with its reader added to this name"
        path = dialogs.file_to_save(self, title, name, {PDF: "PDF document"})
        if path and self._is_current():
            reading = [*self._do.state.files, *self._inputs]
            write = partial(hand_out.write, path, paper, reading, in_one=in_one)
            if save_files(self._do, self, [*hand_out.files(path, in_one=in_one)], path, write):
                self.accept()

    def print(self) -> None:
        hand_out = self._hand_out
        if hand_out is None or not self._is_current():
            return
        if print_reports(self, hand_out.reports, one_sided=len(hand_out.readers) > 1):
            self.accept()

    def _lay_out_choices(self) -> None:
        kinds = []
        for audience, words in _KINDS.items():
            kind = named(QRadioButton(words), words)
            kind.setChecked(audience is self._audience)
            kind.clicked.connect(partial(self._choose_audience, audience))
            kinds.append(kind)
        who = row(label("For"), (self._who, 1))
        self._of_pupils = framed(column(who, label("Columns to show", "heading"), (self._columns, 1), self._in_one))
        previous = button("Previous", partial(self._turn, -1))
        following = button("Next", partial(self._turn, 1))
        self._turning = framed(row(previous, self._reader, following, STRETCH, self._count))
        choices = column(*kinds, row(label("Groups"), (self._group, 1)), (self._of_pupils, 100), STRETCH)
        self.lay_out(choices, self._turning)

    def _choose_audience(self, audience: Audience, *_: object) -> None:
        """A column that was ticked for one kind of reader is not thereby meant for another."""
        self._audience = audience
        if self._group.value in self._cohort.protected:
            self._group.select(self._cohort.usual_group)
        self._offer_columns()
        self._start_again()

    def _start_again(self) -> None:
        self._offer_who()
        self._reader.setCurrentIndex(-1)
        self.refresh()

    def _offer_columns(self) -> None:
        self._columns.offer(self._cohort.columns_on_offer, usual_columns(self._cohort, self._audience))

    def _offer_who(self) -> None:
        self._selections = list(self._possible_selections())
        self._who.offer(((selection.name, at) for at, selection in enumerate(self._selections)), 0)

    def _possible_selections(self) -> Iterator[GroupRows]:
        cohort = self._cohort
        rows: Ints = np.arange(len(cohort.table))
        yield GroupRows("Everyone", rows)
        if cohort.is_listed is not None:
            yield GroupRows("Those on the support list", rows[cohort.is_listed])
        if self._group.value:
            for group in groups_of(cohort.table[self._group.value]):
                yield GroupRows(group.name or "(blank)", group.rows)
        if self._audience is Audience.PUPILS and len(rows) <= _MOST_NAMES_OFFERED:
            pupils = [GroupRows(name, rows[at : at + 1]) for at, name in enumerate(cohort.names_apart(rows))]
            yield from sorted(pupils, key=lambda pupil: pupil.name.casefold())

    def _choose_readers(self) -> list[GroupRows]:
        rows = self._selections[self._who.value].rows
        hand_out = HandOut(self._cohort, HandOutChoices(self._audience, self._group.value, self._columns.ticked, rows))
        try:
            readers = hand_out.readers
        except Problem as problem:
            self._hand_out = None
            self.preview.show_problem(problem)
            return []
        self._hand_out = hand_out
        return readers

    def _turn(self, step: int) -> None:
        self._reader.select((self._reader.value + step) % self._reader.count())
        self._show_reader()

    def _show_reader(self) -> None:
        if self._hand_out:
            reader = self._hand_out.readers[self._reader.value]
            self.preview.show_report(partial(self._hand_out.report_for, reader), chosen_paper())
