"""The rows that are not pupils, or may not be. One is left out only if it cannot be a pupil, or the user says so."""

import hashlib
from collections.abc import Iterator

from bayesgui.basics.progress import ticking
from bayesgui.tables.layout.body import Body, Judgements, RowJudgement
from bayesgui.tables.layout.captions import captioned_rows, summary_blocks
from bayesgui.tables.layout.forms import column_codes, made_up_pupils, unused_rows
from bayesgui.tables.layout.notes import notes
from bayesgui.tables.layout.profile import Row
from bayesgui.tables.layout.repeats import repeated_headings
from bayesgui.tables.layout.sums import rows_that_add_up
from bayesgui.tables.source import Reading
from bayesgui.tables.table import OddRow, RowReason

_MOST_SET_APART = 12


def set_apart(body: Body, found: Judgements) -> Judgements:
    """Rows with none of a pupil's categories, that stand apart from the rest: figures, titles or newcomers."""
    breaks = body.breaks(found)
    doubted = []
    for row in body.suspects:
        if row in found or body.has_categories(row):
            continue
        follows_a_break = row - 1 in doubted or (breaks[row - 1] and row > body.rows[0])
        is_near_the_end = row in body.rows[-min(_MOST_SET_APART, len(body.rows) // 3) :]
        is_lone = body.grid.fill[row] == 1 < len(body.profiles)
        starts_nameless = row == body.rows[0] and not body.grid.row(row)[0] and body.lacks_words[row]
        is_closing = is_near_the_end and (follows_a_break or _has_a_rate(body, row))
        if starts_nameless or is_closing or (is_lone and follows_a_break):
            doubted.append(row)
    if len(doubted) > len(body.rows) / 3:
        return {}  # That is how this table looks.
    return dict.fromkeys(doubted, RowJudgement(RowReason.UNLIKE, sure=False))


def _has_a_rate(body: Body, row: int) -> bool:
    """A percentage in a column of plain numbers."""
    with_rates = [column for column, text in body.cells(row) if "%" in text and column.is_measured]
    return any(sum("%" in other for other in column.sample) < len(column.sample) / 4 for column in with_rates)


RULES = (
    repeated_headings,
    column_codes,
    notes,
    captioned_rows,
    summary_blocks,
    made_up_pupils,
    rows_that_add_up,
    unused_rows,
    set_apart,
)
"""Each sees what those before it found, and can settle their doubts."""


def odd_rows(body: Body, reading: Reading) -> Iterator[OddRow]:
    found: Judgements = {}
    for rule in RULES:
        for row, judgement in rule(body, found).items():
            if row not in found or not found[row].sure:
                found[row] = judgement
    found |= _chosen_rows(body, found, reading)

    for row, (reason, sure) in sorted(found.items()):
        cells = body.grid.row(row)
        digest = _digest_of(cells)
        left_out = digest in reading.leave_out or (sure and digest not in reading.put_back)
        filled = tuple(filter(None, cells))
        yield OddRow(number=row + 1, reason=reason, cells=filled, digest=digest, sure=sure, left_out=left_out)


def _chosen_rows(body: Body, found: Judgements, reading: Reading) -> Judgements:
    """A choice about a row holds while the row is there, even when no rule doubts it any longer."""
    unmet = {*reading.leave_out, *reading.put_back} - {_digest_of(body.grid.row(row)) for row in found}
    if not unmet:
        return {}
    rows = zip(body.rows.tolist(), ticking(body.grid.rows(body.rows)), strict=True)
    return {row: RowJudgement(RowReason.CHOSEN, sure=False) for row, cells in rows if _digest_of(cells) in unmet}


def _digest_of(cells: Row) -> str:
    """Rows are remembered by their content, since their numbers change when the sheet is edited."""
    content = "\x1f".join(filter(None, cells))
    return hashlib.sha256(content.encode(errors="replace")).hexdigest()[:16]
