"""A case typed into a form, put through the same matching and predicting as a whole file."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from bayesgui.prepare.coding import Coding
from bayesgui.prepare.examples import Examples
from bayesgui.tables.build import category_column, table_of
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import typed_column
from bayesgui.workflow.match_choices import Answer, MatchChoices
from bayesgui.workflow.matching import Matched
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting import match_to

Case = Mapping[str, str]
"""What is typed for each attribute. One that is left out is blank."""

_ALL_DIGITS = 17


def match_case(model: Model, case: Case, without: Collection[str] = ()) -> Matched:
    """`without` names what the file that the case came from went without."""
    needed = set(model.needed)
    columns = [_column(one, case.get(one.name, "").strip()) for one in model.preparation.codings if one.name in needed]
    choices = MatchChoices({name: Answer(without=True) for name in without if name in needed and not case.get(name)})
    return match_to(model, replace(table_of("The case", columns), row_numbers=np.array([1])), choices)


def case_of(examples: Examples, row: int) -> dict[str, str]:
    """With every digit, so that a value beside a cut point stays on its own side."""
    case = {attribute.name: examples.text(at, row) for at, attribute in enumerate(examples.attributes)}
    for at, attribute in enumerate(examples.attributes):
        if attribute.is_number and (rank := examples.ranks[at, row]) >= 0:
            case[attribute.name] = attribute.show(float(examples.levels[at][rank]), _ALL_DIGITS)
    return case


def _column(coding: Coding, text: str) -> Column:
    if text and not coding.attribute.is_number:
        return category_column(coding.name, np.array([0]), [text])
    return typed_column(coding.name, [text], coding.kind)
