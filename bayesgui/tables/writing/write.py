"""A Table becomes a workbook or a CSV file, in which users' text is never a formula."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from bayesgui.basics.files import replacing
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import batches
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.column import Column
from bayesgui.tables.rows import joined_rows
from bayesgui.tables.table import Table
from bayesgui.tables.writing.sheet_to_write import FreeSheet, SheetToWrite

_STARTS_FORMULA = r"=+\-@＝＋－＠"
_FORMULA = re.compile(rf"\s*[{_STARTS_FORMULA}]|[\t\r]")
_QUOTED = ',"\r\n;\t'
"""Semicolons and tabs too: where Excel splits at those, the rest of the cell could otherwise start a formula."""
_NEEDS_QUOTES = re.compile(f"[{_QUOTED}]")
_NEEDS_CARE = re.compile(f"[{_STARTS_FORMULA}{_QUOTED}]")


def write_table(table: Table, path: Path, extra_sheets: Sequence[Table | SheetToWrite] = ()) -> None:
    """The suffix chooses the format. Only a workbook has room for the extra sheets."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        write_workbook([table, *extra_sheets], path)
    elif suffix == ".csv":
        with replacing(path) as file:
            file.write("\ufeff".encode())
            file.writelines(block.encode(errors="replace") for block in csv_blocks(table))
    else:
        raise Problem(f"{path.name} cannot be saved in that format.", "End its name with .xlsx or .csv.")


def write_workbook(sheets: Sequence[Table | SheetToWrite | FreeSheet], path: Path) -> None:
    """Each sheet is named after its table."""
    from bayesgui.tables.writing.xlsx import write_xlsx

    with replacing(path) as file:
        write_xlsx([SheetToWrite(sheet) if isinstance(sheet, Table) else sheet for sheet in sheets], file)


def inert(text: str) -> str:
    """For CSV and the clipboard: an apostrophe before anything that a spreadsheet would run. -5 stays a number."""
    if _FORMULA.match(text) and text.strip("-") and math.isnan(number_of(text)):
        return f"'{text}"
    return text


def csv_blocks(table: Table) -> Iterator[str]:
    yield ",".join(map(_csv_cell, table.names)) + "\r\n"
    for rows in joined_rows(table, _csv_cells, ","):
        yield "\r\n".join(rows) + "\r\n"


def _csv_cells(column: Column) -> Iterator[str]:
    """Most columns have nothing to quote, which one search of many cells shows."""
    for texts in batches(column.cell_texts.tolist()):
        yield from map(_csv_cell, texts) if _NEEDS_CARE.search("".join(texts)) else texts


def _csv_cell(text: str) -> str:
    text = inert(text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
