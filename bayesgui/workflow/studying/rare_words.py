"""Words that few pupils share. Models, networks and reports spell out categories, so these must not become any."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import auto

import numpy as np

from bayesgui.basics.arrays import BLANK, Ints, look_up
from bayesgui.basics.languages import words
from bayesgui.basics.notice import Notice, NoticeKind, Overrule
from bayesgui.basics.wording import listed, word_count
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.pupil_labels import ENOUGH_PUPILS, pupils_of, pupils_per_value
from bayesgui.prepare.vocabulary import is_headed_as_the_result
from bayesgui.tables.cells.blanks import is_code
from bayesgui.tables.cells.known_scales import share_a_scale
from bayesgui.tables.cells.order import in_order, is_step
from bayesgui.tables.cells.synonyms import plain_words
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import as_kind, value_key
from bayesgui.tables.table import Table

POOL = "(rare words)"
_ENOUGH_SHARE = 1 / 5
_FEWEST_PUPILS = 2
_WORDS_IN_A_CLASS_NAME = 3
_FEW_CLASSES = 7
_ROWS_IN_A_SMALL_CLASS = 3
_MOST_REMARKS = 0.1
_MOST_RARE_CLASSES = 3
_MOST_STEPS = 200


class RareWordNotice(NoticeKind):
    POOLED = auto()
    REMARKS_IN_OUTCOME = auto()


@dataclass(frozen=True, eq=False)
class RareWords:
    """Finds a table's rare words, and takes them out of its columns. The cells keep their texts, for exports."""

    choices: ColumnChoices
    pupils: Ints | None
    enough: int
    """So many pupils make a word common."""

    @staticmethod
    def of(table: Table, choices: ColumnChoices) -> "RareWords":
        """Under 21 pupils, one in five is enough: a word so widespread points to nobody, and textbooks need it."""
        pupils = pupils_of(table)
        pupil_count = len(table) if pupils is None else int(pupils.max()) + 1
        enough = min(ENOUGH_PUPILS, max(_FEWEST_PUPILS, math.ceil(_ENOUGH_SHARE * pupil_count)))
        return RareWords(choices, pupils, enough)

    def found_in(self, column: Column) -> dict[str, int]:
        """Each rare word, with the number of its pupils."""
        choice = self.choices.of(column.name)
        if column.is_measured or choice.keep_rare:
            return {}
        counts = pupils_per_value(column, self.pupils)
        rare = {column.values[code]: int(counts[code]) for code in np.flatnonzero(counts < self.enough)}
        if not rare:
            return {}
        named = {value_key(member) for group in choice.groups for member in group.members}
        known = _known_words(column, counts, rare)
        return {word: count for word, count in rare.items() if word not in known and value_key(word) not in named}

    def remarks_in(self, outcome: Column) -> set[str]:
        """A phrase that one pupil alone has, or a few have at length. A single word is a class name, however rare."""
        rare = self._unknown_results(outcome)
        lengths = [word_count(value) for value in outcome.values if value not in rare]
        longest_name = max([_WORDS_IN_A_CLASS_NAME, *lengths])
        remarks = set()
        for value, pupil_count in rare.items():
            is_one_off_phrase = pupil_count == 1 and word_count(value) > 1
            if is_one_off_phrase or word_count(value) > longest_name:
                remarks.add(value)
        return remarks

    def _unknown_results(self, outcome: Column) -> dict[str, int]:
        """Its rare words, less the results to catch and known ones such as Withdrawn."""
        to_catch = set(map(value_key, self.choices.catch))
        known = words("failing", "passing", "denial")
        rare = self.found_in(outcome)
        return {
            word: count for word, count in rare.items() if value_key(word) not in to_catch and not known.covers(word)
        }

    def are_notes(self, column: Column) -> bool:
        """Whether it is no likely outcome: it is strewn with one-off words, or most of its many words are rare."""
        one_offs = {word for word, count in self._unknown_results(column).items() if count == 1}
        remarks = self.remarks_in(column) | one_offs
        if remarks and column.distinct - len(remarks) < 2:
            return True
        filled = np.count_nonzero(~column.blank)
        if len(remarks) > max(_MOST_RARE_CLASSES - 1, _MOST_REMARKS * filled):
            return not is_headed_as_the_result(column)
        # In one class, most grades are rare.
        if column.distinct <= min(_FEW_CLASSES, filled / _ROWS_IN_A_SMALL_CLASS):
            return False
        rare_classes = len(self.found_in(column)) - len(remarks)
        return rare_classes > max(_MOST_RARE_CLASSES, (column.distinct - len(remarks)) / 2)

    def pooled(self, column: Column) -> Column:
        """Rare words become one value. They are unknown where even that would be rare, or has no place in an order."""
        if column.kind == "text":
            column = replace(as_kind(column, "category"), identifies=True, is_id=column.is_id)
        rare = self.found_in(column)
        if not rare:
            return column
        rest = _without(column, rare)
        is_rare = rest.blank & ~column.blank
        if rest.ordered or self._pupil_count(np.flatnonzero(is_rare)) < self.enough:
            return rest
        was_rare = (rest.cell_codes == BLANK) & (column.cell_codes != BLANK)
        cell_codes = np.where(was_rare, len(rest.values), rest.cell_codes).astype(np.int32)
        return replace(rest, cell_codes=cell_codes, values=(*rest.values, POOL), unknown_rows=column.unknown_rows)

    def without_remarks(self, outcome: Column) -> Column:
        remarks = self.remarks_in(outcome)
        return _without(outcome, remarks) if remarks else outcome

    def notices(
        self, attributes: Sequence[Column], outcomes: Sequence[Column], choices: ColumnChoices
    ) -> Iterator[Notice]:
        """They quote no word, because the report repeats them."""
        pooled = [column.name for column in attributes if column.pool]
        if pooled:
            text = (
                f"Words that fewer than {self.enough} pupils share are hidden in {listed(pooled)}, "
                "so that no model or report repeats them."
            )
            yield Notice(text, _keeping(pooled, choices), kind=RareWordNotice.POOLED, columns=tuple(pooled))
        remarked = [column.name for column in outcomes if column.pool]
        if remarked:
            text = f"Remarks count as no result in {listed(remarked)}, so that no model or report repeats them."
            yield Notice(
                text, _keeping(remarked, choices), kind=RareWordNotice.REMARKS_IN_OUTCOME, columns=tuple(remarked)
            )

    def _pupil_count(self, rows: Ints) -> int:
        return len(rows) if self.pupils is None else len(np.unique(self.pupils[rows]))


