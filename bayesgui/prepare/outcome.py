"""The thing to predict: its classes, which of them to catch, and each row's class."""

import dataclasses
import math
from functools import cached_property

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, look_up, ratio
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted, listed, spelling_key
from bayesgui.prepare.banded_codes import banded_codes, holds_banded_code
from bayesgui.prepare.bands import BandRule, Bands
from bayesgui.prepare.catch import CatchGuess, catch_by_words, guess_catch
from bayesgui.prepare.choices import ColumnChoice, ColumnChoices
from bayesgui.prepare.coding import Coding, coding_for, counts_of
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.prepare.outcome_scale import GradeScale, MarkScale, step_between
from bayesgui.prepare.roles import MOST_CLASSES
from bayesgui.prepare.vocabulary import is_pending
from bayesgui.stats.scores import predicted_classes
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import as_kind
from bayesgui.tables.table import Table

MOST_WHOLE_VALUES = 10
_MOST_FAR_APART_VALUES = 5
_FEWEST_FINE_GRADES = 5
_FEWEST_FINE_BANDS, _MOST_FINE_BANDS = 3, 10


class NeedsBands(Problem):
    """A number with too many values to be classes, where the number itself cannot be predicted."""


class Outcome(Struct, frozen=True, omit_defaults=True, dict=True):
    parts: tuple[Coding, ...]
    """One for each outcome column, with its bands."""
    combinations: tuple[tuple[int, ...], ...]
    """For each class, its value in each part. Only combinations that occurred are classes."""
    catch: tuple[int, ...]
    """The classes that the user wants to find; empty where that is not known, and for a mark."""
    catch_codes: bool = False
    drops_banded_codes: bool = False
    """A code such as X is no result, though a band of grades has taken it in."""
    usual_marks: tuple[float, ...] = ()
    """Where the classes are bands of a number: the mean of each."""
    predicts_mark: bool = False
    """The number itself is wanted, and the classes are only fine bands of it."""
    mark_step: float = 0.0
    """The gap between neighbouring marks; 0 where they can be anything."""
    high_is_worse: bool = False
    """As with a rank or a German grade."""
    own_columns: tuple[str, ...] = ()
    """Where it is a subject that not all take: the columns that are all empty for those who do not."""

    @property
    def name(self) -> str:
        return listed(part.name for part in self.parts)

    @property
    def classes(self) -> tuple[str, ...]:
        joint = len(self.parts) > 1
        return tuple(
            ", ".join(
                f"{part.name}={part.attribute.values[code]}" if joint else part.attribute.values[code]
                for part, code in zip(self.parts, combination, strict=True)
            )
            for combination in self.combinations
        )

    @property
    def is_caught(self) -> Flags:
        """For each class."""
        return np.isin(np.arange(len(self.combinations)), self.catch)

    @property
    def catch_name(self) -> str:
        """`Fail`, or `Fail or Withdrawn`; empty without a result to catch."""
        return self.name_of(self.catch)

    @property
    def focus(self) -> tuple[int, ...]:
        """The classes that tables and sentences speak of. Without any to catch, one stands in as an example."""
        if self.catch:
            return self.catch
        return (len(self.combinations) - 1,) if self.high_is_worse else (0,)

    @property
    def in_focus(self) -> Flags:
        """For each class."""
        return np.isin(np.arange(len(self.combinations)), self.focus)

    @property
    def focus_name(self) -> str:
        return self.name_of(self.focus)

    @cached_property
    def scale(self) -> MarkScale | GradeScale | None:
        """None unless the outcome is a mark, or three or more classes in order."""
        part = self.parts[0]
        if self.predicts_mark and part.spread:
            return MarkScale.of(part.spread.low, part.spread.high, self.mark_step, part.attribute.unit)
        is_ordered = part.attribute.ordered or part.attribute.is_number
        if is_ordered and len(self.parts) == 1 and len(self.combinations) > 2:
            return GradeScale.of(self.classes)
        return None

    @property
    def is_finely_graded(self) -> bool:
        """A mark, or so many grades that where a row lies among them says more than any one grade's chance."""
        return self.predicts_mark or (self.scale is not None and len(self.combinations) >= _FEWEST_FINE_GRADES)

    @property
    def places(self) -> Floats:
        """Where each class lies on the `scale`."""
        if isinstance(self.scale, GradeScale):
            return self.scale.places
        return np.array(self.usual_marks)

    def predicted(self, chances: Floats) -> Ints:
        """Each row's predicted class."""
        return predicted_classes(chances, self.is_caught)

    def marks(self, table: Table, classes: Ints) -> Floats | None:
        """Each row's own number, where the classes are bands of one. A code counts as its class's usual mark."""
        if not self.usual_marks:
            return None
        part = self.parts[0]
        if table.find(part.name) is None:
            return np.full(len(classes), np.nan)
        numbers = part.typed(table[part.name]).numbers
        return np.where(np.isnan(numbers), look_up(self.usual_marks, classes, np.nan), numbers)

    def with_marks_of(self, examples: Examples) -> "Outcome":
        """With each band's mean taken from these rows alone. One that has none of them keeps its own."""
        assert examples.marks is not None
        counts = examples.class_counts()
        means = ratio(np.bincount(examples.outcome, examples.marks, len(counts)), counts)
        return replace(self, usual_marks=tuple(np.where(counts > 0, means, self.usual_marks).tolist()))

    def real_places(self, examples: Examples) -> Floats:
        """Where each row really lay on the `scale`."""
        if self.predicts_mark and examples.marks is not None:
            return examples.marks
        return look_up(self.places, examples.outcome, np.nan)

    def describing(self, examples: Examples, marks: Floats | None = None) -> Examples:
        """The examples, with what learners can use of the outcome's order."""
        class_values = None
        if self.scale:
            class_values = np.array(self.usual_marks or self.places)
        return dataclasses.replace(examples, class_values=class_values, marks=marks, predicts_mark=self.predicts_mark)

    def name_of(self, codes: tuple[int, ...]) -> str:
        """`Fail or Withdrawn`. A run of grades is given by its ends: `4 to 9`."""
        classes = self.classes
        names = [classes[code] for code in codes]
        if self.scale and len(codes) > 2 and codes[-1] - codes[0] == len(codes) - 1:
            return f"{names[0]} to {names[-1]}"
        return listed(names, "or", most=4)

    def codes(self, table: Table) -> Ints:
        """Each row's class; BLANK where it is blank or is not one of the classes."""
        keys = _combined(self.parts, table)
        known = np.ravel_multi_index(tuple(np.array(self.combinations).T + 1), _shape(self.parts))
        place = np.minimum(np.searchsorted(known, keys), len(known) - 1)
        codes: Ints = np.where(known[place] == keys, place, BLANK)
        if self.catch_codes:
            codes[holds_code(self.parts, table)] = self.catch[0]
        if self.drops_banded_codes:
            codes[holds_banded_code(self.parts, table)] = BLANK
        return codes


