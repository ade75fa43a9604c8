"""What a part of a formula is worth in every row, and how two such values compare."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Literal, TypeAlias

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, look_up
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import ticking
from bayesgui.basics.wording import number, spelling_key
from bayesgui.prepare.steps.columns import date_column, figure_column, measured, read_column, renamed, tidy
from bayesgui.prepare.steps.keys import Keys, paired, shared_keys
from bayesgui.tables.build import category_column, ranked
from bayesgui.tables.cells.synonyms import truth_of
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import as_kind, typed_column

MOST_TEXT = 1000
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Floats
    """NaN is blank."""
    kind: Literal["number", "date", "truth", "typed percent"] = "number"
    """A typed `85%` is 0.85, except beside a column of percentages, which holds 85."""
    unit: str = ""
    percent_power: float = 0
    """Where it is not 0 or 1, as after multiplying two percentages: the values are 100 to this power times too big."""
    whole_grades: Floats | None = None
    """Where the values are grades such as `4-`, what they count as against a pass grade."""
    plus_lowers: bool = False
    """They are grades in which `2+` lies towards 1. Spelt out under a new heading, they would be misread."""


@dataclass(frozen=True, eq=False)
class TextValues:
    codes: Ints
    texts: tuple[str, ...]


Value: TypeAlias = Numbers | TextValues | Column


def as_numbers(value: Value) -> Numbers:
    if isinstance(value, Numbers):
        return value
    if isinstance(value, TextValues):
        read = typed_column("", value.texts)
        if not read.is_measured:
            read = as_kind(read, "number")
        if any(value.texts) and not read.distinct:
            raise Problem(f"'{next(filter(None, value.texts))}' is not a number.", "Text cannot be used in a sum.")
        return replace(as_numbers(read), values=look_up(read.numbers, value.codes, np.nan))
    column = measured(value)
    return Numbers(column.numbers, "date" if column.kind == "date" else "number", column.unit)


def as_words(value: Value) -> TextValues:
    if isinstance(value, TextValues):
        return value
    if isinstance(value, Column):
        return TextValues(value.cells, tuple(value.cell_texts))
    if value.kind in ("date", "truth"):
        return as_words(as_column("", value))
    levels, codes = ranked(value.values)
    return TextValues(codes, tuple(number(level, value.unit, digits=12) for level in levels.tolist()))


def as_truth(value: Value) -> Floats:
    """1, 0 or NaN. A column of Yes and No will do."""
    if isinstance(value, Column) and value.values and all(truth_of(text) is not None for text in value.values):
        truths = np.array([truth_of(text) for text in value.values], dtype=np.float64)
        return look_up(truths, value.codes, np.nan)
    signs: Floats = np.abs(np.sign(as_numbers(value).values))
    return signs


def as_column(name: str, value: Value) -> Column:
    if isinstance(value, Column):
        return renamed(value, name)
    if isinstance(value, TextValues):
        return read_column(name, value.codes, value.texts, None)
    if value.kind == "truth":
        return category_column(name, np.nan_to_num(value.values, nan=BLANK).astype(np.intp), ("No", "Yes"))
    if value.kind == "date":
        return date_column(name, value.values)
    return figure_column(name, value.values, value.unit)


def blanks(value: Value) -> Flags:
    if isinstance(value, TextValues):
        return look_up([not text.strip() for text in value.texts], value.codes, True)
    return value.blank if isinstance(value, Column) else np.isnan(value.values)


def holds_numbers(value: Value) -> bool:
    return isinstance(value, Numbers) or (isinstance(value, Column) and value.is_measured)


def counted_as(numbers: Numbers) -> Floats:
    """Against a pass grade or a target."""
    if numbers.whole_grades is None:
        return numbers.values
    return numbers.whole_grades


def truth(flags: Flags) -> Numbers:
    return Numbers(flags.astype(np.float64), "truth")


def percent_power(value: Value) -> float:
    """1 for percentages, which are held as 85 and not 0.85, and 0 for plain numbers."""
    if isinstance(value, TextValues):
        return 0
    if value.unit == "%":
        return 1
    return value.percent_power if isinstance(value, Numbers) else 0


def alike(*values: Numbers) -> list[Numbers]:
    """Put typed percentages on the scale of any percentages among the values."""
    power = max(map(percent_power, values), key=abs)
    if not power:
        return list(values)

    def on_that_scale(typed: Numbers) -> Numbers:
        return with_percent_power(Numbers(typed.values * np.float64(100) ** power), power)

    return [on_that_scale(value) if value.kind == "typed percent" else value for value in values]


def with_percent_power(numbers: Numbers, power: float) -> Numbers:
    if power == 1:
        return replace(numbers, kind="number", unit="%", percent_power=0)
    return replace(numbers, unit=numbers.unit.replace("%", ""), percent_power=power)


def check_percent(value: Value, typed: float) -> None:
    """Beside percentages, Excel's 0.8 is 80%, but here it would be 0.8%. Either may be meant."""
    if not isinstance(value, TextValues) and value.unit == "%" and 0 < typed <= 1:
        raise Problem(
            f"Beside percentages, {number(typed)} can mean two things.",
            f"Write {number(typed * 100, '%')} or {number(typed, '%')}.",
        )


