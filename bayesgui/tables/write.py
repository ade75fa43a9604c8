"""A Table becomes a file."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from bayesgui.basics.files import replacing, write_bytes
from bayesgui.tables.table import Table


def inert(text: str) -> str:
    return f"'{text}" if text[:1] in ("=", "@", "+") else text


def csv_text(table: Table) -> str:
    text = io.StringIO()
    rows = [table.names, *zip(*(column.texts for column in table.columns), strict=True)]
    csv.writer(text).writerows(map(inert, row) for row in rows)
    return text.getvalue()


def write_workbook(sheets: Sequence[Table], path: Path) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    for table in sheets:
        sheet = book.create_sheet(table.name[:31])
        for row in csv.reader(io.StringIO(csv_text(table))):
            sheet.append(row)
    with replacing(path) as file:
        book.save(file)


def write_table(table: Table, path: Path, extra_sheets: Sequence[Table] = ()) -> None:
    if path.suffix.lower() == ".xlsx":
        write_workbook([table, *extra_sheets], path)
    else:
        write_bytes(path, csv_text(table).encode("utf-8-sig"))
