"""Notices about the rows that were left out, and about those that might be."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.wording import listed, shortened
from bayesgui.tables.decisions.causes import ReaderNotice
from bayesgui.tables.decisions.choices import with_rows
from bayesgui.tables.layout.find import SheetLayout
from bayesgui.tables.source import Reading
from bayesgui.tables.table import OddRow, RowReason

_LEFT_OUT = {
    RowReason.HEADINGS: (
        "Row {rows} was left out: it repeats the headings.",
        "Rows {rows} were left out: they repeat the headings.",
    ),
    RowReason.NOTE: (
        "Row {rows} was left out: it is a note with no marks.",
        "Rows {rows} were left out: they are notes with no marks.",
    ),
    RowReason.DETAILS: (
        "Row {rows} was left out: it describes the columns.",
        "Rows {rows} were left out: they describe the columns.",
    ),
    RowReason.TOTAL: (
        "Row {rows} was left out: it is a total or average.",
        "Rows {rows} were left out: they are totals or averages.",
    ),
    RowReason.NOBODY: (
        "Row {rows} was left out: it is an example or an unused row.",
        "Rows {rows} were left out: they are examples or unused rows.",
    ),
}
"""Each sentence for one row, and for several."""
_CHOSEN = ("Row {rows} was left out, as you chose.", "Rows {rows} were left out, as you chose.")
_PUT_BACK = ("Row {rows} was put back, as you chose.", "Rows {rows} were put back, as you chose.")
_DOUBTED = ("Row {rows} was kept, but it may not be a pupil.", "Rows {rows} were kept, but they may not be pupils.")
_HIDDEN_AND_READ = (
    "1 row is hidden in the spreadsheet, by a filter or by hand. It was read like the others.",
    "{count:,} rows are hidden in the spreadsheet, by a filter or by hand. They were read like the others.",
)
_HIDDEN_AND_LEFT_OUT = (
    "1 row that is hidden in the spreadsheet was left out, as you chose.",
    "{count:,} rows that are hidden in the spreadsheet were left out, as you chose.",
)


def row_notices(layout: SheetLayout, reading: Reading) -> Iterator[Notice]:
    rows = [row for row in layout.numbered_odd_rows if row.digest]
    yield from _doubted([row for row in rows if not row.sure and not row.left_out], reading)
    yield from _left_out([row for row in rows if row.left_out], reading)
    yield from _put_back([row for row in rows if row.sure and not row.left_out], reading)
    yield from _hidden(layout, reading)
    yield from _lapsed(rows, reading)


def _doubted(rows: Sequence[OddRow], reading: Reading) -> Iterator[Notice]:
    unanswered = [row for row in rows if row.digest not in reading.put_back]
    if unanswered:
        leave_out = _overrule(unanswered, ("Leave it out", "Leave them out"), reading, left_out=True)
        keep = _overrule(unanswered, ("It is a pupil", "They are pupils"), reading, left_out=False)
        yield _notice(unanswered, _DOUBTED, ReaderNotice.ROWS_DOUBTED, leave_out, keep)


def _left_out(rows: Sequence[OddRow], reading: Reading) -> Iterator[Notice]:
    by_cause = defaultdict(list)
    for row in rows:
        sentences = _LEFT_OUT[row.reason] if row.sure else _CHOSEN
        by_cause[sentences].append(row)
    for sentences, alike in by_cause.items():
        put_back = _overrule(alike, ("Put it back", "Put them back"), reading, left_out=False)
        yield _notice(alike, sentences, ReaderNotice.ROWS_LEFT_OUT, put_back)


def _put_back(rows: Sequence[OddRow], reading: Reading) -> Iterator[Notice]:
    if rows:
        leave_out = _overrule(rows, ("Leave it out", "Leave them out"), reading, left_out=True)
        yield _notice(rows, _PUT_BACK, ReaderNotice.ROWS_PUT_BACK, leave_out)


def _overrule(rows: Sequence[OddRow], labels: tuple[str, str], reading: Reading, *, left_out: bool) -> Overrule:
    label = labels[0] if len(rows) == 1 else labels[1]
    return Overrule(label, with_rows(reading, rows, left_out=left_out))


def _notice(rows: Sequence[OddRow], sentences: tuple[str, str], kind: ReaderNotice, *overrules: Overrule) -> Notice:
    of_one, of_several = sentences
    named = [f"{row.number} ({shortened(row.cells[0], 40)})" for row in rows]
    sentence = of_one if len(rows) == 1 else of_several
    text = sentence.format(rows=listed(named, most=3))
    numbers = tuple(row.number for row in rows)
    return Notice(text, overrules, urgent=kind is ReaderNotice.ROWS_DOUBTED, kind=kind, rows=numbers)


def _hidden(layout: SheetLayout, reading: Reading) -> Iterator[Notice]:
    numbers = tuple((layout.hidden_rows % layout.height + 1).tolist())
    if not numbers:
        return
    leave_out = Overrule("Use only the visible rows", replace(reading, skip_hidden_rows=True))
    keep = Overrule("Use all rows", replace(reading, skip_hidden_rows=False))
    overrules = {None: (leave_out, keep), True: (keep,), False: (leave_out,)}[reading.skip_hidden_rows]
    of_one, of_several = _HIDDEN_AND_LEFT_OUT if reading.skip_hidden_rows else _HIDDEN_AND_READ
    sentence = of_one if len(numbers) == 1 else of_several
    text = sentence.format(count=len(numbers))
    is_open = reading.skip_hidden_rows is None
    yield Notice(text, overrules, urgent=is_open, kind=ReaderNotice.ROWS_HIDDEN, rows=numbers)


def _lapsed(rows: Sequence[OddRow], reading: Reading) -> Iterator[Notice]:
    present = {row.digest for row in rows}
    gone = {*reading.put_back, *reading.leave_out} - present
    if not gone:
        return
    put_back = tuple(digest for digest in reading.put_back if digest in present)
    leave_out = tuple(digest for digest in reading.leave_out if digest in present)
    forget = Overrule("Forget that choice", replace(reading, put_back=put_back, leave_out=leave_out))
    if len(gone) == 1:
        text = "Your choice about 1 row no longer applies, because the sheet has changed."
    else:
        text = f"Your choice about {len(gone):,} rows no longer applies, because the sheet has changed."
    yield Notice(text, (forget,), kind=ReaderNotice.ROW_CHOICE_LAPSED)