def outcome_for(table: Table, names: tuple[str, ...], choices: ColumnChoices) -> Outcome:
    if not names:
        raise Problem(
            f"{table.name} has no column that could be the outcome.",
            f"An outcome needs numbers, or from 2 to {MOST_CLASSES} different values.",
        )
    columns = [table[name] for name in names]
    predicts_mark = len(columns) == 1 and is_mark(columns[0]) and choices.of(names[0]).bands is None
    if predicts_mark:
        parts: tuple[Coding, ...] = (_in_fine_bands(columns[0]),)
    else:
        parts = tuple(_part(column, choices.of(column.name)) for column in columns)
    outcome = Outcome(parts, _combinations(parts, table), (), predicts_mark=predicts_mark)
    if choices.catch_codes is False and any(map(banded_codes, parts)):
        outcome = replace(outcome, drops_banded_codes=True)
    _check_class_count(outcome)
    classes = outcome.codes(table)
    outcome = _with_usual_marks(outcome, columns[0], classes)
    return _with_catch(outcome, catch_guess(outcome, table, classes), choices)


def outcome_of_classes(name: str, classes: tuple[str, ...]) -> Outcome:
    """For a model that comes without a table."""
    part = Coding(Attribute(name=name, categories=classes))
    return Outcome((part,), tuple((code,) for code in range(len(classes))), catch_by_words(name, list(classes)))


def is_mark(column: Column) -> bool:
    """A number that is not classes as it stands, as two values or a few whole ones are."""
    levels = column.levels
    if column.kind != "number" or len(levels) <= 2:
        return False
    is_spread_out = len(levels) > _MOST_FAR_APART_VALUES and levels[-1] - levels[0] > MOST_WHOLE_VALUES
    return bool(len(levels) > MOST_WHOLE_VALUES or is_spread_out or (levels % 1).any())


def catch_guess(outcome: Outcome, table: Table, classes: Ints) -> CatchGuess:
    first = outcome.parts[0].attribute
    values = [first.values[combination[0]] for combination in outcome.combinations]
    return guess_catch(table, [part.name for part in outcome.parts], first, values, classes)


def holds_code(parts: tuple[Coding, ...], table: Table) -> Flags:
    """The rows where a number outcome has a code such as `abs` in place of its number."""
    found = np.zeros(len(table), dtype=bool)
    for column in (table[part.name] for part in parts if part.attribute.is_number):
        without_number = as_kind(column, "number").blank if column.kind != "number" else column.blank
        if without_number.any():
            found[without_number] |= ~as_kind(column.take(without_number), "category").blank
    return found


