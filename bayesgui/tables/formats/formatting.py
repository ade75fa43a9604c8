"""What calamine does not tell about a sheet: number formats, merges, hidden rows, errors and uncalculated formulas."""

import io
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from bayesgui.basics.progress import aside, tick, waiting_for
from bayesgui.tables.formats.spelling import changes_meaning
from bayesgui.tables.grid import Merge


@dataclass(frozen=True)
class SheetFormatting:
    """Rows and columns are counted from 0."""

    formats: dict[int, dict[str, list[int]]] = field(default_factory=lambda: defaultdict(lambda: defaultdict(list)))
    """For each column, the number formats that change a meaning, and the rows that have them."""
    errors: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    """By column and row, such as `#N/A`. Calamine gives them as empty cells, which could pass for missed work."""
    uncalculated: set[int] = field(default_factory=set)
    hidden_rows: set[int] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)
    """Those that calamine is not asked for."""

    def add_format(self, column: int, number_format: str, rows: Iterable[int]) -> None:
        if changes_meaning(number_format):
            self.formats[column][number_format].extend(rows)


def xls_formatting(content: bytes, sheet_name: str) -> SheetFormatting:
    import xlrd

    formatting = SheetFormatting()
    with xlrd.open_workbook(
        file_contents=content,
        formatting_info=True,
        on_demand=True,
        ignore_workbook_corruption=True,
        logfile=io.StringIO(),
    ) as book:
        formats = [getattr(book.format_map.get(style.format_key), "format_str", "") or "" for style in book.xf_list]
        sheet = waiting_for(aside(lambda: book.sheet_by_name(sheet_name)))
        formatting.hidden_rows.update(row for row, shown in sheet.rowinfo_map.items() if shown.hidden)
        for row in range(sheet.nrows):
            tick()
            for column, kind in enumerate(sheet.row_types(row)):
                if kind == xlrd.XL_CELL_ERROR:
                    formatting.errors[column][row] = xlrd.error_text_from_code.get(sheet.cell_value(row, column), "")
                elif kind == xlrd.XL_CELL_NUMBER:
                    formatting.add_format(column, formats[sheet.cell_xf_index(row, column)], [row])
    return formatting
