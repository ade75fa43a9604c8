"""How a column becomes an attribute. It is fixed in training, and then governs every later file."""

from dataclasses import dataclass, replace
from itertools import accumulate, compress

import numpy as np
from msgspec import Struct, structs

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, count_each, look_up
from bayesgui.basics.problem import Problem
from bayesgui.prepare.bands import BandRule, parse_cut
from bayesgui.prepare.choices import ColumnChoice, Group, Grouping
from bayesgui.prepare.examples import Attribute
from bayesgui.prepare.scales.notation import PER_CENT, Notation, notation_of, out_of, with_codes_of_training
from bayesgui.prepare.scales.quantiles import Quantiles
from bayesgui.prepare.scales.unseen_grades import nearest_grades, number_for_ungraded, with_ungraded_as
from bayesgui.tables.cells.blanks import is_code
from bayesgui.tables.cells.synonyms import plain_words
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import as_kind, value_key, with_real_words
from bayesgui.tables.source import Kind
from bayesgui.tables.yes_or_no import with_blanks_as_no


class Pool(Struct, frozen=True):
    """The category of the words that were too rare to keep. The model lacks them, so any word it lacks joins them."""

    code: int
    share: float
    """Of the filled training cells."""


@dataclass(frozen=True, eq=False)
class Coded:
    ranks: Ints
    levels: Floats
    unknown: Flags
    """Rows whose value the model has not met. They count as blank, or as rare words where the model has a pool."""


class Coding(Struct, frozen=True, omit_defaults=True):
    attribute: Attribute
    members: tuple[tuple[str, int], ...] = ()
    """The sheet's values that were merged or renamed, each with the index of its category."""
    spread: Quantiles | None = None
    exact: tuple[float, ...] = ()
    """For an outcome whose few numbers are its classes. Any other number is none of them, and counts as blank."""
    pool: Pool | None = None
    blank_is_no: bool = False
    notation: Notation = Notation()
    unseen_grades: tuple[tuple[str, int], ...] = ()
    """The grades of its scale that training lacked, each with the index of the nearest category."""
    ungraded: float | None = None
    """What a U counts as, among grades that are numbers."""

    @property
    def name(self) -> str:
        return self.attribute.name

    @property
    def kind(self) -> Kind:
        return "date" if self.attribute.is_date else "number" if self.attribute.is_number else "category"

    @property
    def total(self) -> int:
        """What its marks were out of, where that was written; else 0."""
        return PER_CENT if self.attribute.unit == "%" else self.notation.total

    @property
    def code_of(self) -> dict[str, int]:
        """Each value that it knows, with the index of its category."""
        categories = {name: code for code, name in enumerate(self.attribute.categories)}
        return categories | dict(self.members) | dict(self.unseen_grades)

    def typed(self, column: Column) -> Column:
        """The column read as it was in training."""
        typed = as_kind(column, self.kind)
        if self.kind == "category":
            typed = with_real_words(typed, self.attribute.categories)
        if self.kind == "number":
            typed = with_codes_of_training(typed, self.notation, self.spread)
        if self.ungraded is not None:
            typed = with_ungraded_as(typed, self.ungraded)
        if self.total:
            typed = out_of(typed, self.total, self.attribute.unit)
        if self.attribute.codes_removed:
            typed = self._with_codes_blank(typed)
        return with_blanks_as_no(typed) if self.blank_is_no else typed

    def with_attribute(self, attribute: Attribute) -> "Coding":
        """The same column's attribute after more was learned, which may have taken codes from its categories."""
        removed = attribute.codes_removed - self.attribute.codes_removed
        members = tuple((member, code - removed) for member, code in self.members if code >= removed)
        unseen = tuple((grade, code - removed) for grade, code in self.unseen_grades if code >= removed)
        pool = self.pool and Pool(self.pool.code - removed, self.pool.share)
        return structs.replace(self, attribute=attribute, members=members, unseen_grades=unseen, pool=pool)

    def with_unseen_grades(self, column: Column) -> "Coding":
        """Ready for the grades that its training column lacks. Not for an outcome, whose real grades are scored."""
        if self.kind == "number":
            return structs.replace(self, ungraded=number_for_ungraded(column))
        code_of = self.code_of
        names = set(map(value_key, code_of))
        pairs = nearest_grades(column).items()
        unseen = tuple((grade, code_of[nearest]) for grade, nearest in pairs if value_key(grade) not in names)
        return structs.replace(self, unseen_grades=unseen)

    def _with_codes_blank(self, column: Column) -> Column:
        grades = set(map(value_key, self.code_of))
        is_grade = np.array([value_key(value) in grades or not is_code(value) for value in column.values], dtype=bool)
        new_codes = np.where(is_grade, is_grade.cumsum() - 1, BLANK)
        values = tuple(compress(column.values, is_grade))
        return replace(column, cell_codes=look_up(new_codes, column.cell_codes, BLANK), values=values)

    def code(self, column: Column) -> Coded:
        typed = self.typed(column)
        if self.attribute.is_number:
            if not self.exact:
                return Coded(typed.codes, typed.levels, np.zeros(len(column), dtype=bool))
            unknown = look_up(~np.isin(typed.levels, self.exact), typed.codes, False)
            return Coded(np.where(unknown, BLANK, typed.codes), typed.levels, unknown)
        known = self.code_of
        alike = {value_key(name): code for name, code in known.items()}
        plain = plain_words([*alike, *map(value_key, typed.values)])
        kept_apart = len({plain.get(key, key) for key in alike}) < len(known)
        meant = {plain[key]: code for key, code in alike.items() if key in plain}
        alike = {key: meant[word] for key, word in plain.items() if word in meant} | alike
        codes = [known[value] if value in known else alike.get(value_key(value), BLANK) for value in typed.values]
        of_cell = look_up(np.array(codes, dtype=np.int32), typed.cell_codes, BLANK)
        if kept_apart:  # Training kept `a` from `A`, or `J` from `Ja`, but this file's reader may have joined them.
            of_cell[:] = [known.get(text, code) for text, code in zip(typed.cell_texts, of_cell.tolist(), strict=True)]
        ranks = of_cell[typed.cells]
        unknown = (ranks == BLANK) & ~typed.blank
        if self.pool:
            ranks[unknown] = self.pool.code
        return Coded(ranks, np.empty(0), unknown)