def _part(column: Column, choice: ColumnChoice) -> Coding:
    if column.kind == "date":
        raise Problem(f"{column.name} holds dates, so it cannot be the outcome.", "Choose another column.")
    coding = coding_for(column, choice)
    if column.kind != "number":
        return coding
    if choice.bands is None:
        bands, coding = _band_per_value(column, coding), replace(coding, exact=tuple(column.levels.tolist()))
    elif choice.bands.method == "auto":
        raise NeedsBands(f"Automatic bands follow the outcome, so {column.name} cannot use them.", "Give cut points.")
    else:
        bands = choice.bands.learn(column.levels, counts_of(column)[:, None], column.unit)
    return replace(coding, attribute=replace(coding.attribute, bands=bands))


def _in_fine_bands(column: Column) -> Coding:
    """Bands with equally many rows: the more rows there are, the finer they can be."""
    counts = counts_of(column)
    band_count = int(np.clip(round(math.cbrt(counts.sum())), _FEWEST_FINE_BANDS, _MOST_FINE_BANDS))
    return _part(column, ColumnChoice(column.name, bands=BandRule("count", band_count)))


def _combinations(parts: tuple[Coding, ...], table: Table) -> tuple[tuple[int, ...], ...]:
    keys = np.unique(_combined(parts, table))
    combinations = np.array(np.unravel_index(keys, _shape(parts))).T - 1
    complete = (combinations != BLANK).all(axis=1)
    for part, codes in zip(parts, combinations.T, strict=True):
        complete &= ~np.isin(codes, _pending(part.attribute.categories))
    return tuple(map(tuple, combinations[complete].tolist()))


def _with_usual_marks(outcome: Outcome, column: Column, classes: Ints) -> Outcome:
    if len(outcome.parts) > 1 or column.kind != "number" or outcome.parts[0].exact:
        return outcome
    known = classes != BLANK
    means = np.bincount(classes[known], column.numbers[known]) / np.bincount(classes[known])
    return replace(outcome, usual_marks=tuple(means.tolist()), mark_step=step_between(column.levels))


def _with_catch(outcome: Outcome, guess: CatchGuess, choices: ColumnChoices) -> Outcome:
    """The user's choice of one end of an order also says which end is the worse."""
    if outcome.predicts_mark:
        return replace(outcome, high_is_worse=guess.high_is_worse)
    catch = _chosen_catch(outcome, choices.catch)
    high_is_worse = guess.high_is_worse
    if not guess.is_sure and catch:
        high_is_worse = catch[0] > 0 and catch[-1] == len(outcome.combinations) - 1
    if guess.is_sure and not catch:
        catch = guess.classes
    catch_codes = bool(catch and choices.catch_codes)
    return replace(outcome, catch=catch, catch_codes=catch_codes, high_is_worse=high_is_worse and bool(outcome.scale))


def _pending(values: tuple[str, ...]) -> list[int]:
    """A dash or TBC is no result, unless it is one of only two answers, or a minus beside a plus."""
    codes = [code for code, value in enumerate(values) if is_pending(value)]
    return codes if len(values) - len(codes) > 1 and "+" not in values else []


def _band_per_value(column: Column, coding: Coding) -> Bands:
    """A few whole numbers are classes as they stand."""
    levels = column.levels
    if is_mark(column):
        raise NeedsBands(
            f"{column.name} is a number with {len(levels):,} different values, "
            "so it needs bands to be part of a joint outcome.",
            "Say where one result ends and the next begins, such as the pass mark.",
        )
    names = tuple(map(coding.attribute.show, levels.tolist()))
    return Bands(tuple(((levels[:-1] + levels[1:]) / 2).tolist()), names or ("",))


def _shape(parts: tuple[Coding, ...]) -> tuple[int, ...]:
    return tuple(len(part.attribute.values) + 1 for part in parts)


def _combined(parts: tuple[Coding, ...], table: Table) -> Ints:
    """One whole number for each row's combination of values, blanks included."""
    codes = []
    for part in parts:
        coded, bands = part.code(table[part.name]), part.attribute.bands
        codes.append((look_up(bands.codes(coded.levels), coded.ranks, BLANK) if bands else coded.ranks) + 1)
    return np.asarray(np.ravel_multi_index(tuple(codes), _shape(parts)))


def _check_class_count(outcome: Outcome) -> None:
    count = len(outcome.combinations)
    needs_two = "A model needs at least two results to tell apart. Choose another outcome, or change its bands."
    if count == 0:
        raise Problem(f"The outcome, {outcome.name}, has no values.", needs_two)
    if count == 1:
        raise Problem(f"The outcome, {outcome.name}, has only one value, {outcome.classes[0]}.", needs_two)
    if count > MOST_CLASSES:
        raise Problem(
            f"The outcome, {outcome.name}, has {counted(count, 'value')}; the limit is {MOST_CLASSES} classes.",
            "Merge its values, or choose another outcome.",
        )


def _chosen_catch(outcome: Outcome, wanted: tuple[str, ...]) -> tuple[int, ...]:
    """Empty when the choice no longer fits the classes."""
    keys = set(map(spelling_key, wanted))
    chosen = tuple(code for code, name in enumerate(outcome.classes) if spelling_key(name) in keys)
    return chosen if len(chosen) < len(outcome.combinations) else ()