def _keeping(names: Sequence[str], choices: ColumnChoices) -> tuple[Overrule, ...]:
    if len(names) == 1:
        return (Overrule("Keep them", choices.changed(names, keep_rare=True)),)
    return tuple(Overrule(f"Keep them in {name}", choices.changed([name], keep_rare=True)) for name in names)


def _known_words(column: Column, counts: Ints, rare: Collection[str]) -> set[str]:
    """Words that the app itself knows for such a column: steps of its scale, yes and no, and codes such as `abs`."""
    if column.identifies or column.distinct > _MOST_STEPS:
        return set()
    common = [value for value in column.values if value not in rare]
    known = {word for word in rare if is_code(word) or share_a_scale(word, common)}
    known |= {word for word in rare if plain_words([value_key(word), *map(value_key, common)])}
    on_a_scale = np.array([is_step(value) for value in column.values])
    steps = [value for value, found in zip(column.values, on_a_scale, strict=True) if found]
    _, are_one_scale = in_order(column.name, steps)
    if are_one_scale and counts[on_a_scale].sum() > counts.sum() / 2:
        known.update(steps)
    return known


def _without(column: Column, rare: Collection[str]) -> Column:
    """Their rows become unknown, which is not the same as having no mark."""
    values, ordered = in_order(column.name, [value for value in column.values if value not in rare])
    place_of = {value: place for place, value in enumerate(values)}
    places = np.array([place_of.get(value, BLANK) for value in column.values], dtype=np.int32)
    cell_codes = look_up(places, column.cell_codes, BLANK)
    unknown_rows = (cell_codes[column.cells] == BLANK) & ~column.blank
    if column.unknown_rows is not None:
        unknown_rows |= column.unknown_rows
    return replace(
        column, cell_codes=cell_codes, values=tuple(values), ordered=ordered, unknown_rows=unknown_rows, pool=POOL
    )
