"""Codes such as X (absent) that a band of grades, such as Below 4, has taken in. They may or may not belong there."""

import numpy as np

from bayesgui.basics.arrays import Flags, look_up
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.vocabulary import is_no_grade
from bayesgui.tables.kinds import value_key
from bayesgui.tables.table import Table


def banded_codes(part: Coding) -> dict[str, str]:
    """Each code that shares a band with real grades, and the name of that band."""
    if not part.attribute.ordered:
        return {}
    with_grades = {band for value, band in part.members if not is_no_grade(value)}
    names = part.attribute.categories
    return {value: names[band] for value, band in part.members if band in with_grades and is_no_grade(value)}


def holds_banded_code(parts: tuple[Coding, ...], table: Table) -> Flags:
    found = np.zeros(len(table), dtype=bool)
    for part in parts:
        codes = set(map(value_key, banded_codes(part)))
        if codes:
            column = part.typed(table[part.name])
            is_code = np.array([value_key(value) in codes for value in column.values], dtype=bool)
            found |= look_up(is_code, column.codes, False)
    return found
