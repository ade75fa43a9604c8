"""A value that is written once for a run of rows. Ditto marks below it prove that; blanks only suggest it."""

import numpy as np

from bayesgui.basics.arrays import Flags
from bayesgui.basics.languages import words
from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.wording import spelling_key
from bayesgui.tables.cells.labels import names_rows
from bayesgui.tables.decisions.causes import ReaderNotice
from bayesgui.tables.decisions.choices import with_filling
from bayesgui.tables.grid import RawColumn
from bayesgui.tables.source import Reading

_DITTO_MARKS = frozenset({'"', "”", "''", "〃"})
_SHORT_WORD = 4
_MOST_TEXTS = 500
_ENOUGH_ROWS = 8
_FOLLOWED_BY_BLANK = 0.8
_DISTINCT = 0.7
_MOST_FILLED_IN_RELEASE_1 = 1 / 4


def filled_down(name: str, cells: RawColumn, reading: Reading, *, leads: bool) -> tuple[RawColumn, list[Notice]]:
    """`leads` says that it is the first column, where a report puts what its rows are grouped by."""
    dittos = _dittos(cells)
    has_dittos = bool(dittos.any())
    if not cells.filled[0] or dittos[0] or (cells.filled.all() and not has_dittos):
        return cells, []

    choices = {spelling_key(other): filled for other, filled in reading.filled_down}
    chosen = choices.get(spelling_key(name))
    fill = Overrule("Fill them in", with_filling(reading, name, filled=True))
    leave = Overrule("Leave them as they are", with_filling(reading, name, filled=False))

    if has_dittos and chosen is not False:
        text = f"{name}: ditto marks were read as the value above."
        return _filled(cells, dittos), [Notice(text, (leave,), kind=ReaderNotice.FILLED_DOWN, columns=(name,))]
    if chosen:
        text = f"{name}: blanks were read as the value above, as you chose."
        return _filled(cells, ~cells.filled), [Notice(text, (leave,), kind=ReaderNotice.FILLED_DOWN, columns=(name,))]
    if chosen is None and reading.fills_groups and _release_1_filled(name, cells):
        text = f"{name}: blanks were read as the value above, as when the project was made."
        return _filled(cells, ~cells.filled), [Notice(text, (leave,), kind=ReaderNotice.FILLED_DOWN, columns=(name,))]
    if chosen is False:
        text = f"{name}: no cell was filled in from above, as you chose."
        return cells, [Notice(text, (fill,), kind=ReaderNotice.MAY_FILL_DOWN, columns=(name,))]
    has_runs = len(cells.codes) >= _ENOUGH_ROWS and np.count_nonzero(cells.filled) > 1
    is_a_group = leads or names_rows(name) or words("group", "background").found_in(name)
    if has_runs and is_a_group and _is_written_once(cells):
        text = f"{name}: its blanks may stand for the value above. They were left blank."
        return cells, [Notice(text, (fill, leave), urgent=True, kind=ReaderNotice.MAY_FILL_DOWN, columns=(name,))]
    return cells, []


def _release_1_filled(name: str, cells: RawColumn) -> bool:
    is_sparse = bool(cells.filled.mean() <= _MOST_FILLED_IN_RELEASE_1)
    return is_sparse and _is_written_once(cells) and words("filled by release 1").covers(name)


def _dittos(cells: RawColumn) -> Flags:
    if len(cells.texts) > _MOST_TEXTS:
        return np.zeros(len(cells.codes), bool)
    is_ditto = np.array(list(map(_is_ditto, cells.texts)), bool)
    return is_ditto[cells.codes]


def _is_ditto(text: str) -> bool:
    if text in _DITTO_MARKS:
        return True
    # Without its dashes, -do- is a surname, and other short words may be initials or answers.
    is_short_word = text.isalpha() and text.lower() != text.upper() and len(text) <= _SHORT_WORD
    return not is_short_word and not text[:1].isdigit() and words("ditto").matches(text)


def _filled(cells: RawColumn, gaps: Flags) -> RawColumn:
    own_rows = np.where(gaps, 0, np.arange(len(gaps)))
    return cells.take(np.maximum.accumulate(own_rows))


def _is_written_once(cells: RawColumn) -> bool:
    """Values seldom come again, and nearly every one has a blank below it."""
    filled = cells.filled
    count = np.count_nonzero(filled)
    if count > len(filled) / 2:
        return False
    followed_by_blank = np.count_nonzero(filled[:-1] & ~filled[1:])
    distinct = len(cells.texts) - 1
    return bool(followed_by_blank >= _FOLLOWED_BY_BLANK * count and distinct >= _DISTINCT * count)
