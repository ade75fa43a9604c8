"""The thing to predict: its classes, which of them to catch, and each row's class."""

import dataclasses
from functools import cached_property

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, look_up, ratio
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.examples import Examples
from bayesgui.prepare.outcomes.banded_codes import holds_banded_code
from bayesgui.prepare.outcomes.scale import GradeScale, MarkScale
from bayesgui.stats.scores import predicted_classes
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import as_kind
from bayesgui.tables.table import Table

MOST_WHOLE_VALUES = 10
_MOST_FAR_APART_VALUES = 5
_FEWEST_FINE_GRADES = 5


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
        return tuple(map(self._class_name, self.combinations))

    def _class_name(self, combination: tuple[int, ...]) -> str:
        """`Fail`, or for a joint outcome `Maths=Fail, English=Pass`."""
        values = [part.attribute.values[code] for part, code in zip(self.parts, combination, strict=True)]
        if len(values) == 1:
            return values[0]
        return ", ".join(f"{part.name}={value}" for part, value in zip(self.parts, values, strict=True))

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
        keys = combination_keys(self.parts, table)
        known = np.ravel_multi_index(tuple(np.array(self.combinations).T + 1), key_shape(self.parts))
        place = np.minimum(np.searchsorted(known, keys), len(known) - 1)
        codes: Ints = np.where(known[place] == keys, place, BLANK)
        if self.catch_codes:
            codes[holds_code(self.parts, table)] = self.catch[0]
        if self.drops_banded_codes:
            codes[holds_banded_code(self.parts, table)] = BLANK
        return codes


def is_mark(column: Column) -> bool:
    """A number that is not classes as it stands, as two values or a few whole ones are."""
    levels = column.levels
    if column.kind != "number" or len(levels) <= 2:
        return False
    is_spread_out = len(levels) > _MOST_FAR_APART_VALUES and levels[-1] - levels[0] > MOST_WHOLE_VALUES
    return bool(len(levels) > MOST_WHOLE_VALUES or is_spread_out or (levels % 1).any())


def holds_code(parts: tuple[Coding, ...], table: Table) -> Flags:
    """The rows where a number outcome has a code such as `abs` in place of its number."""
    found = np.zeros(len(table), dtype=bool)
    for column in (table[part.name] for part in parts if part.attribute.is_number):
        without_number = as_kind(column, "number").blank if column.kind != "number" else column.blank
        if without_number.any():
            found[without_number] |= ~as_kind(column.take(without_number), "category").blank
    return found


def key_shape(parts: tuple[Coding, ...]) -> tuple[int, ...]:
    return tuple(len(part.attribute.values) + 1 for part in parts)


def combination_keys(parts: tuple[Coding, ...], table: Table) -> Ints:
    """One whole number for each row's combination of values, blanks included."""
    codes = []
    for part in parts:
        coded = part.code(table[part.name])
        values = coded.ranks
        if part.attribute.bands:
            values = look_up(part.attribute.bands.codes(coded.levels), coded.ranks, BLANK)
        codes.append(values + 1)
    return np.asarray(np.ravel_multi_index(tuple(codes), key_shape(parts)))
