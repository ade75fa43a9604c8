"""Excel and OpenDocument workbooks: values from calamine, and from `looks` how they are shown."""

import io
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, islice, repeat
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import ticking
from bayesgui.tables.formats.book import Book, refusing_damage
from bayesgui.tables.formats.looks import SAMPLE_ROWS, Looks, ods_looks, xls_looks, xlsx_looks
from bayesgui.tables.formats.spelling import spelled, speller
from bayesgui.tables.grid import Grid, Merge, grid_of
from bayesgui.tables.limits import check_size, check_unpacked

_XLS_PASSWORD = re.compile(rb"\x09\x08\x10\x00\x00\x06\x05\x00.{12}(\x86\0\0\0)?\x2f\x00", re.DOTALL)
"""The record that starts an xls workbook, followed by the one that says it is encrypted."""


def open_workbook(name: str, content: bytes) -> Book:
    with refusing_damage(name):
        looks = _looks_reader(name, content)
        try:
            workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        except PasswordError:
            raise _password(name) from None
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]

    def grid(sheet: str) -> Grid:
        with refusing_damage(name):
            return _grid(name, workbook, sheet, looks(sheet))

    return Book(
        grid=grid,
        sheets=tuple(sheet.name for sheet in sheets),
        hidden=frozenset(sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible),
    )


def _password(name: str) -> Problem:
    return Problem(f"{name} is protected by a password.", "Open it in Excel and save a copy without one.")


def _looks_reader(name: str, content: bytes) -> Callable[[str], Looks]:
    """Also refuses a protected workbook, which calamine would only call an unknown format."""
    if not content.startswith(b"PK"):
        if "EncryptedPackage".encode("utf-16-le") in content or _XLS_PASSWORD.search(content):
            raise _password(name)
        return partial(xls_looks, content)
    archive = ZipFile(io.BytesIO(content))
    check_unpacked(name, sum(part.file_size for part in archive.infolist()))
    parts = archive.namelist()
    if "META-INF/manifest.xml" in parts:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise _password(name)
        return partial(ods_looks, archive)
    return partial(xlsx_looks, name, archive) if "xl/workbook.xml" in parts else lambda _sheet: Looks()


def _grid(name: str, workbook: CalamineWorkbook, sheet_name: str, looks: Looks) -> Grid:
    sheet = workbook.get_sheet_by_name(sheet_name, load_merged_cells=looks.merges is None)
    if sheet.start is None:
        return grid_of(name, [])
    check_size(name, sheet.height, sheet.width)
    # Calamine gives the empty rows above the first cell, but not the empty columns to its left.
    margin = sheet.start[1]
    rows = sheet.iter_rows()
    sample = list(islice(rows, SAMPLE_ROWS))
    formats = [_formats(sample, column, margin, looks) for column in range(sheet.width)]
    merges = looks.merges or []
    if looks.merges is None:
        merges = [Merge(*first, *last) for first, last in sheet.merged_cell_ranges]
    grid = grid_of(name, chain(sample, rows), lambda column, values: _texts(values, formats[column]))
    return replace(
        grid.with_merges(
            replace(merge, left=max(0, merge.left - margin), right=merge.right - margin)
            for merge in merges
            if merge.right >= margin
        ),
        uncalculated=frozenset(column - margin for column in looks.uncalculated),
        formatted=frozenset(column for column, known in enumerate(formats) if known),
        stores_numbers=True,
    )


def _formats(sample: list[list[Any]], column: int, margin: int, looks: Looks) -> dict[float, str]:
    """The number format of each number in the first rows of a column."""
    shown = looks.formats.get(column + margin, {})
    cells = ((sample[row][column], number_format) for row, number_format in shown.items() if row < len(sample))
    return {value: number_format for value, number_format in cells if type(value) in (float, int)}


def _texts(values: list[Any], formats: dict[float, str]) -> list[str]:
    """A column's commonest format serves all of it, but a plain 85 among percentages does not become 8500%."""
    usual = speller(max(Counter(formats.values()).items(), key=lambda item: item[1], default=("",))[0])
    own = {value: speller(number_format) for value, number_format in formats.items() if abs(value) > 1}
    return list(map(spelled, ticking(values), map(own.get, values, repeat(usual))))
