"""What every workbook that we write shares: users' text stays text, and a failure leaves nothing behind."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from lxml.etree import SerialisationError
from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill
from openpyxl.writer.excel import ExcelWriter

HEADING_FONT = Font(name="Calibri", size=11, bold=True)
HEADING_FILL = PatternFill("solid", fgColor="E8EDF4")

_LONGEST_TEXT = 32_767
_END_OF_SHEET = b"</worksheet>"
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
"""Excel would read `_x000D_` as a carriage return."""


@contextmanager
def new_workbook(file: IO[bytes]) -> Iterator[Workbook]:
    """An empty one, saved when the block ends. Rows are appended in order, and are not held in memory."""
    book = Workbook(write_only=True)
    book.properties.creator = None
    try:
        yield book
        for sheet in book.worksheets:
            _finish(sheet)
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            ExcelWriter(book, archive).write_data()
    except SerialisationError as error:
        # Sheets pass through temporary files, and lxml reports a full disk there as IO_ENOSPC.
        code = getattr(errno, str(error).removeprefix("IO_"), errno.EIO)
        raise OSError(code, "A temporary file could not be written") from None
    finally:
        for sheet in book.worksheets:
            _discard_temporary_file(sheet)


def put_text(cell: Any, text: str) -> None:
    """Left to itself, openpyxl would store `=1+1` as a formula and `#N/A` as an error."""
    cell.value = storable(text)
    cell.data_type = "s"


def storable(text: str) -> str:
    return _LIKE_AN_ESCAPE.sub("_x005F_", _NOT_XML.sub("", text[:_LONGEST_TEXT]))


def _finish(sheet: Any) -> None:
    """If the disk fills during its last write, lxml says nothing, and the workbook would be saved cut short."""
    sheet.close()
    with Path(sheet._writer.out).open("rb") as written:
        size = written.seek(0, os.SEEK_END)
        written.seek(max(0, size - len(_END_OF_SHEET)))
        if written.read() != _END_OF_SHEET:
            raise OSError(errno.ENOSPC, "A temporary file was cut short")


def _discard_temporary_file(sheet: Any) -> None:
    """It holds pupils' rows, and after Cancel openpyxl would keep it until the app closes."""
    if sheet._writer is None:
        return
    for stream in filter(None, (sheet._rows, sheet._writer)):
        with suppress(Exception):
            stream.close()
    Path(sheet._writer.out).unlink(missing_ok=True)
