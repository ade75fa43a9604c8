"""Weka's ARFF files."""

import re
from dataclasses import replace

import arff

from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import aside, waiting_for
from bayesgui.tables.formats.book import Book, refusing_damage
from bayesgui.tables.formats.decoding import Decoded
from bayesgui.tables.formats.spelling import spelled
from bayesgui.tables.grid import grid_of

_DATE_OR_INTEGER = re.compile(
    r"""^(\s*@attribute\s+(?:'[^'\n]*'|"[^"\n]*"|[^\s'"]+)\s+)(?:date|integer)\b.*""", re.IGNORECASE | re.MULTILINE
)
"""The library refuses dates, and cuts the decimals that Weka allows in an integer. As strings they stay as typed."""


def open_arff(name: str, decoded: Decoded) -> Book:
    text = _DATE_OR_INTEGER.sub(r"\1string", decoded.text)
    with refusing_damage(name):
        try:
            relation = waiting_for(aside(lambda: arff.loads(text)))
        except arff.ArffException as error:
            raise Problem(
                f"Line {error.line:,} of {name} is not valid ARFF, or does not fit its attributes.",
                "Correct that line, or save the data from Weka as CSV.",
            ) from None
    names = [attribute for attribute, _type in relation["attributes"]]
    rows = ([_text(value) for value in row] for row in relation["data"])
    grid = replace(grid_of(name, [names, *rows]), is_database=True, stores_numbers=True)
    return Book(grid=lambda _sheet: grid, encoding=decoded.encoding, notices=decoded.notices)


def _text(value: object) -> str:
    return "" if value is None else spelled(value)
