"""The thing to predict: its classes, which of them to catch, and each row's class."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, look_up
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted, listed, spelling_key
from bayesgui.prepare.bands import Bands
from bayesgui.prepare.choices import ColumnChoice, ColumnChoices
from bayesgui.prepare.coding import Coding, coding_for, counts_of
from bayesgui.prepare.examples import Attribute
from bayesgui.prepare.roles import MOST_CLASSES
from bayesgui.prepare.vocabulary import is_failing, is_no_grade, is_pending, more_is_worse
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import as_kind
from bayesgui.tables.table import Table

MOST_WHOLE_VALUES = 10


class NeedsBands(Problem):
    """The outcome is a number with too many values to be classes."""


class Outcome(Struct, frozen=True, omit_defaults=True):
    parts: tuple[Coding, ...]
    """One for each outcome column, with its bands."""
    combinations: tuple[tuple[int, ...], ...]
    """For each class, its value in each part. Only combinations that occurred are classes."""
    catch: tuple[int, ...]
    """The classes that the user wants to find."""
    catch_codes: bool = False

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
        """`Fail`, or `Fail or Withdrawn`."""
        classes = self.classes
        return listed((classes[code] for code in self.catch), "or", most=4)

    def codes(self, table: Table) -> Ints:
        """Each row's class; BLANK where it is blank or is not one of the classes."""
        keys = _combined(self.parts, table)
        known = np.ravel_multi_index(tuple(np.array(self.combinations).T + 1), _shape(self.parts))
        place = np.minimum(np.searchsorted(known, keys), len(known) - 1)
        codes: Ints = np.where(known[place] == keys, place, BLANK)
        if self.catch_codes:
            codes[holds_code(self.parts, table)] = self.catch[0]
        return codes


def outcome_for(table: Table, names: tuple[str, ...], choices: ColumnChoices) -> Outcome:
    if not names:
        raise Problem(
            f"{table.name} has no column that could be the outcome.",
            f"An outcome needs numbers, or from 2 to {MOST_CLASSES} different values.",
        )
    parts = tuple(_part(table[name], choices.of(name)) for name in names)
    keys, counts = np.unique(_combined(parts, table), return_counts=True)
    combinations = np.array(np.unravel_index(keys, _shape(parts))).T - 1
    complete = (combinations != BLANK).all(axis=1)
    for part, codes in zip(parts, combinations.T, strict=True):
        complete &= ~np.isin(codes, _pending(part.attribute.categories))
    outcome = Outcome(parts, tuple(map(tuple, combinations[complete].tolist())), (), bool(choices.catch_codes))
    _check_class_count(outcome)
    return replace(outcome, catch=_chosen_catch(outcome, choices.catch) or _usual_catch(outcome, counts[complete]))


def outcome_of_classes(name: str, classes: tuple[str, ...], counts: Floats) -> Outcome:
    """For a model that comes without a table."""
    part = Coding(Attribute(name=name, categories=classes))
    outcome = Outcome((part,), tuple((code,) for code in range(len(classes))), ())
    return replace(outcome, catch=_usual_catch(outcome, counts))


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


def _pending(values: tuple[str, ...]) -> list[int]:
    """A dash or TBC is no result, unless it is one of only two answers, or a minus beside a plus."""
    codes = [code for code, value in enumerate(values) if is_pending(value)]
    return codes if len(values) - len(codes) > 1 and "+" not in values else []


def _band_per_value(column: Column, coding: Coding) -> Bands:
    """A few whole numbers are classes as they stand."""
    levels = column.levels
    if len(levels) > 2 and (len(levels) > MOST_WHOLE_VALUES or (levels % 1).any()):
        raise NeedsBands(
            f"{column.name} is a number with {len(levels):,} different values, so it needs bands to be the outcome.",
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
    if count < 2:
        found = f"only one value, {outcome.classes[0]}" if count else "no values"
        raise Problem(
            f"The outcome, {outcome.name}, has {found}.",
            "A model needs at least two results to tell apart. Choose another outcome, or change its bands.",
        )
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


def _usual_catch(outcome: Outcome, counts: Ints | Floats) -> tuple[int, ...]:
    """Failing words, else the worst band, else the rarest."""
    first, classes = outcome.parts[0].attribute, range(len(counts))
    values = [first.values[combination[0]] for combination in outcome.combinations]
    failing = tuple(code for code in classes if is_failing(first.name, values[code]))
    if 0 < len(failing) < len(counts):
        return failing
    if first.ordered or first.is_number:
        graded = [code for code in classes if first.is_number or not is_no_grade(values[code])] or classes
        return (graded[-1 if more_is_worse(first.name) else 0],)
    if {"F", "P"} <= set(letters := list(map(str.upper, values))):
        return (letters.index("F"),)
    return (int(counts.argmin()),)
