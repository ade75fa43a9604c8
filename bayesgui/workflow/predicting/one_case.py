"""A case typed into a form, put through the same matching and predicting as a whole file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats
from bayesgui.prepare.coding import Coding
from bayesgui.tables.build import category_column, table_of
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import typed_column
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.match_choices import Answer, MatchChoices
from bayesgui.workflow.predicting.matching import Matched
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
        examples = self.predictions.matched.examples
        case = {attribute.name: examples.text(at, self.row) for at, attribute in enumerate(examples.attributes)}
        for at, attribute in enumerate(examples.attributes):
            if attribute.is_number and (rank := examples.ranks[at, self.row]) != BLANK:
                case[attribute.name] = attribute.show(float(examples.levels[at][rank]), digits)
        return case


def match_case(model: Model, case: Case, opened: OpenedRow | None = None) -> Matched:
    """What the user said of an opened row's file (go without this, accept that) holds for the row too."""
    needed = set(model.needed)
    columns = [_column(one, case.get(one.name, "").strip()) for one in model.preparation.codings if one.name in needed]
    answers: dict[str, Answer] = {}
    if opened:
        without = left_out_names(opened.predictions.matched)
        unchanged = (name for name in needed if case.get(name) == opened.case[name])
        answers = {name: Answer(without=name in without, accepted=True) for name in unchanged}
    return match_to(model, replace(table_of("The case", columns), row_numbers=np.array([1])), MatchChoices(answers))


def _column(coding: Coding, text: str) -> Column:
    if text and not coding.attribute.is_number:
        return category_column(coding.name, np.array([0]), [text])
    return typed_column(coding.name, [text], coding.kind)
