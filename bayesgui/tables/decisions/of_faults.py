"""Warnings about cells that only the spreadsheet's owner can correct."""

import re
from collections.abc import Callable, Iterator, Sequence

from bayesgui.basics.arrays import BLANK
from bayesgui.basics.notice import Notice
from bayesgui.basics.wording import number, shortened
from bayesgui.tables.cells.blanks import is_code
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.column import Column
from bayesgui.tables.decisions.causes import ReaderNotice
from bayesgui.tables.decisions.of_columns import SAMPLE, in_brief
from bayesgui.tables.decisions.of_extremes import is_missing_code

_ROUNDED_ID = re.compile(r"\d[.,]\d{1,5}E\+1\d")
_RANGE = re.compile(r"\d\d? ?[-/] ?\d\d?")
_DAY = re.compile(r"\d{4}-\d\d-\d\d|\d\d?-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d\d")
_FULL_MARKS = 100
_ENOUGH_ROWS = 20
_ENOUGH_MARKS = 8


def uncalculated_notices(names: Sequence[str]) -> Iterator[Notice]:
    if names:
        advice = "Open the file in Excel, save it, and open it here again."
        text = f"{in_brief(names)}: the formulas were never calculated. {advice}"
        yield Notice(text, urgent=True, kind=ReaderNotice.UNCALCULATED, columns=tuple(names))


def fault_notices(columns: Sequence[Column]) -> Iterator[Notice]:
    """One for each kind of fault, with an example from the first column that has it."""
    for kind, find_example, sentence in _FAULTS:
        examples = {column.name: find_example(column) for column in columns}
        names = tuple(name for name, example in examples.items() if example)
        if not names:
            continue
        text = sentence.format(columns=in_brief(names), column=names[0], example=shortened(examples[names[0]], 40))
        if kind is ReaderNotice.SLIP and len(names) > 1:
            text = f"{text} Check {in_brief(names[1:])} too."
        yield Notice(text, urgent=True, kind=kind, columns=names)


def _unreadable(column: Column) -> str:
    """A cell such as `about 65` or `31/02/2024` is no code: somebody meant a value."""
    if not column.is_measured:
        return ""
    for text, _ in column.blank_codes[:SAMPLE]:
        has_digits = any(map(str.isdigit, text))
        if has_digits and not is_code(text) and not is_missing_code(text):
            return text
    return ""


def _fraction_among_percentages(column: Column) -> str:
    if column.unit != "%" or not column.distinct or column.levels[-1] <= 10:
        return ""
    for text, code in zip(column.cell_texts, column.cell_codes, strict=True):
        if "%" not in text and code != BLANK and 0 < number_of(text) <= 1:
            return f"'{text}' = {number(column.levels[code], '%')}"
    return ""


def _rounded_id(column: Column) -> str:
    """Saving as CSV, Excel writes a long number as it shows it, and different pupils end up with one ID."""
    if not column.identifies:
        return ""
    return next(filter(_ROUNDED_ID.fullmatch, column.values[:SAMPLE]), "")


def _date_among_ranges(column: Column) -> str:
    """Excel turns `7-9` or `3/10` into a date as it is typed, and leaves `13-15` alone."""
    values = column.values[:SAMPLE]
    if column.kind != "category" or not any(map(_RANGE.fullmatch, values)):
        return ""
    return next(filter(_DAY.fullmatch, values), "")


def _slip(column: Column) -> str:
    """Among marks out of 100: 655 for 65, or 0.91 for 91."""
    levels = column.levels
    if column.kind != "number" or column.unit or len(levels) < _ENOUGH_MARKS or len(column) < _ENOUGH_ROWS:
        return ""
    lower_quartile = levels[len(levels) // 4]
    others_are_marks = lower_quartile >= 0.25 * _FULL_MARKS and 0.4 * _FULL_MARKS < levels[-2] <= _FULL_MARKS
    if others_are_marks and levels[-1] > 2 * _FULL_MARKS:
        return number(levels[-1])
    fractions = levels[(levels > 0) & (levels < 1)]
    marks = levels[levels > 1]
    are_marks = len(marks) > _ENOUGH_MARKS / 2 and marks[0] > 0.2 * _FULL_MARKS and marks[-1] <= _FULL_MARKS
    if are_marks and len(fractions):
        return number(fractions[0])
    return ""


_FAULTS: tuple[tuple[ReaderNotice, Callable[[Column], str], str], ...] = (
    (
        ReaderNotice.UNREADABLE,
        _unreadable,
        "{columns}: cells such as '{example}' could not be read, and count as blank. Correct them in the spreadsheet.",
    ),
    (
        ReaderNotice.MIXED_UNITS,
        _fraction_among_percentages,
        "{columns}: only some cells have a % sign, so {example}. If that is wrong, correct it in the spreadsheet.",
    ),
    (
        ReaderNotice.ROUNDED_IDS,
        _rounded_id,
        "{columns}: IDs such as '{example}' have lost their last digits. "
        "Export the file again, and do not save it in Excel.",
    ),
    (
        ReaderNotice.TURNED_INTO_DATES,
        _date_among_ranges,
        "{columns}: Excel seems to have turned some cells into dates ({example}). "
        "Format them as text in the spreadsheet, and type them again.",
    ),
    (
        ReaderNotice.SLIP,
        _slip,
        "{example} in {column} is far from the other marks. If it is a slip, correct it in the spreadsheet.",
    ),
)