def per_text(change: Callable[..., str], *parts: TextValues) -> TextValues:
    """Apply `change` once to each combination of the parts' texts that occurs."""
    keys = reduce(paired, (Keys(part.codes + 1, len(part.texts) + 1) for part in parts))
    _, first_rows, codes = np.unique(keys.of_row, return_index=True, return_inverse=True)
    given = zip(*(look_up(part.texts, part.codes[first_rows], "") for part in parts), strict=True)
    texts = tuple(change(*each) for each in ticking(list(given)))
    if max(map(len, texts), default=0) > MOST_TEXT:
        raise Problem(f"The formula makes text longer than {MOST_TEXT:,} characters.", "Use LEFT to shorten it.")
    return TextValues(codes, texts)


def compare(sign: str, left: Value, right: Value) -> Numbers:
    """Blank where a number is missing: an absent pupil has neither reached a mark nor missed it."""
    if sign not in _ORDERS:
        same = _equal(left, right)
        if sign == "=":
            return Numbers(same, "truth")
        return Numbers(1 - same, "truth")
    first, second = _places(left, right)
    return Numbers(np.where(np.isnan(first) | np.isnan(second), np.nan, _ORDERS[sign](first, second)), "truth")


def _equal(left: Value, right: Value) -> Floats:
    if any(isinstance(side, Numbers) and side.kind == "truth" for side in (left, right)):
        return 1 - np.abs(_truth_or_word(left) - _truth_or_word(right))
    if (holds_numbers(left) or holds_numbers(right)) and _reads_as_numbers(left) and _reads_as_numbers(right):
        first, second = _places(left, right)
        return np.where(np.isnan(first) | np.isnan(second), np.nan, first == second)
    sides = [as_words(left), as_words(right)]
    keys = shared_keys([[category_column("", side.codes, side.texts)] for side in sides])
    same: Flags = (keys[0].of_row == keys[1].of_row) | (blanks(left) & blanks(right) & _says_nothing(sides))
    return same.astype(np.float64)


def _says_nothing(sides: list[TextValues]) -> Flags:
    return blanks(sides[0]) | blanks(sides[1])


def _truth_or_word(value: Value) -> Floats:
    if isinstance(value, TextValues):
        value = read_column("", value.codes, value.texts, "category")
    return as_truth(value)


def _reads_as_numbers(value: Value) -> bool:
    if isinstance(value, TextValues):
        return typed_column("", value.texts).is_measured
    return holds_numbers(value)


def _places(left: Value, right: Value) -> tuple[Floats, Floats]:
    """Two values on one number line."""
    scale = next((side for side in (left, right) if isinstance(side, Column) and side.ordered), None)
    if scale is not None and not (holds_numbers(left) or holds_numbers(right)):
        ranks = [_ranks(as_words(side), scale) for side in (left, right)]
        if not any(np.any(np.isnan(rank) & ~blanks(side)) for rank, side in zip(ranks, (left, right), strict=True)):
            return ranks[0], ranks[1]
    first, second = alike(_on_number_line(left), _on_number_line(right))
    if (first.kind == "date") != (second.kind == "date") and not (blanks(first).all() or blanks(second).all()):
        raise Problem("A date is compared with a plain number.", 'Write the date in full, as in "2024-09-01".')
    return tidy(first.values), tidy(second.values)


def _ranks(words: TextValues, scale: Column) -> Floats:
    ranks = {spelling_key(value): float(rank) for rank, value in enumerate(scale.values)}
    return look_up([ranks.get(spelling_key(text), np.nan) for text in words.texts], words.codes, np.nan)


def _on_number_line(value: Value) -> Numbers:
    """Among grades 9 to 1, a U is lower than any number, not unknown."""
    numbers = as_numbers(value)
    if not (isinstance(value, Column) and value.ordered) or blanks(numbers).all():
        return numbers
    lowest = value.codes[~blanks(numbers)].min()
    return replace(numbers, values=np.where(~value.blank & (value.codes < lowest), -np.inf, numbers.values))
