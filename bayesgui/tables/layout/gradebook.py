"""Rows under the headings that describe the columns: points possible, due dates, posting status, units."""

import re
from collections.abc import Sequence

from bayesgui.tables.layout.profile import ColumnSample, Row, fitting, form_of, standing_out

_ROW_LABEL = re.compile(
    r"\(?(points( possible)?|possible (points|marks|score)"
    r"|(max\.?|maximum|total|full) (points?|marks?|score|grade)"
    r"|(marks?|points) available|out of|weight(ing)?s?|(due|assignment|test|assessment) date|date( due| set)?|due"
    r"|units?|pass mark)\)?:?",
    re.IGNORECASE,
)
_DASHES = ("-", "–")
_DESCRIPTION = re.compile(
    r"(manual|automatic) posting|muted|read only|(out of |max\.? |/ ?)\d+|%|percent(age)?|marks?|points?|pts|score"
    r"|grade|days?|hours?|hrs|h|mins?|minutes|years?|yrs|months|s|[ckm]?m|k?g|[£$€]|count|text|number|date|units?"
    r"|y/n|yes/no|dd/mm/y+",
    re.IGNORECASE,
)


def describes_columns(row: Row) -> bool:
    """By its words alone."""
    filled = [text for text in row if text]
    return bool(filled) and bool(_ROW_LABEL.fullmatch(filled[0]) or all(map(_is_description, filled)))


def _is_description(text: str) -> bool:
    return _DESCRIPTION.fullmatch(text.strip("()[]")) is not None or text in _DASHES


def is_gradebook_row(profiles: Sequence[ColumnSample], row: Row) -> bool:
    """It says so, or it names nobody and has only words or dates where the numbers belong."""
    cells = [(profile, text) for profile, text in zip(profiles, row, strict=True) if text]
    first, label = cells[0]
    if _ROW_LABEL.fullmatch(label) and not first.fits(label):
        return not any(profile.holds == "category" and profile.fits(text) for profile, text in cells)
    if fitting(profiles, row) or any(profile.holds == "name" and not _is_description(text) for profile, text in cells):
        return False
    odd = [text for profile, text in cells if profile.is_measured and profile.stands_out(text)]
    only_dashes = all(profile.is_measured and text in _DASHES for profile, text in cells)
    questions = any(len(text) > 2 for text in odd) and len(cells) > 2 and standing_out(profiles, row) == len(cells)
    if only_dashes or questions:
        return True
    return len(odd) > 1 or any(_is_description(text) or form_of(text) == "date" for text in odd)
