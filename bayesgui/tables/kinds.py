"""Cells become a Column: of the kind that they suggest, or of a kind that is given."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import cast

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints
from bayesgui.basics.progress import ticking
from bayesgui.basics.wording import spelling_key
from bayesgui.tables.build import ranked
from bayesgui.tables.cells import labels
from bayesgui.tables.cells.blanks import BLANKS, is_code_among_numbers
from bayesgui.tables.cells.dates import are_dates_in_digits, days_of, days_of_digits, is_date, shows_day_first
from bayesgui.tables.cells.measures import bare_numbers, in_percent
from bayesgui.tables.cells.numbers import (
    is_class_name,
    number_of,
    numbers_of,
    on_one_scale,
    shows_decimal_comma,
    unit_of,
)
from bayesgui.tables.cells.order import in_order
from bayesgui.tables.cells.synonyms import plain_words
from bayesgui.tables.column import AS_TEXT, Column
from bayesgui.tables.grid import RawColumn
from bayesgui.tables.source import Kind
from bayesgui.tables.table import Table

_FEW_NUMBERS = 12
_FEW_CODES = 8
_SAMPLE = 1000
"""So many distinct texts are enough to tell what a column holds."""


@dataclass(frozen=True, kw_only=True)
class Habits:
    """How to read a column where its own cells leave the question open."""

    decimal_comma: bool = False
    day_first: bool = True
    exact_spellings: bool = False


def typed_column(name: str, texts: Sequence[str], kind: Kind | None = None) -> Column:
    return column_of(name, RawColumn.of(texts), kind, Habits())


def as_kind(column: Column, kind: Kind) -> Column:
    """The same cells, read as this kind. What does not fit the kind is blank."""
    if column.kind == kind:
        return column
    return column_of(column.name, RawColumn.coded(column.cells, column.cell_texts).take(slice(None)), kind, Habits())


def in_unit(column: Column, unit: str) -> Column:
    """Marks such as `14/20` as percentages, for a model that learned from those. Any other column stays as it is."""
    if unit != "%" or column.unit or column.number_format != AS_TEXT:
        return column
    levels, codes = ranked(numbers_of(list(map(in_percent, column.cell_texts)), False))
    return replace(column, levels=levels, cell_codes=codes, unit=unit) if len(levels) else column


def with_kinds(table: Table, kinds: Iterable[tuple[str, Kind]]) -> Table:
    """A name that the table lacks is passed over: it may belong to a column that a later step makes."""
    found = ((table.find(name), kind) for name, kind in kinds)
    return table.with_columns(as_kind(column, kind) for column, kind in found if column is not None)


def column_of(name: str, cells: RawColumn, kind: Kind | None, habits: Habits) -> Column:
    """Every text of `cells` must occur in a row."""
    draft = _Draft(name, cells, habits)
    makers = {"number": draft.as_numbers, "date": draft.as_dates, "category": draft.as_categories}
    return makers.get(kind or draft.likely_kind(), draft.as_labels)()


@dataclass(frozen=True, eq=False)
class _Draft:
    name: str
    cells: RawColumn
    habits: Habits

    @cached_property
    def known(self) -> Flags:
        return ~np.fromiter(map(BLANKS.__contains__, self.cells.texts), bool, len(self.cells.texts))

    @cached_property
    def texts(self) -> list[str]:
        """The distinct texts that are not blank."""
        return cast(list[str], self.cells.texts[self.known].tolist())

    @cached_property
    def filled(self) -> int:
        return int(self.cells.counts[self.known].sum())

    @cached_property
    def sample(self) -> list[str]:
        return self.texts[:: len(self.texts) // _SAMPLE + 1]

    @cached_property
    def bare(self) -> Callable[[str], str] | None:
        return bare_numbers(self.name, self.sample)

    def likely_kind(self) -> Kind:
        sample = list(map(self.bare, self.sample)) if self.bare else self.sample
        others = [text for text in sample if math.isnan(number_of(text)) or is_class_name(text)]
        words = [text for text in others if not is_code_among_numbers(text)]
        numbers = len(sample) - len(others)
        if labels.heading_identifies(self.name, len(self.texts), self.filled, all_numbers=not words):
            return "text"
        if numbers and (not words or (numbers > _FEW_NUMBERS and len(words) <= max(_FEW_CODES, numbers / 4))):
            if are_dates_in_digits(self.name, set(sample) - set(others)):
                return "date"
            if labels.digits_identify(self.name, self.texts, self.filled):
                return "text"
            return (
                "category" if labels.is_code_heading(self.name) or labels.are_classes(self.name, sample) else "number"
            )
        if words and sum(map(is_date, words)) >= 0.7 * (len(words) + numbers):
            return "date"
        if labels.words_identify(self.texts, self.filled) and not (len(sample) < 30 and in_order(self.name, sample)[1]):
            return "text"
        return "category"

    def as_numbers(self) -> Column:
        texts = list(map(self.bare, ticking(self.texts))) if self.bare else self.texts
        shown = shows_decimal_comma(texts[:: len(texts) // _SAMPLE + 1])
        numbers = numbers_of(texts, self.habits.decimal_comma if shown is None else shown)
        unit = unit_of(list(compress(texts, np.isfinite(numbers).tolist())))
        column = self._measured("number", on_one_scale(texts, numbers) if unit == "%" else numbers)
        return replace(column, unit=unit, number_format=AS_TEXT if self.bare else "")

    def as_dates(self) -> Column:
        shown = shows_day_first(ticking(self.texts))
        day_first = self.habits.day_first if shown is None else shown
        days = [
            days_of_digits(text) if text[:5].isdecimal() else days_of(text, day_first) for text in ticking(self.texts)
        ]
        return self._measured("date", np.array(days, dtype=float))

    def as_categories(self) -> Column:
        """Spellings of one value are joined, and shown in the commonest."""
        spellings = [re.sub(r"^(-?\d+)[.,]0{1,2}$", r"\1", text) for text in ticking(self.texts)]
        keys = spellings if self.habits.exact_spellings else [value_key(text) for text in ticking(spellings)]
        plain = {} if self.habits.exact_spellings else plain_words(keys)
        if len({plain.get(key, key) for key in keys}) < len(set(keys)):
            spellings = [
                plain[key].title() if key in plain else text for key, text in zip(keys, spellings, strict=True)
            ]
            keys = [plain.get(key, key) for key in keys]
        shown: dict[str, str] = {}
        for place in np.argsort(-self.cells.counts[self.known], kind="stable").tolist():
            shown.setdefault(keys[place], " ".join(spellings[place].split()))
        values, ordered = in_order(self.name, list(dict.fromkeys(shown.values())))
        places = {value: place for place, value in enumerate(values)}
        codes = np.array([places[shown[key]] for key in keys], dtype=np.int32)
        return replace(self._column("category", codes), values=tuple(values), ordered=ordered)

    def as_labels(self) -> Column:
        column = self._column("text", np.arange(len(self.texts)))
        is_id = labels.is_row_id(self.name, len(self.texts), self.filled)
        return replace(column, values=tuple(self.texts), identifies=True, is_id=is_id)

    def _measured(self, kind: Kind, numbers: Floats) -> Column:
        levels, codes = ranked(numbers)
        return replace(self._column(kind, codes), levels=levels)

    def _column(self, kind: Kind, codes: Ints) -> Column:
        cell_codes = np.full(len(self.known), BLANK, dtype=np.int32)
        cell_codes[self.known] = codes
        return Column(
            name=self.name,
            kind=kind,
            cells=self.cells.codes,
            cell_texts=self.cells.texts,
            cell_codes=cell_codes,
            levels=np.empty(0),
            values=(),
        )


def value_key(text: str) -> str:
    """Equal for spellings of one category: `Pass`, `PASS` and `pass.`"""
    key = spelling_key(text)
    return key[:-1] if key.endswith(".") and key[-2:-1].isalpha() else key
