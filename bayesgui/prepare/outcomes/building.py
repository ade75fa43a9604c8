"""From a table's columns and the user's choices to an Outcome."""

import math

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.arrays import BLANK, Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted, spelling_key
from bayesgui.prepare.bands import BandRule, Bands
from bayesgui.prepare.choices import ColumnChoice, ColumnChoices
from bayesgui.prepare.coding import Coding, coding_for, counts_of
from bayesgui.prepare.examples import Attribute
from bayesgui.prepare.outcomes.banded_codes import banded_codes
from bayesgui.prepare.outcomes.catch import CatchGuess, catch_by_words, guess_catch
from bayesgui.prepare.outcomes.outcome import NeedsBands, Outcome, combination_keys, is_mark, key_shape
from bayesgui.prepare.outcomes.scale import step_between
from bayesgui.prepare.roles import MOST_CLASSES
from bayesgui.prepare.vocabulary import is_pending
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

_FEWEST_FINE_BANDS = 3
_MOST_FINE_BANDS = 10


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


def catch_guess(outcome: Outcome, table: Table, classes: Ints) -> CatchGuess:
    first = outcome.parts[0].attribute
    values = [first.values[combination[0]] for combination in outcome.combinations]
    return guess_catch(table, [part.name for part in outcome.parts], first, values, classes)


def _part(column: Column, choice: ColumnChoice) -> Coding:
    if column.kind == "date":
        raise Problem(f"{column.name} holds dates, so it cannot be the outcome.", "Choose another column.")
    coding = coding_for(column, choice)
    if column.kind != "number":
        return coding
    if choice.bands is None:
        bands = _band_per_value(column, coding)
        coding = replace(coding, exact=tuple(column.levels.tolist()))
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
    keys = np.unique(combination_keys(parts, table))
    combinations = np.array(np.unravel_index(keys, key_shape(parts))).T - 1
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
