"""Rows from other tables, put under these."""

from bayesgui.gui.steps.fields import Changed, Lines, section, text_field
from bayesgui.gui.steps.form import Form, Place, require
from bayesgui.gui.steps.source_picker import SourcePicker, unused_sheet
from bayesgui.gui.widgets.controls import label
from bayesgui.prepare.steps import Stack
from bayesgui.prepare.steps.suggest import free_name
from bayesgui.tables.source import Source


class StackForm(Form):
    title = "Stack rows"
    about = "Add the rows of other sheets or files that have the same headings, such as earlier years."

    def __init__(self, place: Place, changed: Changed, step: Stack | None) -> None:
        super().__init__(place, changed, step)
        self._pickers = Lines("table", "Add another table", self._next_picker, changed)
        self._pickers.show_lines(
            [SourcePicker(place, changed, each) for each in step.sources] if step else [self._next_picker()]
        )
        origin = step.origin if step else free_name("From", self.table)
        self._origin = text_field("Column that says where each row came from", origin, changed)
        note = label("It lets you test on each year in turn. Leave it empty for no such column.", "muted", wrap=True)
        self.lay_out(
            section("Add the rows of", self._pickers), section(self._origin.accessibleName(), self._origin, note)
        )

    def step(self) -> Stack:
        require(len(self._sources) == len(self._pickers.lines), "Choose the file to add.")
        return Stack(self._sources, self._origin.text().strip())

    @property
    def _sources(self) -> tuple[Source, ...]:
        return tuple(picker.source for picker in self._pickers.lines if picker.source)

    def _next_picker(self) -> SourcePicker:
        return SourcePicker(self.place, self.changed, None, unused_sheet(self.place, self._sources))
