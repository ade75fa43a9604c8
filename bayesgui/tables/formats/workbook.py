"""Excel and OpenDocument workbooks: values from calamine, and from `formatting` how they are shown."""

import io
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any
from zipfile import ZipFile

import numpy as np
from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from bayesgui.basics.arrays import Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import aside, ticking, waiting_for
from bayesgui.tables.formats.book import Book, refusing_damage
from bayesgui.tables.formats.formatting import SheetFormatting, xls_formatting
from bayesgui.tables.formats.ods_formatting import check_ods_extent, ods_formatting
from bayesgui.tables.formats.spelling import spelled, speller
from bayesgui.tables.formats.xlsx_formatting import check_xlsx_extent, xlsx_formatting
from bayesgui.tables.grid import Merge, RawColumn, RawSheet, coded_columns, grid_of
from bayesgui.tables.limits import check_size, check_unpacked

_XLS_PASSWORD = re.compile(rb"\x09\x08\x10\x00\x00\x06\x05\x00.{12}(\x86\0\0\0)?\x2f\x00", re.DOTALL)
"""The record that starts an xls workbook, followed by the one that says it is encrypted."""


def open_workbook(name: str, content: bytes) -> Book:
    with refusing_damage(name):
        kind, read_formatting = _kind(name, content)
        try:
            workbook = waiting_for(aside(lambda: CalamineWorkbook.from_filelike(io.BytesIO(content))))
        except PasswordError:
            raise _password(name) from None
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]

    def grid(sheet_name: str) -> RawSheet:
        # Calamine has no merges for ods, and would read an xlsx sheet twice to find them.
        binary = kind in ("xls", "xlsb")
        with refusing_damage(name):
            if kind == "xlsx":
                check_xlsx_extent(name, ZipFile(io.BytesIO(content)), sheet_name)
            values = aside(lambda: workbook.get_sheet_by_name(sheet_name, load_merged_cells=binary))
            formatting = read_formatting(sheet_name)
            sheet = waiting_for(values)
            if binary:
                formatting.merges.extend(Merge(*first, *last) for first, last in sheet.merged_cell_ranges)
            found = _grid(name, sheet, formatting)
        return replace(found, formatted=frozenset()) if kind == "xlsb" else found

    return Book(
        grid=grid,
        sheets=tuple(sheet.name for sheet in sheets),
        hidden=frozenset(sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible),
    )


def _password(name: str) -> Problem:
    return Problem(f"{name} is protected by a password.", "Open it in Excel and save a copy without one.")


def _kind(name: str, content: bytes) -> tuple[str, Callable[[str], SheetFormatting]]:
    """The format and the reader of its formatting. Calamine would only call a protected workbook an unknown format."""
    if not content.startswith(b"PK"):
        if "EncryptedPackage".encode("utf-16-le") in content or _XLS_PASSWORD.search(content):
            raise _password(name)
        return "xls", partial(xls_formatting, content)
    archive = ZipFile(io.BytesIO(content))
    check_unpacked(name, sum(part.file_size for part in archive.infolist()))
    parts = archive.namelist()
    if "META-INF/manifest.xml" in parts:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise _password(name)
        check_ods_extent(name, archive)
        return "ods", partial(ods_formatting, archive)
    if "xl/workbook.xml" in parts:
        return "xlsx", partial(xlsx_formatting, archive)
    inside = [part for part in parts if part.lower().endswith((".csv", ".xlsx", ".xls", ".ods"))]
    if inside:
        raise Problem(f"{name} is a compressed folder or a document.", f"Take {inside[0]} out of it, and open that.")
    return "xlsb", lambda _sheet: SheetFormatting()


def _grid(name: str, sheet: CalamineSheet, formatting: SheetFormatting) -> RawSheet:
    if sheet.start is None:
        return grid_of(name, [])
    check_size(name, sheet.height, sheet.width)
    # Calamine gives the empty rows above the first cell, but not the empty columns to its left.
    margin = sheet.start[1]
    columns, lengths = coded_columns(name, sheet.iter_rows())
    grid = RawSheet(
        columns=tuple(_cells(*column, formatting, place) for place, column in enumerate(columns, margin)),
        lengths=lengths,
        uncalculated=frozenset(column - margin for column in formatting.uncalculated),
        hidden_rows=frozenset(row for row in formatting.hidden_rows if row < len(lengths)),
        formatted=frozenset(place for place, (_, values) in enumerate(columns) if any(map(_is_number, values))),
        stores_numbers=True,
    )
    return grid.with_merges(
        replace(merge, left=max(0, merge.left - margin), right=merge.right - margin)
        for merge in formatting.merges
        if merge.right >= margin
    )


def _is_number(value: object) -> bool:
    return type(value) in (float, int)


def _with_errors(codes: Ints, values: list[Any], errors: dict[int, str]) -> tuple[Ints, list[Any]]:
    texts = sorted(set(errors.values()))
    for row, text in errors.items():
        if row < len(codes):
            codes[row] = len(values) + texts.index(text)
    return codes, [*values, *texts]


def _cells(codes: Ints, values: list[Any], formatting: SheetFormatting, place: int) -> RawColumn:
    """Each cell as its own number format shows it."""
    codes, values = _with_errors(codes, values, formatting.errors[place])
    spellers = [speller("")]
    speller_of_row = np.zeros(len(codes), np.int64)
    for number_format, listed in formatting.formats[place].items():
        rows = np.array(listed)
        speller_of_row[rows[rows < len(codes)]] = len(spellers)
        spellers.append(speller(number_format))
    # Each distinct pair of a value and a format is spelled once.
    pair_of_row = codes * np.int64(len(spellers)) + speller_of_row
    distinct_pairs, codes = np.unique(pair_of_row, return_inverse=True)
    pairs = (divmod(pair, len(spellers)) for pair in ticking(distinct_pairs.tolist()))
    return RawColumn.coded(codes, [spelled(values[value], spellers[shown]) for value, shown in pairs])
