"""Saving predictions: as one file, or as one for each value of a column."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from bayesgui.gui.actions import Actions
from bayesgui.gui.jobs import Task
from bayesgui.gui.predict.column_ticks import ColumnTicks
from bayesgui.gui.predict.issued_lists import remember_export
from bayesgui.gui.predict.saving import save_files
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.controls import Chooser, OneLine, button, label, named, tick_box
from bayesgui.gui.widgets.focus import FormDialog
from bayesgui.gui.widgets.layout import GAP, STRETCH, WIDE, column, framed, row, scrolling
from bayesgui.present.live.limits import why_not_live
from bayesgui.present.predict.columns import added_headings
from bayesgui.present.predict.export import Export
from bayesgui.workflow.handing_out.protected import protected_names

_SPLITTING = Task("Splitting")

ABOUT_LIVE = "An Excel file with the model in it. Change a mark or add a pupil there, and the answer follows."
_KEPT_HEIGHT = 100
_LIVE_KINDS = {".xlsx": dialogs.TABLE_KINDS[".xlsx"]}


class ExportOptions(FormDialog):
    def __init__(self, parent: QWidget, export: Export) -> None:
        super().__init__(parent.window())
        self._export = export
        self.setWindowTitle("Split or rename")
        self._split = Chooser("One file for each", lambda _: self._offer_protected())
        names = export.roster.table.names
        self._split.offer([("(one file for all rows)", None), *zip(names, names, strict=True)])
        protected = protected_names(export.roster)
        self._kept = ColumnTicks("Protected columns to keep", protected, lambda: None)
        self._kept.offer([name for name in names if name in protected], ticked=())
        self._kept.setMaximumHeight(_KEPT_HEIGHT)
        self._keeping = framed(column(label("These are left off, unless you tick them.", "muted"), self._kept))
        self._keeping.hide()
        self._live = tick_box("As a live workbook", lambda _: None, ABOUT_LIVE)
        self._fields = {
            heading: named(QLineEdit(export.headings.get(heading, ""), placeholderText=heading), heading)
            for heading in added_headings(export.roster)
        }
        form = QFormLayout()
        form.setContentsMargins(0, 0, 0, 0)
        for heading, field in self._fields.items():
            form.addRow(OneLine(heading[:30]), field)
        accept = button("Export…", self.accept)
        accept.setDefault(True)
        self.setLayout(
            column(
                label("One file for each", "heading"),
                label("Split by tutor, say, and each gets only their own rows.", "muted", wrap=True),
                self._split,
                self._keeping,
                self._live,
                column(label("Names of the added columns", "heading"), (scrolling(form), 1)),
                row(STRETCH, accept, button("Cancel", self.reject)),
                gap=GAP,
                margin=WIDE + 6,
            )
        )
        self.resize(480, min(560, 240 + 36 * len(self._fields)))

    def chosen(self) -> Export | None:
        accepted = self.exec()
        headings = {heading: field.text() for heading, field in self._fields.items()}
        export = replace(self._export, headings={**self._export.headings, **headings}, split_by=self._split.value)
        export = replace(export, live=self._live.isChecked(), kept=self._kept.ticked)
        self.deleteLater()
        return export if accepted else None

    def _offer_protected(self) -> None:
        self._keeping.setVisible(self._split.value is not None and self._kept.count() > 0)


def save_export(do: Actions, export: Export, inputs: list[str]) -> None:
    problem = why_not_live(export.roster) if export.live else None
    if problem:
        dialogs.show_problem(do.window, problem)
        return
    # Dated, so that one drop's record does not replace another's.
    name = f"{Path(export.roster.table.name).stem} predictions {date.today()}"
    reading = [*do.state.files, *inputs]
    kinds = dialogs.TABLE_KINDS
    if export.live:
        name += " live"
        kinds = _LIVE_KINDS

    def write(path: Path) -> None:
        export.write(path, reading)

    if export.split_by is not None:
        _choose_split(do, export, name, kinds, reading)
    elif export.live:
        # It will be typed over, so it is not remembered as the list that was issued.
        do.save("Export a live workbook", name, kinds, write, tuple(inputs))
    else:
        remember = partial(remember_export, do.state)
        do.save("Export the predictions", name, kinds, write, tuple(inputs), when_saved=remember)


def _choose_split(do: Actions, export: Export, name: str, kinds: dict[str, str], reading: list[str | Path]) -> None:
    path = dialogs.file_to_save(do.window, f"Each {export.split_by} is added to this name", name, kinds)
    if path:
        do.state.jobs.run(
            do, _SPLITTING, lambda: export.files(path), lambda files: _split(do, export, path, files, reading)
        )


def _split(do: Actions, export: Export, path: Path, files: Mapping[Path, object], reading: list[str | Path]) -> None:
    save_files(do, do.window, [*files], path, partial(export.write, path, reading))
