"""Columns that are filled in only where the answer is yes, such as `Y` for pupil premium."""

from dataclasses import replace

import numpy as np

from bayesgui.basics.arrays import BLANK, look_up
from bayesgui.tables.cells.synonyms import truth_of
from bayesgui.tables.column import Column

NO, YES = "No", "Yes"


def holds_only_yes(column: Column) -> bool:
    """Yes, in any spelling, in some rows, and nothing at all in others."""
    if column.kind != "category" or not column.values:
        return False
    if not all(map(truth_of, column.values)):
        return False
    is_no = np.equal(column.texts, "")
    if column.unknown_rows is not None:
        is_no &= ~column.unknown_rows
    return bool(is_no.any())


def with_blanks_as_no(column: Column) -> Column:
    """The cells keep their texts. A row that is blank for want of a record stays unknown."""
    answers = [_answer(value) for value in column.values]
    values = tuple(dict.fromkeys([NO, YES, *answers]))
    place_of = {value: place for place, value in enumerate(values)}
    places = np.array([place_of[answer] for answer in answers], dtype=np.int32)
    cell_codes = look_up(places, column.cell_codes, BLANK).astype(np.int32)
    cell_codes[column.cell_texts == ""] = place_of[NO]
    answered = replace(column, cell_codes=cell_codes, values=values, ordered=False, blank_is_no=True)
    if column.unknown_rows is None:
        return answered
    unknown_cell = len(cell_codes)
    return replace(
        answered,
        cells=np.where(column.unknown_rows & (column.texts == ""), unknown_cell, column.cells),
        cell_texts=np.append(column.cell_texts, ""),
        cell_codes=np.append(cell_codes, np.int32(BLANK)),
    )


def _answer(value: str) -> str:
    if truth_of(value):
        return YES
    if truth_of(value) is False:
        return NO
    return value