def coding_for(column: Column, choice: ColumnChoice) -> Coding:
    """Without bands: where a number's cut points lie is learned later, from training rows alone."""
    if column.is_measured:
        attribute = Attribute(name=column.name, is_number=True, unit=column.unit, is_date=column.kind == "date")
        spread = Quantiles.of(column.levels, counts_of(column)) if column.distinct else None
        return Coding(attribute, spread=spread, notation=notation_of(column))
    grouping = grouping_for(column, choice)
    members = tuple(
        (member, code) for code, group in enumerate(grouping.groups) for member in group.members if member != group.name
    )
    names = tuple(group.name for group in grouping.groups)
    attribute = Attribute(name=column.name, categories=names, ordered=grouping.ordered)
    return Coding(attribute, members, pool=_pool(column, grouping), blank_is_no=column.blank_is_no)


def _pool(column: Column, grouping: Grouping) -> Pool | None:
    for code, group in enumerate(grouping.groups):
        if column.pool in group.members:
            counts = counts_of(column)
            pooled = counts[column.values.index(column.pool)]
            return Pool(code, round(float(pooled / counts.sum()), 2))
    return None


def counts_of(column: Column) -> Floats:
    """How many rows have each of its levels or values."""
    return count_each(column.codes, column.distinct).astype(np.float64)


def grouping_for(column: Column, choice: ColumnChoice) -> Grouping:
    """The column's categories after the user's merging, renaming and ordering: each value in exactly one group."""
    grouping = choice.grouping or (choice.bands and _grades_in_bands(column, choice.bands))
    if not grouping:
        return Grouping(tuple(Group(value, (value,)) for value in column.values), column.ordered)
    group_of = {value_key(member): group.name for group in grouping.groups for member in group.members}
    group_of = {value_key(group.name): group.name for group in grouping.groups} | group_of
    members: dict[str, list[str]] = {group.name: [] for group in grouping.groups}
    for value in column.values:
        members.setdefault(group_of.get(value_key(value), value), []).append(value)
    return Grouping(tuple(Group(name, tuple(values)) for name, values in members.items() if values), grouping.ordered)


def _grades_in_bands(column: Column, rule: BandRule) -> Grouping:
    """Band grades such as U and 1 to 9, where a word counts as the number that follows it in the order."""
    numbers = [parse_cut(value) for value in column.values]
    known = [number for number in numbers if number is not None]
    if not known or (len(known) < len(numbers) and not column.ordered):
        raise Problem(f"{column.name} holds words, so it cannot be cut into bands.", "Merge its categories instead.")
    downward = accumulate(reversed(numbers), lambda after, this: after if this is None else this, initial=max(known))
    filled = np.array(list(downward)[:0:-1], dtype=np.float64)
    levels, level_of_value = np.unique(filled, return_inverse=True)
    bands = rule.learn(levels, np.bincount(level_of_value, counts_of(column)).astype(np.float64)[:, None])
    values = np.array(column.values, dtype=object)
    groups = (Group(name, tuple(values[bands.codes(filled) == code])) for code, name in enumerate(bands.names))
    return Grouping(tuple(groups), ordered=True)
