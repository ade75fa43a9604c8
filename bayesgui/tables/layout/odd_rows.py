"""The rules that find rows which are not data. Each sees what the ones before it found."""

import hashlib
import re
from collections.abc import Iterator

import numpy as np

from bayesgui.tables.layout.body import DETAILS, Body, RowJudgement
from bayesgui.tables.layout.gradebook import is_gradebook_row
from bayesgui.tables.layout.notes import captions, footnotes
from bayesgui.tables.layout.profile import Row
from bayesgui.tables.layout.stacked import altered_headings, other_table, repeated_headings
from bayesgui.tables.layout.templates import column_numbers, example_row, unused_rows
from bayesgui.tables.layout.totals import totals
from bayesgui.tables.layout.unlike import among_totals, closing_figures, top_marks
from bayesgui.tables.source import Reading
from bayesgui.tables.table import OddRow, RowReason

_RULER = re.compile(r"[-=_+|: ]{3,}")


def rulers(body: Body, _odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    """Lines of dashes under the headings or near the end, as in a printed report."""
    rows = np.union1d(body.rows[:2], body.rows[-6:]).tolist()
    return {
        row: RowJudgement(RowReason.NOTE) for row in rows if all(_RULER.fullmatch(text) for _, text in body.cells(row))
    }


def gradebook_rows(body: Body, odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    found = {}
    for row in body.rows[:6].tolist() if body.has_headings else ():
        if row not in odd and not is_gradebook_row(body.profiles, body.grid.row(row)):
            break
        found[row] = RowJudgement(DETAILS)
    return found


def survey_rows(body: Body, _odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    """Qualtrics puts the questions under the headings, and then its own codes for them."""
    rows = body.rows[:2].tolist()
    is_coded = body.cells(rows[-1])[0][1].startswith('{"ImportId"')
    return dict.fromkeys(rows, RowJudgement(DETAILS)) if is_coded else {}


def trial_account(body: Body, _odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    """Canvas adds one to the end of a gradebook once a teacher has looked at the course as a student would."""
    last = int(body.rows[-1])
    return {last: RowJudgement(RowReason.NOBODY)} if body.grid.row(last)[0] in ("Student, Test", "Test Student") else {}


RULES = (
    repeated_headings, altered_headings, rulers, column_numbers, gradebook_rows, survey_rows, example_row,
    other_table, totals, footnotes, captions, trial_account, closing_figures, among_totals, top_marks, unused_rows,
)  # fmt: skip


def odd_rows(body: Body, reading: Reading) -> Iterator[OddRow]:
    odd: dict[int, RowJudgement] = {}
    for rule in RULES if len(body.rows) else ():
        odd |= {row: verdict for row, verdict in rule(body, odd).items() if row not in odd or not odd[row].sure}
    for row, verdict in sorted(odd.items()):
        cells = tuple(filter(None, body.grid.row(row)))
        digest = digest_of(cells)
        left_out = digest not in reading.put_back if verdict.sure else digest in reading.leave_out
        yield OddRow(
            number=row + 1, reason=verdict.reason, cells=cells, digest=digest, sure=verdict.sure, left_out=left_out
        )


def digest_of(cells: Row) -> str:
    """Rows are remembered by their content, since their numbers change when the sheet is edited."""
    return hashlib.sha256("\x1f".join(cells).encode(errors="replace")).hexdigest()[:16]
