"""Cells become a Column: of the kind that they suggest, or of a kind that is given."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints
from bayesgui.basics.progress import ticking
from bayesgui.basics.wording import spelling_key
from bayesgui.tables.build import ranked
from bayesgui.tables.cells import labels
from bayesgui.tables.cells.blanks import BLANKS, is_code_among_numbers
from bayesgui.tables.cells.dates import are_dates_in_digits, days_of, days_of_digits, is_date, shows_day_first
from bayesgui.tables.cells.measures import bare_numbers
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
_FEWEST_SPARSE_MARKS = 4
_MOST_STEPS = 30
_MOSTLY = 0.7
_MOST_WITH_BONUS = 1.2
_NEARLY_ALL = 0.8
_INITIALS = re.compile(r"[A-Z]{2,3}")
_POINT_ZERO = re.compile(r"^(-?\d+)[.,]0{1,2}$")
_SAMPLE = 1000
"""So many distinct texts are enough to tell what a column holds."""


@dataclass(frozen=True, kw_only=True)
class Habits:
    """How to read a column where its own cells leave the question open."""

    decimal_comma: bool = False
    day_first: bool = True
    exact_spellings: bool = False
    real_words: frozenset[str] = frozenset()
    """Texts that are values here, though they would be blank elsewhere."""


def typed_column(name: str, texts: Sequence[str], kind: Kind | None = None) -> Column:
    return column_of(name, RawColumn.of(texts), kind, Habits())


def as_kind(column: Column, kind: Kind) -> Column:
    """The same cells, read as this kind. What does not fit the kind is blank."""
    if column.kind == kind:
        return column
    return _read_again(column, kind, Habits())


def with_real_words(column: Column, categories: Iterable[str]) -> Column:
    """Categories in which NA is a tutor because a model learned so, even with no other initials beside it."""
    real_words = BLANKS.intersection(categories).difference(column.values)
    if not real_words:
        return column
    return _read_again(column, "category", Habits(real_words=real_words))


def with_full_marks(column: Column, written: str) -> Column:
    """`written` is its cell in a row such as Points Possible: `20`, `20.00` or `/20`. The marks must bear it out."""
    total = number_of(written.removeprefix("/"))
    are_plain_marks = column.kind == "number" and column.distinct > 0 and not column.unit and not column.number_format
    if not are_plain_marks or not total.is_integer() or not 0 <= column.levels[-1] <= _MOST_WITH_BONUS * total:
        return column
    return replace(column, full_marks=int(total))


def _read_again(column: Column, kind: Kind, habits: Habits) -> Column:
    cells = RawColumn.coded(column.cells, column.cell_texts).take(slice(None))
    return replace(column_of(column.name, cells, kind, habits), unknown_rows=column.unknown_rows)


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
        """Which of the distinct texts are not blank."""
        texts = self.cells.texts
        known = self.cells.starts_with_digit
        known[~known] = [text not in BLANKS for text in texts[~known].tolist()]
        for place in np.flatnonzero(~known).tolist():
            if texts[place] in self.habits.real_words:
                known[place] = True
            elif _INITIALS.fullmatch(texts[place]):
                known[place] = _are_initials(list(compress(texts[:_SAMPLE].tolist(), known)))
        return known

    @cached_property
    def texts(self) -> list[str]:
        """The distinct texts that are not blank."""
        texts: list[str] = self.cells.texts.tolist()
        for place in np.flatnonzero(~self.known)[::-1].tolist():
            del texts[place]
        return texts

    @cached_property
    def counts(self) -> Ints:
        """How many rows hold each of the `texts`."""
        return self.cells.counts[self.known]

    @cached_property
    def filled(self) -> int:
        return int(self.counts.sum())

    @cached_property
    def sampled(self) -> slice:
        return slice(None, None, len(self.texts) // _SAMPLE + 1)

    @cached_property
    def sample(self) -> list[str]:
        return self.texts[self.sampled]

    @cached_property
    def bare(self) -> Callable[[str], str] | None:
        return bare_numbers(self.name, self.sample)

    @cached_property
    def numbers(self) -> Floats:
        """The number in each of the `texts`, or NaN."""
        texts = self.bare_texts
        decimal_comma = shows_decimal_comma(texts[self.sampled])
        if decimal_comma is None:
            decimal_comma = self.habits.decimal_comma
        return numbers_of(texts, decimal_comma)

    @cached_property
    def bare_texts(self) -> list[str]:
        return list(map(self.bare, ticking(self.texts))) if self.bare else self.texts

    def likely_kind(self) -> Kind:
        sample = self.sample
        if self.bare:
            sample = list(map(self.bare, sample))
        is_number = [not (math.isnan(number_of(text)) or is_class_name(text)) for text in sample]
        numbers = list(compress(sample, is_number))
        others = [text for text, found in zip(sample, is_number, strict=True) if not found]
        words = [text for text in others if not is_code_among_numbers(text)]
        if numbers and not words:
            return self._kind_of_numbers(numbers)
        if labels.heading_identifies_words(self.name, len(self.texts), self.filled):
            return "text"
        number_rows = int(self.counts[self.sampled][is_number].sum())
        if _are_codes_among_marks(words, numbers, number_rows):
            return self._kind_of_numbers(numbers)
        if words and sum(map(is_date, words)) >= _MOSTLY * (len(words) + len(numbers)):
            return "date"
        if self._words_identify():
            return "text"
        return "category"

    def _kind_of_numbers(self, numbers: list[str]) -> Kind:
        distinct = len(self.texts)
        if labels.heading_identifies_numbers(self.name, numbers, distinct, self.filled):
            return "text"
        if are_dates_in_digits(self.name, numbers):
            return "date"
        if labels.digits_identify(self.name, numbers, distinct, self.filled) or self._counts_the_rows():
            return "text"
        if labels.is_code_heading(self.name) and all(map(str.isdecimal, numbers)):
            return "category"
        if labels.are_classes(self.name, numbers):
            return "category"
        return "number"

    def _counts_the_rows(self) -> bool:
        """A late joiner or a row of totals may have no number."""
        if self.filled < _NEARLY_ALL * len(self.cells.codes) or not all(map(str.isdecimal, self.sample)):
            return False
        numbers = np.full(len(self.known), np.nan)
        numbers[self.known] = self.numbers
        in_row_order = numbers[self.cells.codes]
        counts_up = labels.count_the_rows(in_row_order[np.isfinite(in_row_order)])
        return counts_up and not labels.is_quantity_heading(self.name)

    def _words_identify(self) -> bool:
        if labels.are_free_text(self.sample, self.counts[self.sampled]):
            return True
        if not labels.words_identify(self.sample, len(self.texts), self.filled):
            return False
        is_a_scale = len(self.sample) < _MOST_STEPS and in_order(self.name, self.sample)[1]
        return not is_a_scale

    def as_numbers(self) -> Column:
        numbers = self.numbers
        is_number = np.isfinite(numbers)
        number_texts = self.bare_texts
        if not is_number.all():
            number_texts = list(compress(number_texts, is_number.tolist()))
        unit = unit_of(number_texts)
        if unit == "%":
            numbers = on_one_scale(self.bare_texts, numbers)
        return replace(self._measured("number", numbers), unit=unit, number_format=AS_TEXT if self.bare else "")

    def as_dates(self) -> Column:
        day_first = shows_day_first(ticking(self.texts))
        if day_first is None:
            day_first = self.habits.day_first
        days = [_days_in(text, day_first) for text in ticking(self.texts)]
        return self._measured("date", np.array(days, dtype=float))

    def as_categories(self) -> Column:
        """Spellings of one value are joined, and shown in the commonest."""
        spellings = [_POINT_ZERO.sub(r"\1", text) for text in ticking(self.texts)]
        keys = spellings
        if not self.habits.exact_spellings:
            keys = [value_key(text) for text in ticking(spellings)]
            keys, spellings = _with_synonyms_joined(keys, spellings)
        shown: dict[str, str] = {}
        for place in np.argsort(-self.counts, kind="stable").tolist():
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
            cell_texts=self.cells.texts if kind == "number" else self.cells.unpacked_texts,
            cell_codes=cell_codes,
            levels=np.empty(0),
            values=(),
        )


def _days_in(text: str, day_first: bool) -> float:
    if text[:5].isdecimal():
        return days_of_digits(text)
    return days_of(text, day_first)


def _with_synonyms_joined(keys: list[str], spellings: list[str]) -> tuple[list[str], list[str]]:
    """`Y` beside `Yes` becomes `Yes`. A column that keeps to one spelling is left as it was typed."""
    plain = plain_words(keys)
    joined = [plain.get(key, key) for key in keys]
    if len(set(joined)) == len(set(keys)):
        return keys, spellings
    return joined, [plain[key].title() if key in plain else text for key, text in zip(keys, spellings, strict=True)]


def _are_codes_among_marks(words: Sequence[str], numbers: Sequence[str], number_rows: int) -> bool:
    """Grades such as U and 1 to 9 are few and recur. Marks are many or, in a subject that few take, seldom recur."""
    if len(numbers) > _FEW_NUMBERS:
        return len(words) <= max(_FEW_CODES, len(numbers) / 4)
    if len(numbers) < _FEWEST_SPARSE_MARKS or len(words) > 2:
        return False
    return len(numbers) > number_rows / 2 and max(map(number_of, numbers)) > _FEW_NUMBERS


def _are_initials(texts: Sequence[str]) -> bool:
    """Beside JB and KL, NA is one more tutor."""
    initials = [text for text in texts if _INITIALS.fullmatch(text) and not is_code_among_numbers(text)]
    if plain_words([value_key(text) for text in texts]):
        return False
    return len(initials) >= _MOSTLY * len(texts)


def value_key(text: str) -> str:
    """Equal for spellings of one category: `Pass`, `PASS` and `pass.`"""
    key = spelling_key(text)
    if key.endswith(".") and key[-2:-1].isalpha():
        return key[:-1]
    return key
