"""A Table becomes a workbook or a CSV file, in which users' text is never a formula."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from bayesgui.basics.files import replacing
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import ticking
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.rows import joined_rows
from bayesgui.tables.table import Table

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NEEDS_QUOTES = re.compile(r'[,"\r\n;\t]')
"""Semicolons and tabs too: where Excel splits at those, the rest of the cell could otherwise start a formula."""


def write_table(table: Table, path: Path, extra_sheets: Sequence[Table] = ()) -> None:
    """The suffix chooses the format. Only a workbook has room for the extra sheets."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        write_workbook([table, *extra_sheets], path)
    elif suffix == ".csv":
        with replacing(path) as file:
            file.write("\ufeff".encode())
            file.writelines(block.encode(errors="replace") for block in _csv_blocks(table))
    else:
        raise Problem(f"{path.name} cannot be saved in that format.", "End its name with .xlsx or .csv.")


def write_workbook(sheets: Sequence[Table], path: Path) -> None:
    """Each sheet is named after its table."""
    from bayesgui.tables.xlsx import write_xlsx

    with replacing(path) as file:
        write_xlsx(sheets, file)


def csv_text(table: Table) -> str:
    return "".join(_csv_blocks(table))


def inert(text: str) -> str:
    """For CSV and the clipboard: an apostrophe before anything that a spreadsheet would run. -5 stays a number."""
    if _FORMULA.match(text) and text.strip("-") and math.isnan(number_of(text)):
        return f"'{text}"
    return text


def _csv_blocks(table: Table) -> Iterator[str]:
    yield ",".join(map(_csv_cell, table.names)) + "\r\n"
    for rows in joined_rows(table, lambda column: map(_csv_cell, ticking(column.cell_texts.tolist())), ","):
        yield "\r\n".join(rows) + "\r\n"


def _csv_cell(text: str) -> str:
    text = inert(text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
