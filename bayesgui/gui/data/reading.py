"""How a file was read, with a way to overrule each decision."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.wording import counted
from bayesgui.gui.data.odd_rows import choose_rows
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.controls import Chooser, OneLine, WholeNumberBox, button, label, literal
from bayesgui.gui.widgets.layout import STRETCH, WIDE, column, framed, row
from bayesgui.gui.widgets.menu_button import menu_button
from bayesgui.gui.widgets.notices import NoticesView
from bayesgui.tables.decisions.choices import on_sheet
from bayesgui.tables.formats.text_choices import ENCODINGS, SEPARATORS
from bayesgui.tables.source import Reading
from bayesgui.tables.table import Table

_LAST_HEADING_ROW = 9999


class ReadingControls(QWidget):
    """`apply(action, settings)` hears of each change: a Reading, or what an extra notice's Overrule holds."""

    def __init__(self, apply: Callable[[str, object], object], most_notices: int = 4) -> None:
        super().__init__()
        self._apply = apply
        self._reading = Reading()
        self._table: Table | None = None
        self._name = OneLine(kind="heading")
        self._size = label(kind="muted")
        self._sheet = Chooser("Sheet", self._choose_sheet, 12)
        self._heading_row = WholeNumberBox("Heading row", 0, _LAST_HEADING_ROW, self._choose_heading_row)
        self._heading_row.setSpecialValueText("None")
        self._odd_rows = button("Left-out rows…", self._see_odd_rows)
        self._notices = NoticesView(self._overrule, most_notices)
        self._sheet_field = framed(row(label("Sheet"), self._sheet))
        heading_field = row(label("Heading row"), self._heading_row)
        buttons = row(self._odd_rows, menu_button("Reading options", self._fill_menu))
        top = row(row(self._name, self._size), STRETCH, self._sheet_field, heading_field, buttons, gap=WIDE)
        self.setLayout(column(top, self._notices))

    def show_reading(
        self, table: Table, reading: Reading, extra_notices: Iterable[Notice] = (), *, has_steps: bool = False
    ) -> None:
        """`table` is the one that was read, before any steps."""
        self._table, self._reading = table, reading
        self._name.setText(table.name)
        size = f"{counted(len(table), 'row')}, {counted(len(table.columns), 'column')}"
        self._size.setText(f"{size} before the steps" if has_steps else size)
        self._sheet.offer(((sheet, sheet) for sheet in table.sheets), reading.sheet or table.sheet)
        self._sheet_field.setVisible(len(table.sheets) > 1)
        self._heading_row.put(table.heading_row if reading.heading_row is None else reading.heading_row)
        self._odd_rows.setText(f"Left-out rows ({sum(odd.left_out for odd in table.odd_rows):,})…")
        self._odd_rows.setVisible(bool(table.odd_rows))
        self._notices.show_notices((*table.notices, *extra_notices))

    def _overrule(self, overrule: Overrule) -> None:
        self._apply(f"“{overrule.label}”", overrule.settings)

    def _choose_sheet(self, sheet: str) -> None:
        if self._table and sheet != (self._reading.sheet or self._table.sheet):
            self._apply("choosing a sheet", on_sheet(self._reading, sheet))

    def _choose_heading_row(self, number: int) -> None:
        self._change("choosing the heading row", heading_row=number)

    def _change(self, action: str, **choices: object) -> None:
        self._apply(action, replace(self._reading, **choices))

    def _see_odd_rows(self) -> None:
        if self._table and (reading := choose_rows(self, self._table.odd_rows, self._reading)) is not None:
            self._apply("choosing the rows to leave out", reading)

    def _fill_menu(self, menu: QMenu) -> None:
        table = self._table
        if table and table.separator:
            names = {mark: words.capitalize() for mark, words in SEPARATORS.items()}
            self._offer(menu.addMenu("&Separator"), "separator", names, table.separator)
        if table and table.encoding:
            self._offer(menu.addMenu("&Encoding"), "encoding", ENCODINGS, table.encoding)
        menu.addAction("Take the &headings from another file…", self._choose_headings_file)
        menu.addSeparator()
        forget = menu.addAction("&Forget my choices", lambda: self._apply("forgetting how to read it", Reading()))
        forget.setEnabled(self._reading != Reading())

    def _offer(self, menu: QMenu, field: str, names: Mapping[str, str], current: str) -> None:
        for value, name in {**names, current: names.get(current, current)}.items():
            action = menu.addAction(literal(name), partial(self._change, f"choosing the {field}", **{field: value}))
            action.setCheckable(True)
            action.setChecked(value == current)

    def _choose_headings_file(self) -> None:
        path = dialogs.file_to_open(self, "Choose the file that holds the headings")
        if path:
            self._change("taking the headings from another file", headings_from=str(path))
