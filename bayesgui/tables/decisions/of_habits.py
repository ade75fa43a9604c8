"""Questions that a column cannot always settle alone: the decimal mark, the order of day and month, and percentages."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.wording import listed, number
from bayesgui.tables.cells import dates, numbers
from bayesgui.tables.column import Column
from bayesgui.tables.decisions.of_columns import is_among, toggled, with_kind
from bayesgui.tables.grid import RawColumn
from bayesgui.tables.kinds import Habits
from bayesgui.tables.source import Reading

_SAMPLE = 200


def shown_habits(columns: Sequence[RawColumn]) -> tuple[bool | None, bool | None]:
    """Whether the table as a whole shows decimal commas, and days first."""
    texts = [text for cells in columns for text in cells.texts[:_SAMPLE].tolist()]
    return numbers.shows_decimal_comma(texts), dates.shows_day_first(text for text in texts if len(text) > 5)


def decimal_notices(columns: Sequence[Column], habits: Habits, reading: Reading, *, usual: bool) -> Iterator[Notice]:
    """`usual` says that nothing about the file suggests decimal commas."""
    samples = {column.name: column.cell_texts[:_SAMPLE].tolist() for column in columns if column.kind == "number"}
    shown = {name: numbers.shows_decimal_comma(texts) for name, texts in samples.items()}
    both = {name: numbers.reads_both_ways(texts) for name, texts in samples.items() if shown[name] is None}
    doubtful = {name: text for name, text in both.items() if text and ("," in text or not usual)}
    if doubtful:
        text, comma = next(iter(doubtful.values())), habits.decimal_comma
        taken, other = (number(numbers.number_of(text, way)) for way in (comma, not comma))
        overrules = [Overrule(f"It means {other}", replace(reading, decimal_comma=not comma))]
        unsettled = reading.decimal_comma is None and all(way is None for way in shown.values())
        overrules += [Overrule(f"Yes, {taken}", replace(reading, decimal_comma=comma))] * unsettled
        yield Notice(f"{listed(doubtful, most=4)}: '{text}' was read as {taken}.", tuple(overrules), unsettled)
    elif commas := [name for name, way in shown.items() if way]:
        overrules = [Overrule(f"Read {name} as categories", with_kind(reading, name, "category")) for name in commas]
        yield Notice(f"{listed(commas, most=4)}: the comma is a decimal mark, so 1,5 is 1.5.", tuple(overrules))


def date_notices(columns: Sequence[Column], habits: Habits, reading: Reading) -> Iterator[Notice]:
    texts = {column.name: column.cell_texts.tolist() for column in columns if column.kind == "date"}
    shown = {name: dates.shows_day_first(cells) for name, cells in texts.items()}
    doubtful = {name: text for name in texts if shown[name] is None and (text := dates.reads_both_ways(texts[name]))}
    if doubtful:
        text, first = next(iter(doubtful.values())), habits.day_first
        taken, other = (_in_words(dates.days_of(text, way)) for way in (first, not first))
        overrules = [Overrule(f"It means {other}", replace(reading, day_first=not first))]
        unsettled = reading.day_first is None and all(way is None for way in shown.values())
        overrules += [Overrule(f"Yes, {taken}", replace(reading, day_first=first))] * unsettled
        question = " Is that right?" * unsettled
        yield Notice(
            f"{listed(doubtful, most=4)}: '{text}' was read as {taken}.{question}", tuple(overrules), unsettled
        )


def _in_words(days: float) -> str:
    if np.isnan(days):
        return "no date"
    day = date(1970, 1, 1) + timedelta(days // 1)
    return f"{day.day} {day:%B %Y}"


def as_percentages(cells: RawColumn, habits: Habits) -> RawColumn:
    """0.913 becomes 91.3%."""
    values = numbers.numbers_of(cells.texts.tolist(), habits.decimal_comma)
    texts = [
        text if np.isnan(value) or "%" in text else f"{value * 100:.14g}%"
        for text, value in zip(cells.texts, values.tolist(), strict=True)
    ]
    return RawColumn.coded(cells.codes, texts)


def percentage_notices(unformatted: Sequence[Column], reading: Reading) -> Iterator[Notice]:
    def overrules(names: Sequence[str], label: str, one: str) -> tuple[Overrule, ...]:
        return tuple(
            Overrule(
                label.format(name) if len(names) > 1 else one,
                replace(reading, percentages=toggled(reading.percentages, name)),
            )
            for name in names
        )

    if chosen := [column.name for column in unformatted if is_among(column.name, reading.percentages)]:
        text = f"{listed(chosen, most=4)}: 0.9 is read as 90%, as you chose."
        yield Notice(text, overrules(chosen, "{} is not a percentage", "These are not percentages"))
    if shares := [column.name for column in unformatted if _lies_within_one(column)]:
        offers = overrules(shares, "{} is a percentage", "These are percentages")
        every = Overrule("All are percentages", replace(reading, percentages=(*reading.percentages, *shares)))
        text = f"{listed(shares, most=4)}: every number lies between 0 and 1, and was read as it stands."
        yield Notice(text, (every, *offers) if len(shares) > 1 else offers)


def _lies_within_one(column: Column) -> bool:
    levels = column.levels
    return column.kind == "number" and not column.unit and len(levels) > 2 and levels[0] >= 0 and levels[-1] <= 1
