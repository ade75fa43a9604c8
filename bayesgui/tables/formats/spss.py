"""SPSS data files. A value that has a label is read as that label, and one declared missing is blank."""

import io
import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import pyreadstat

from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import aside, ticking, waiting_for
from bayesgui.tables.formats.book import Book, refusing_with
from bayesgui.tables.formats.spelling import spelled, speller
from bayesgui.tables.grid import grid_of


def open_spss(name: str, content: bytes) -> Book:
    advice = "If SPSS can open it, export it there as an Excel file with value labels."
    with refusing_with(Problem(f"{name} is a damaged SPSS file.", advice)):
        values, design = waiting_for(aside(lambda: pyreadstat.read_sav(io.BytesIO(content), output_format="dict")))
    columns = []
    for variable in design.column_names:
        labels = design.variable_value_labels.get(variable, {})
        spell_number = _speller(design.original_variable_types[variable] or "")
        columns.append([variable, *(_text(value, labels, spell_number) for value in ticking(values[variable]))])
    grid = replace(grid_of(name, zip(*columns, strict=True)), is_database=True, stores_numbers=True)
    return Book(grid=lambda _sheet: grid)


def _speller(print_format: str) -> Callable[[float], str]:
    """PCT8.1 shows a percent sign, and N5 pads a number with zeros to five digits."""
    if print_format.startswith("PCT"):
        return speller('0"%"')
    width = print_format.removeprefix("N").removesuffix(".0")
    return speller("0" * int(width) if width.isdecimal() else "")


def _text(value: object, labels: Mapping[Any, str], spell_number: Callable[[float], str]) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    return labels.get(value) or spelled(value, spell_number)
