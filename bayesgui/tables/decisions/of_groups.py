"""A value that is written once for a run of rows, with blanks or ditto marks below it."""

import re

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.wording import spelling_key
from bayesgui.tables.cells.labels import names_rows
from bayesgui.tables.grid import RawColumn
from bayesgui.tables.source import Reading

_GROUP = re.compile(
    r"((class|form|tutor|year|reg|teaching) )?(class|form|tutor|teacher|group|year|house|set|section|school|campus"
    r"|homeroom|cohort|term|subject|course|department|district|region|klasse|classe|clase|班级)( name)?"
)
_DITTO = frozenset({'"', "”", "''", "〃", "ditto", "Ditto", "-do-", "as above"})
_FEW_TEXTS = 2000
_ENOUGH_ROWS = 12


def filled_down(name: str, cells: RawColumn, reading: Reading, *, leads: bool) -> tuple[RawColumn, list[Notice]]:
    """`leads` says that it is the first column, where a report puts what its rows are grouped by."""
    others = tuple(pair for pair in reading.filled_down if spelling_key(pair[0]) != spelling_key(name))
    chosen = next((pair[1] for pair in reading.filled_down if pair not in others), None)
    fill, leave = (replace(reading, filled_down=(*others, (name, wanted))) for wanted in (True, False))
    if not cells.filled[0]:
        return cells, []
    dittos = np.flatnonzero([text in _DITTO for text in cells.texts]) if len(cells.texts) < _FEW_TEXTS else ()
    own = ~np.isin(cells.codes, dittos) if len(dittos) else cells.filled
    if own.all():
        return cells, []
    gaps = "ditto marks" if len(dittos) else "blanks"
    once, is_group = _is_written_once(cells), _GROUP.fullmatch(spelling_key(name))
    sure = bool(len(dittos) or (once and own.mean() <= 1 / 4 and is_group))
    if sure if chosen is None else chosen:
        above = np.maximum.accumulate(np.where(own, np.arange(len(own)), 0))
        return cells.take(above), [
            Notice(f"{name}: {gaps} were read as the value above.", (Overrule("Leave them as they are", leave),))
        ]
    if sure or (once and len(cells.texts) > 3 and len(own) >= _ENOUGH_ROWS and (leads or is_group or names_rows(name))):
        offers = (Overrule("Fill them in", fill), *[Overrule("Leave them as they are", leave)] * (chosen is None))
        return cells, [Notice(f"{name}: its {gaps} may stand for the value above.", offers, urgent=chosen is None)]
    return cells, []


def _is_written_once(cells: RawColumn) -> bool:
    """Values seldom come again, and nearly every one has a blank below it."""
    filled = cells.filled
    count, followed = np.count_nonzero(filled), np.count_nonzero(filled[:-1] & ~filled[1:])
    return bool(count <= len(filled) / 2 and followed >= 0.8 * count and len(cells.texts) - 1 >= 0.7 * count)
