"""Notices about how cells were read. Each rule speaks once, however many columns it concerns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.arrays import BLANK
from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.wording import counted, listed, number, shortened, spelling_key
from bayesgui.tables.cells import labels
from bayesgui.tables.cells.blanks import is_code
from bayesgui.tables.cells.numbers import number_of, numbers_of
from bayesgui.tables.column import AS_TEXT, Column
from bayesgui.tables.source import Kind, Reading

KIND_WORDS: dict[Kind, str] = {"number": "numbers", "category": "categories", "date": "dates", "text": "labels"}
_ROUNDED = re.compile(r"\d[.,]\d{1,5}E\+1\d")
_PAIR = re.compile(r"\d\d? ?[-/] ?\d\d?")
_DAY = re.compile(r"\d{4}-\d\d-\d\d|\d\d?-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d\d")
_SINGLY = 3
"""Up to so many columns get a sentence each."""


def with_kind(reading: Reading, name: str, kind: Kind) -> Reading:
    others = (pair for pair in reading.kinds if spelling_key(pair[0]) != spelling_key(name))
    return replace(reading, kinds=(*others, (name, kind)))


def toggled(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    others = tuple(other for other in names if spelling_key(other) != spelling_key(name))
    return others if others != names else (*names, name)


def is_among(name: str, names: Sequence[str]) -> bool:
    return spelling_key(name) in map(spelling_key, names)


def column_notices(columns: Sequence[Column], reading: Reading) -> Iterator[Notice]:
    guessed = [column for column in columns if not is_among(column.name, [name for name, _ in reading.kinds])]
    yield from _codes(columns, reading)
    yield from _unreadable(columns)
    yield from _mixed_units(columns)
    yield from _rounded_ids(columns)
    yield from _made_dates(columns)
    yield from _measures(columns, reading)
    yield from _numbers_among_words(guessed, reading)
    yield from _labels(guessed, reading)
    yield from _spellings(columns, reading)


def _names(columns: Sequence[Column]) -> str:
    return listed((column.name for column in columns), most=4)


def _quoted(texts: Sequence[str]) -> str:
    return listed((f"'{shortened(text)}'" for text in texts), "or", most=5)


def _retype(columns: Sequence[Column], kind: Kind, reading: Reading) -> tuple[Overrule, ...]:
    return tuple(
        Overrule(
            f"Read {column.name} as {KIND_WORDS[kind]}" if len(columns) > 1 else f"Read as {KIND_WORDS[kind]}",
            with_kind(reading, column.name, kind),
        )
        for column in columns
    )


def _groups(columns: list[Column]) -> list[list[Column]]:
    return [[column] for column in columns] if len(columns) <= _SINGLY else [columns]


def _codes(columns: Sequence[Column], reading: Reading) -> Iterator[Notice]:
    for group in _groups([column for column in columns if column.is_measured and column.blank_codes]):
        said = Counter[str]()
        for column in group:
            said.update(dict(column.blank_codes))
        one = said.total() == 1
        texts = _quoted([text for text, _ in said.most_common()])
        cells = f"{counted(said.total(), 'cell')} {'says' if one else 'say'} {texts} and {'counts' if one else 'count'}"
        where = group[0].name if len(group) == 1 else f"In {len(group)} columns ({_names(group)})"
        yield Notice(f"{where}: {cells} as blank.", _retype(group, "category", reading))


def _unreadable(columns: Sequence[Column]) -> Iterator[Notice]:
    """A cell such as `about 65` or `31/02/2024` is no code: somebody meant a value."""
    lost = {
        column: text
        for column in columns
        if column.is_measured
        for text, _ in column.blank_codes[:50]
        if not is_code(text) and any(map(str.isdigit, text))
    }
    if lost:
        column, text = next(iter(lost.items()))
        what = f"'{shortened(text, 40)}' in {column.name} could not be read as a {column.kind}"
        more = f", nor could cells in {_names(list(lost)[1:])}" if len(lost) > 1 else ""
        yield Notice(f"{what}{more}. Correct such cells in the spreadsheet.", urgent=True)


def _mixed_units(columns: Sequence[Column]) -> Iterator[Notice]:
    fractions = {
        column: (text, column.levels[code])
        for column in columns
        if column.unit == "%"
        for text, code in zip(column.cell_texts, column.cell_codes, strict=True)
        if "%" not in text and code != BLANK and 0 < number_of(text) <= 1 and column.levels[-1] > 10
    }
    if fractions:
        text, value = next(iter(fractions.values()))
        taken = f"'{text}' was read as {number(value, '%')}. If that is wrong, correct it in the spreadsheet."
        yield Notice(f"{_names(list(fractions))}: only some cells have a % sign. {taken}", urgent=True)


def _rounded_ids(columns: Sequence[Column]) -> Iterator[Notice]:
    """Saving as CSV, Excel writes a long number as it shows it, and different pupils end up with one ID."""
    ids = (column for column in columns if column.identifies)
    if found := {column: text for column in ids for text in column.values[:200] if _ROUNDED.fullmatch(text)}:
        lost = f"IDs such as '{next(iter(found.values()))}' have lost their last digits."
        yield Notice(f"{_names(list(found))}: {lost} Export the file again, and do not save it in Excel.", urgent=True)


def _made_dates(columns: Sequence[Column]) -> Iterator[Notice]:
    """Excel turns `7-9` or `3/10` into a date as it is typed, and leaves `13-15` alone."""
    for column in columns:
        values = column.values[:200] if column.kind == "category" else ()
        if any(map(_PAIR.fullmatch, values)) and (day := next(filter(_DAY.fullmatch, values), None)):
            advice = "Format the column as text in the spreadsheet, and type them again."
            yield Notice(
                f"{column.name}: Excel seems to have turned some cells into dates ({day}). {advice}", urgent=True
            )


def _measures(columns: Sequence[Column], reading: Reading) -> Iterator[Notice]:
    if found := [column for column in columns if column.number_format == AS_TEXT and column.distinct]:
        first = found[0]
        worded = (np.isnan(numbers_of(first.cell_texts.tolist(), False))) * (first.cell_codes + 1)
        text, value = first.cell_texts[worded.argmax()], number(first.levels[worded.max() - 1], first.unit)
        said = f"{_names(found)}: cells such as '{shortened(text, 40)}' were read as numbers ({value})."
        yield Notice(said, _retype(found, "category", reading))


def _numbers_among_words(columns: Sequence[Column], reading: Reading) -> Iterator[Notice]:
    def is_mixed(column: Column) -> bool:
        numbers = np.isfinite([number_of(value) for value in column.values[:200]])
        return bool(0.5 <= numbers.mean() < 1)

    if mixed := [column for column in columns if column.kind == "category" and column.values and is_mixed(column)]:
        text = f"{_names(mixed)}: numbers stand beside words, so they were read as categories."
        yield Notice(text, _retype(mixed, "number", reading))


def _labels(columns: Sequence[Column], reading: Reading) -> Iterator[Notice]:
    if found := [column for column in columns if column.identifies and not labels.names_rows(column.name)]:
        overrules = tuple(
            Overrule(f"Read {column.name} as {KIND_WORDS[kind]}", with_kind(reading, column.name, kind))
            for column in found
            for kind in _other_kinds(column)
        )
        looks = "looks like a label" if len(found) == 1 else "look like labels"
        yield Notice(f"{_names(found)} {looks} (IDs, names or free text).", overrules)


def _other_kinds(column: Column) -> tuple[Kind, ...]:
    has_numbers = np.isfinite([number_of(value) for value in column.values[:20]]).any()
    return ("category", "number") if has_numbers else ("category",)


def _spellings(columns: Sequence[Column], reading: Reading) -> Iterator[Notice]:
    def overrules(group: Sequence[Column], label: str) -> tuple[Overrule, ...]:
        return tuple(
            Overrule(
                f"{label} in {column.name}" if len(group) > 1 else label,
                replace(reading, exact_spellings=toggled(reading.exact_spellings, column.name)),
            )
            for column in group
        )

    categories = [column for column in columns if column.kind == "category"]
    if apart := [column for column in categories if is_among(column.name, reading.exact_spellings)]:
        yield Notice(f"{_names(apart)}: spellings are kept apart, as you chose.", overrules(apart, "Join them"))
    joined = {column: pair for column in categories if column not in apart and (pair := _respelled(column))}
    if joined:
        text, value = next(iter(joined.values()))
        said = f"spellings such as '{shortened(text, 40)}' and '{shortened(value, 40)}' count as one value."
        yield Notice(f"{_names(list(joined))}: {said}", overrules(list(joined), "Keep them apart"))


def _respelled(column: Column) -> tuple[str, str] | None:
    """A cell that is shown in another spelling, and that spelling."""
    pairs = (
        (" ".join(text.split()), column.values[code])
        for text, code in zip(column.cell_texts, column.cell_codes, strict=True)
        if code != BLANK
    )
    return next(((text, value) for text, value in pairs if text not in (value, "") and not text[-1].isdigit()), None)
