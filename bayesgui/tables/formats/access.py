"""Microsoft Access databases. Each table is a sheet."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import aside, waiting_for
from bayesgui.basics.wording import listed
from bayesgui.tables.formats.access_parsing import AccessDatabase
from bayesgui.tables.formats.book import Book, FormatNoticeKind, refusing_with
from bayesgui.tables.grid import RawSheet, grid_of

_SYSTEM_TABLE = re.compile(r"MSys|USys|~|f_[0-9A-F]{32}_")
_VERSION = slice(20, 24)
_ACCESS_97 = bytes(4)
_HOW_TO_EXPORT = "In Access, right-click the table, choose Export and then Excel, and open that file."


def open_database(path: Path, content: bytes) -> Book:
    name = path.name
    if content[_VERSION] == _ACCESS_97:
        raise Problem(f"{name} is an Access 97 database, which cannot be read reliably.", _HOW_TO_EXPORT)
    with refusing_with(Problem(f"{name} is damaged, or is protected by a password.", _HOW_TO_EXPORT)):
        database = waiting_for(aside(lambda: AccessDatabase(str(path))))
        tables = tuple(table for table in database.catalog if not _SYSTEM_TABLE.match(table))
        notices = tuple(_left_out_fields(database, tables))

    def grid(table: str) -> RawSheet:
        with refusing_with(Problem(f"The table {table} of {name} cannot be read reliably.", _HOW_TO_EXPORT)):
            reader = database.reader(table)
            rows = waiting_for(aside(reader.rows))
        return replace(grid_of(name, [reader.names, *rows]), is_database=True, stores_numbers=True)

    return Book(grid=grid, sheets=tables, notices=notices)


def _left_out_fields(database: AccessDatabase, tables: tuple[str, ...]) -> Iterator[Notice]:
    for table in tables:
        fields = database.reader(table).unreadable
        if fields:
            sentence = (
                f"The table {table} is read without {listed(fields, most=4)}: attachments, OLE objects, "
                "lists of values, calculated fields and extended dates can only be read from an export."
            )
            yield Notice(f"{sentence} {_HOW_TO_EXPORT}", kind=FormatNoticeKind.UNREADABLE_FIELDS, columns=fields)
