"""Text whose cells are set apart by a separator, or lined up with spaces."""

import io
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePath

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import ticking
from bayesgui.tables.formats.book import Book, FormatNoticeKind
from bayesgui.tables.formats.decoding import Decoded
from bayesgui.tables.formats.orange import without_orange_rows
from bayesgui.tables.formats.splitting import open_quote, split
from bayesgui.tables.formats.text_choices import SEPARATORS
from bayesgui.tables.grid import RawSheet, grid_of
from bayesgui.tables.source import Reading

_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_SAMPLE_LETTERS = 1 << 16
_SAMPLE_LINES = 60


def open_delimited(name: str, decoded: Decoded, reading: Reading) -> Book:
    text = decoded.text
    separator = reading.separator
    declared = _DECLARED.match(text)
    if declared:
        text = text[declared.end() :]
        separator = separator or declared[1]
    separator = separator or _separator(name, text)
    if len(separator) != 1 or separator in '"\r\n\0' or not separator.isascii():
        raise Problem(f"{separator!r} cannot separate cells.", "Choose a single plain character, such as a comma.")
    text, about_orange = without_orange_rows(name, text, separator)
    return Book(
        grid=lambda _sheet: _grid(name, text, separator),
        encoding=decoded.encoding,
        separator=separator,
        notices=(*decoded.notices, *_notices(separator, reading), *about_orange),
    )


def _separator(name: str, text: str) -> str:
    """The clipboard is kept as a .tsv file too."""
    suffix = PurePath(name).suffix.lower()
    if suffix == ".tsv":
        return "\t"
    # Importing it takes longer than reading most files.
    import clevercsv

    lines = io.StringIO(text[:_SAMPLE_LETTERS]).readlines()
    sample = "".join(lines[:_SAMPLE_LINES])
    offered = list(SEPARATORS)
    is_lined_up = "  " in sample
    if suffix == ".csv" and not is_lined_up:
        # A file of one column would be split at the spaces in its names.
        offered.remove(" ")
    dialect = clevercsv.Detector().detect(sample, delimiters=offered)
    if dialect is None or not dialect.delimiter:
        return ","
    return dialect.delimiter


def _notices(separator: str, reading: Reading) -> tuple[Notice, ...]:
    if separator in ",\t":
        return ()
    others = tuple(
        Overrule(f"Split at {words}", replace(reading, separator=other))
        for other, words in SEPARATORS.items()
        if other != separator
    )
    sentence = f"Cells are separated by {SEPARATORS.get(separator, repr(separator))}."
    return (Notice(sentence, others, kind=FormatNoticeKind.SEPARATOR),)


def _grid(name: str, text: str, separator: str) -> RawSheet:
    if separator == " ":
        return grid_of(name, _lined_up(text))
    grid = split(name, text, separator)
    if '"' in text:
        _check_no_row_is_swallowed(name, grid, separator)
    return grid


def _check_no_row_is_swallowed(name: str, grid: RawSheet, separator: str) -> None:
    """A stray quotation mark turns the rows between it and the next one into a single cell."""
    gaps = int(np.median(grid.lengths)) - 1
    for cells in grid.columns:
        for code in [code for code, text in enumerate(cells.texts.tolist()) if "\n" in text]:
            lines = cells.texts[code].split("\n")[1:]
            rows = sum(line.count(separator) >= gaps for line in lines)
            if gaps and rows > len(lines) / 2 and rows * gaps >= 4:
                raise open_quote(name, f"on row {np.argmax(cells.codes == code) + 1:,}")


def _lined_up(text: str) -> Iterator[list[str]]:
    """Where columns are lined up, a cell can be empty or hold a space; any other line is split at its spaces."""
    lines = [line.rstrip() for line in ticking(text.split("\n"))]
    cuts = _gutters([line for line in lines[:2000] if "  " in line])
    for line in lines:
        if cuts and '"' not in line and all(line[cut : cut + 1] in " " for cut in cuts):
            yield [line[start:end] for start, end in pairwise([0, *cuts, None])]
        elif len(cuts) > 1 and "  " not in line and line.count(" ") != len(cuts):
            yield [line]
        else:
            yield [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', line)]


def _gutters(lines: list[str]) -> list[int]:
    """Where each run of positions starts that is blank in every line."""
    if len(lines) < 2:
        return []
    used = np.array(lines).view(np.uint32).reshape(len(lines), -1).max(axis=0) > ord(" ")
    return [int(place) + 1 for place in np.flatnonzero(used[:-1] & ~used[1:])]
