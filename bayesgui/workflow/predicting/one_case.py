"""A case typed into a form, put through the same matching and predicting as a whole file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.examples import Examples
from bayesgui.prepare.missing.gaps import EMPTY, gap_key
from bayesgui.tables.build import category_column, table_of
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import typed_column
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.match_choices import Answer, MatchChoices
from bayesgui.workflow.predicting.matched import Matched
from bayesgui.workflow.predicting.predictions import Predictions, left_out_names, match_to

Case = Mapping[str, str]
"""What is typed for each attribute. One that is left out is blank."""

_ALL_DIGITS = 17


@dataclass(frozen=True, eq=False)
class OpenedRow:
    """A row of a predicted file, as the start of a case."""

    predictions: Predictions
    row: int

    @cached_property
    def case(self) -> Case:
        """With every digit, so that a value beside a cut point stays on its own side."""
        return self.spelled(_ALL_DIGITS)

    @property
    def chances(self) -> Floats | None:
        return None if self.predictions.too_little[self.row] else self.predictions.chances[self.row]

    def spelled(self, digits: int) -> Case:
        matched = self.predictions.matched
        examples = matched.examples
        as_counted = {one.name: self._text(examples, at, digits) for at, one in enumerate(examples.attributes)}
        own_grades = {name: grades[self.row] for name, grades in matched.unseen_grades.items() if grades[self.row]}
        return as_counted | own_grades

    def _text(self, examples: Examples, at: int, digits: int) -> str:
        """An estimate is no value of the row's, so its field is empty."""
        attribute = examples.attributes[at]
        rank = examples.ranks[at, self.row]
        if rank == BLANK or examples.source_of_estimate(at, self.row):
            return ""
        if attribute.is_number:
            return attribute.show(float(examples.levels[at][rank]), digits)
        return attribute.values[int(rank)]


def match_case(model: Model, case: Case, opened: OpenedRow | None = None) -> Matched:
    """What the user said of an opened row's file (go without this, accept that) holds for the row too."""
    needed = set(model.needed)
    given = (one for one in model.preparation.codings if one.name in needed or case.get(one.name))
    columns = [_column(one, case.get(one.name, "").strip()) for one in given]
    answers: dict[str, Answer] = {}
    if opened:
        without = left_out_names(opened.predictions.matched)
        unchanged = (name for name, text in opened.case.items() if case.get(name) == text)
        answers = {name: Answer(without=name in without, accepted=True) for name in unchanged}
    return match_to(model, replace(table_of("The case", columns), row_numbers=np.array([1])), MatchChoices(answers))


def _column(coding: Coding, text: str) -> Column:
    """An untouched field is unknown. An absence is typed by name, and becomes the cell that it was learned from."""
    if not text:
        return replace(typed_column(coding.name, [text], coding.kind), unknown_rows=np.array([True]))
    for absence in coding.attribute.absences:
        if gap_key(text) == gap_key(absence.name):
            blank = typed_column(coding.name, [EMPTY], coding.kind)
            return replace(blank, cell_texts=np.array([absence.texts[0]], dtype=object))
    if not coding.attribute.is_number:
        return category_column(coding.name, np.array([0]), [text])
    return typed_column(coding.name, [text], coding.kind)
