"""Microsoft Access databases. Each table is a sheet."""

import logging
import re
from dataclasses import replace
from itertools import chain, zip_longest
from pathlib import Path

from access_parser import AccessParser

from bayesgui.basics.progress import aside, waiting_for
from bayesgui.tables.formats.book import Book, refusing_damage
from bayesgui.tables.formats.spelling import spelled
from bayesgui.tables.grid import RawSheet, grid_of

_SYSTEM_TABLE = re.compile(r"MSys|USys|~|f_[0-9A-F]{32}_")

# The parser logs remarks that quote the data, and Python prints them when nothing else handles them.
logging.getLogger("access_parser").addHandler(logging.NullHandler())


def open_database(path: Path) -> Book:
    with refusing_damage(path.name):
        database = AccessParser(str(path))

    def grid(table: str) -> RawSheet:
        with refusing_damage(path.name):
            columns = waiting_for(aside(lambda: database.parse_table(table)))
            designed = sorted(database.get_table(table).columns.values(), key=lambda column: column.column_index)
        names = tuple(column.col_name_str for column in designed)
        rows = zip_longest(*(map(_text, columns.get(name) or ()) for name in names), fillvalue="")
        return replace(grid_of(path.name, chain([names], rows)), is_database=True, stores_numbers=True)

    return Book(grid=grid, sheets=tuple(table for table in database.catalog if not _SYSTEM_TABLE.match(table)))


def _text(value: object) -> str:
    if value is None or isinstance(value, bytes) or value == "(Empty Date)":
        return ""
    return spelled(value).removesuffix(" 00:00:00")
