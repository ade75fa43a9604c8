"""The sheet that holds the model's tables, one below another."""

from collections.abc import Sequence

from bayesgui.present.live.formulas import MODEL_SHEET, Area
from bayesgui.tables.writing.sheet_to_write import CellStyle, FreeCell, FreeSheet

Entry = FreeCell | str | float
SCORE = "0.000"
SHARE = "0.0%"


class ModelSheet:
    def __init__(self) -> None:
        self._rows: list[list[FreeCell]] = []
        self._lists: dict[str, Area] = {}

    def add_title(self, title: str, *notes: str) -> None:
        self._rows.append([FreeCell(title, style=CellStyle.TITLE)])
        self._rows += [[FreeCell(note, style=CellStyle.NOTE)] for note in notes]
        self._rows.append([])

    def add_table(
        self, headings: Sequence[str], lines: Sequence[Sequence[Entry]], number_format: str = "General"
    ) -> Area:
        """Returns where its lines are. The headings lie just above them."""
        self._rows.append([FreeCell(heading, style=CellStyle.HEADING) for heading in headings])
        top = len(self._rows) + 1
        self._rows += [[_cell(entry, number_format) for entry in line] for line in lines]
        area = Area(top, 1, len(self._rows), len(headings))
        self._rows.append([])
        return area

    def shared_list(self, heading: str, texts: Sequence[str]) -> Area:
        """Written once, however many columns read it."""
        if heading not in self._lists:
            self._lists[heading] = self.add_table([heading], [[text] for text in texts])
        return self._lists[heading]

    def finished(self) -> FreeSheet:
        return FreeSheet(MODEL_SHEET, self._rows)


def headings_of(table: Area) -> Area:
    return Area(table.top - 1, table.left, table.top - 1, table.right)


def _cell(entry: Entry, number_format: str) -> FreeCell:
    if isinstance(entry, FreeCell):
        return entry
    if isinstance(entry, str):
        return FreeCell(entry)
    return FreeCell(float(entry), number_format)
