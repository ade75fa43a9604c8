"""Which format a file has. School systems name anything `.xls`, so only the content counts."""

import re
from pathlib import Path

from bayesgui.basics.files import read_bytes
from bayesgui.basics.problem import Problem
from bayesgui.tables.formats.book import Book
from bayesgui.tables.formats.decoding import decode
from bayesgui.tables.source import Reading

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ACCESS_MARKS = (b"Standard Jet DB", b"Standard ACE DB")
_SPSS_MARKS = (b"$FL2", b"$FL3")
_ARFF = re.compile(r"(?:\s|%.*)*+@relation\s", re.IGNORECASE)
_MARKUP = re.compile(r"\s*<(!|\?xml|(html|head|body|meta|table|style|div|h\d|p|link|title|center|br)\b)", re.IGNORECASE)
_JSON = re.compile(r'[\s\[]*\{\s*"[^"\n]*"\s*:')


def open_book(path: Path, reading: Reading) -> Book:
    """Each format's libraries are slow to import, so only the one that is needed is loaded."""
    content = read_bytes(path)
    if not content:
        raise Problem(f"{path.name} is empty.", "Export or save it again.")
    if path.name.startswith("~$"):
        raise Problem(f"{path.name} is the file that Excel uses to lock a workbook.", "Open the workbook itself.")
    if content.startswith(_WORKBOOK_MARKS):
        from bayesgui.tables.formats.workbook import open_workbook

        return open_workbook(path.name, content)
    if content.startswith(_ACCESS_MARKS, 4):
        from bayesgui.tables.formats.access import open_database

        return open_database(path, content)
    if content.startswith(_SPSS_MARKS):
        from bayesgui.tables.formats.spss import open_spss

        return open_spss(path.name, content)
    decoded = decode(path.name, content, reading)
    if _ARFF.match(decoded.text):
        from bayesgui.tables.formats.weka import open_arff

        return open_arff(path.name, decoded)
    if _JSON.match(decoded.text):
        raise Problem(f"{path.name} is a JSON file, not a spreadsheet.", "Export it again as Excel or CSV.")
    if _MARKUP.match(decoded.text):
        from bayesgui.tables.formats.markup import open_markup

        return open_markup(path.name, decoded)
    from bayesgui.tables.formats.delimited import open_delimited

    return open_delimited(path.name, decoded, reading)
