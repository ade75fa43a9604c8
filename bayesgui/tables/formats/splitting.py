"""Delimited text becomes columns."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, pairwise

from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each, ticking
from bayesgui.tables.grid import RawColumn, RawSheet, grid_of
from bayesgui.tables.limits import check_unpacked

_BLOCK = 1 << 18
_STARTS_WITH_QUOTE = re.compile(
    r"""(?<![^\t\n])\ *
    (?: (?P<quoted> "(?![\t\n]) (?:[^"]++|"")*+ (?<!\t)"(?![^\t\n]) )
      | "[^\t\n]* )""",
    re.VERBOSE,
)
"""A tab-separated cell. It is quoted only if it also ends with the mark, and neither mark is a cell of its own."""


def split(name: str, text: str, separator: str) -> RawSheet:
    """The text has no NUL, and its lines end in a line feed alone."""
    check_unpacked(name, len(text))
    if separator == "\t" and '"' in text:
        text = _STARTS_WITH_QUOTE.sub(_quoted, text)
    # An empty line at the end comes back as an empty row, unless an open quotation swallows it.
    lines = chain(chain.from_iterable(_blocks(text)), ["\n"])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        grid = grid_of(name, reader)
    except csv.Error:
        raise open_quote(name, f"before line {reader.line_num:,}") from None
    if grid.lengths[-1]:
        raise open_quote(name, f"on row {len(grid):,}")
    cells = [RawColumn(column.codes[:-1], column.texts) for column in grid.columns]
    if '="' in text:
        cells = [RawColumn.coded(one.codes, map(_unwrapped, ticking(one.texts.tolist()))) for one in cells]
    return RawSheet(columns=tuple(cells), lengths=grid.lengths[:-1])


def open_quote(name: str, where: str) -> Problem:
    return Problem(f"{name} has a quotation mark {where} that is never closed.", "Remove it, or close it.")


def _quoted(cell: re.Match[str]) -> str:
    """Spreadsheets copy a ditto mark, or `"Kai" Reid`, as it stands. Quoted here, it stays the text that was typed."""
    if cell["quoted"]:
        return cell[0]
    return '"' + cell[0].replace('"', '""') + '"'


def _blocks(text: str) -> Iterator[io.StringIO]:
    """Whole lines, some thousands at a time: a StringIO takes four bytes for each letter."""
    edges = [0]
    while edges[-1] < len(text):
        line_end = text.find("\n", edges[-1] + _BLOCK)
        edges.append(len(text) if line_end < 0 else line_end + 1)
    return (io.StringIO(text[start:end]) for start, end in each(list(pairwise(edges))))


def _unwrapped(text: str) -> str:
    """Some systems write `="00101"` so that Excel keeps the zeros."""
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text
