"""Questions that a column cannot always settle alone: the decimal mark, the order of day and month, and percentages."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.wording import number
from bayesgui.tables.cells import dates, numbers
from bayesgui.tables.column import Column
from bayesgui.tables.decisions.causes import ReaderNotice
from bayesgui.tables.decisions.choices import is_among, toggles
from bayesgui.tables.decisions.of_columns import SAMPLE, in_brief, names_of, retyping
from bayesgui.tables.grid import RawColumn
from bayesgui.tables.kinds import Habits
from bayesgui.tables.source import Reading

_SHORTEST_DATE = len("1/2/24")


def habits_of(columns: Sequence[RawColumn], reading: Reading, *, separator: str, stores_numbers: bool) -> Habits:
    """What the user chose; else what the table as a whole shows; else what is usual for such a file."""
    texts = [text for cells in columns for text in cells.texts[:SAMPLE].tolist()]

    decimal_comma = reading.decimal_comma
    if decimal_comma is None and stores_numbers:
        # One column's commas say nothing about the numbers that a workbook stores in another.
        decimal_comma = False
    if decimal_comma is None:
        decimal_comma = numbers.shows_decimal_comma(texts)
    if decimal_comma is None:
        decimal_comma = separator == ";" and any("," in text for text in texts)

    day_first = reading.day_first
    if day_first is None:
        day_first = dates.shows_day_first(text for text in texts if len(text) >= _SHORTEST_DATE)
    if day_first is None:
        day_first = True
    return Habits(decimal_comma=decimal_comma, day_first=day_first)


def decimal_notices(columns: Sequence[Column], habits: Habits, reading: Reading, separator: str) -> Iterator[Notice]:
    samples = {column.name: column.cell_texts[:SAMPLE].tolist() for column in columns if column.kind == "number"}
    shows_comma = {name: numbers.shows_decimal_comma(texts) for name, texts in samples.items()}
    # 1.234 is in doubt only where something about the file suggests decimal commas.
    doubts_points = habits.decimal_comma or separator == ";"
    examples = {}
    for name, texts in samples.items():
        example = shows_comma[name] is None and numbers.reads_both_ways(texts)
        if example and ("," in example or doubts_points):
            examples[name] = example

    with_commas = tuple(name for name in samples if shows_comma[name])
    if examples:
        is_open = reading.decimal_comma is None and set(shows_comma.values()) == {None}
        yield _either_decimal_mark(examples, habits.decimal_comma, reading, is_open=is_open)
    elif with_commas:
        text = f"{in_brief(with_commas)}: the comma is a decimal mark, so 1,5 is 1.5."
        overrules = tuple(retyping(name, "category", reading) for name in with_commas)
        yield Notice(text, overrules, kind=ReaderNotice.DECIMAL_MARK, columns=with_commas)


def _either_decimal_mark(examples: dict[str, str], decimal_comma: bool, reading: Reading, *, is_open: bool) -> Notice:
    names = tuple(examples)
    example = examples[names[0]]
    taken = number(numbers.number_of(example, decimal_comma))
    other = number(numbers.number_of(example, not decimal_comma))
    overrules = [Overrule(f"It means {other}", replace(reading, decimal_comma=not decimal_comma))]
    if is_open:
        overrules.append(Overrule(f"Yes, {taken}", replace(reading, decimal_comma=decimal_comma)))
    text = f"{in_brief(names)}: '{example}' was read as {taken}."
    return Notice(text, tuple(overrules), urgent=is_open, kind=ReaderNotice.DECIMAL_MARK, columns=names)


def date_notices(columns: Sequence[Column], habits: Habits, reading: Reading) -> Iterator[Notice]:
    cells = {column.name: column.cell_texts.tolist() for column in columns if column.kind == "date"}
    unsettled = [name for name in cells if dates.shows_day_first(cells[name]) is None]
    examples = {name: dates.reads_both_ways(cells[name]) or "" for name in unsettled}
    names = tuple(name for name in unsettled if examples[name])
    if not names:
        return

    example = examples[names[0]]
    taken = _in_words(dates.days_of(example, habits.day_first))
    other = _in_words(dates.days_of(example, not habits.day_first))
    text = f"{in_brief(names)}: '{example}' was read as {taken}."
    overrules = [Overrule(f"It means {other}", replace(reading, day_first=not habits.day_first))]
    is_open = reading.day_first is None and len(unsettled) == len(cells)
    if is_open:
        text = f"{text} Is that right?"
        overrules.append(Overrule(f"Yes, {taken}", replace(reading, day_first=habits.day_first)))
    yield Notice(text, tuple(overrules), urgent=is_open, kind=ReaderNotice.DATE_ORDER, columns=names)


def _in_words(days: float) -> str:
    if np.isnan(days):
        return "no date"
    day = date(1970, 1, 1) + timedelta(days // 1)
    return f"{day.day} {day:%B %Y}"


def as_percentages(cells: RawColumn, habits: Habits) -> RawColumn:
    """0.913 becomes 91.3%."""
    texts = cells.texts.tolist()
    shares = numbers.numbers_of(texts, habits.decimal_comma)
    for place in np.flatnonzero(~np.isnan(shares)).tolist():
        if "%" not in texts[place]:
            texts[place] = f"{shares[place] * 100:.14g}%"
    return RawColumn.coded(cells.codes, texts)


def percentage_notices(unformatted: Sequence[Column], reading: Reading) -> Iterator[Notice]:
    chosen = names_of(column for column in unformatted if is_among(column.name, reading.percentages))
    if chosen:
        text = f"{in_brief(chosen)}: 0.9 is read as 90%, as you chose."
        overrules = toggles(reading, "percentages", chosen, "These are not percentages", "{name} is not a percentage")
        yield Notice(text, overrules, kind=ReaderNotice.PERCENTAGES, columns=chosen)

    shares = names_of(filter(_lies_within_one, unformatted))
    if shares:
        text = f"{in_brief(shares)}: every number lies between 0 and 1, and was read as it stands."
        overrules = toggles(reading, "percentages", shares, "These are percentages", "{name} is a percentage")
        if len(shares) > 1:
            every = Overrule("All are percentages", replace(reading, percentages=(*reading.percentages, *shares)))
            overrules = (every, *overrules)
        yield Notice(text, overrules, kind=ReaderNotice.MAY_BE_PERCENTAGES, columns=shares)


def _lies_within_one(column: Column) -> bool:
    """A column of only 0 and 1 is a flag."""
    if column.kind != "number" or column.unit or column.distinct <= 2:
        return False
    return bool(column.levels[0] >= 0 and column.levels[-1] <= 1)
