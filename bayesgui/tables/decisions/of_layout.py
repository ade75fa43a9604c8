"""Notices about the sheet, the headings, and the rows and columns that were left out."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.wording import counted, listed, shortened
from bayesgui.tables.formats.book import Book
from bayesgui.tables.formats.text_choices import SEPARATORS
from bayesgui.tables.layout.find import SheetLayout
from bayesgui.tables.layout.turned import seems_turned
from bayesgui.tables.source import Reading
from bayesgui.tables.table import OddRow

_SINGLY = 2
"""Up to so many rows get a sentence each."""


def on_sheet(reading: Reading, sheet: str) -> Reading:
    """Choices about rows belong to the sheet they were made on; those about columns may well hold for the next."""
    return replace(
        reading, sheet=sheet, heading_row=None, put_back=(), leave_out=(), keep_side_notes=False, turned=False
    )


def with_rows(reading: Reading, rows: Sequence[OddRow], *, left_out: bool) -> Reading:
    """The Reading in which these rows are left out, or are part of the table."""
    sure, doubted = ({row.digest for row in rows if row.digest and row.sure == wanted} for wanted in (True, False))
    put_back = set(reading.put_back) - sure if left_out else set(reading.put_back) | sure
    leave_out = set(reading.leave_out) | doubted if left_out else set(reading.leave_out) - doubted
    return replace(reading, put_back=tuple(sorted(put_back)), leave_out=tuple(sorted(leave_out)))


def sheet_notices(book: Book, sheet: str, reading: Reading) -> Iterator[Notice]:
    others = [other for other in book.sheets if other != sheet]
    if others and reading.sheet is None:
        overrules = tuple(Overrule(f"Use '{other}'", on_sheet(reading, other)) for other in others)
        yield Notice(
            f"The table comes from the sheet '{sheet}'. The file also has {listed(others, most=4)}.", overrules
        )


def layout_notices(layout: SheetLayout, reading: Reading) -> Iterator[Notice]:
    if layout.grid.unpacked_at:
        yield Notice(f"Each row was in a single cell, and was split at its {SEPARATORS[layout.grid.unpacked_at]}.")
    yield from _headings(layout, reading)
    yield from _arrangement(layout, reading)
    yield from _rows(layout.numbered_odd_rows, reading)
    yield from _lapsed(layout.odd_rows, reading)
    yield from _side_notes(layout, reading)


def _headings(layout: SheetLayout, reading: Reading) -> Iterator[Notice]:
    row, first = layout.heading_row, int(layout.rows[0]) + 1
    no_headings = Overrule("There are no headings", replace(reading, heading_row=0))
    if reading.headings_from:
        own = Overrule("Stop using that file", replace(reading, headings_from=None))
        yield Notice("The headings come from another file.", (own,))
    elif not row:
        use_first = Overrule(f"Row {first} holds the headings", replace(reading, heading_row=first))
        yield Notice("There are no headings, so the columns are numbered.", (use_first,))
    elif row > 1:
        above = [odd.number for odd in layout.odd_rows if not odd.digest]
        near = [*above[-3:], first]
        overrules = (
            *(Overrule(f"Use row {other}", replace(reading, heading_row=other)) for other in near),
            no_headings,
        )
        joined = listed(map(str, range(row - layout.joined, row + 1)))
        where = f"rows {joined}, and were joined" if layout.joined else f"row {row}"
        titles = f" The {'row' if len(above) == 1 else 'rows'} above {_was(above)} left out." if above else ""
        yield Notice(f"Headings are on {where}.{titles}", overrules)


def _arrangement(layout: SheetLayout, reading: Reading) -> Iterator[Notice]:
    if layout.lists > 1:
        kept = reading.keep_side_by_side
        overrule = Overrule(
            "Read them as separate lists" if kept else "Read each row as one",
            replace(reading, keep_side_by_side=not kept),
        )
        done = "Each row was read as one, as you chose" if kept else "They were put under one another"
        yield Notice(f"The sheet has {layout.lists} lists side by side. {done}.", (overrule,))
    turn = replace(reading, turned=not reading.turned, heading_row=None)
    if reading.turned:
        yield Notice("Rows and columns were swapped, as you chose.", (Overrule("Swap them back", turn),))
    elif seems_turned(layout.grid):
        text = "The headings seem to run down the side, with a column for each pupil."
        yield Notice(text, (Overrule("Swap rows and columns", turn),), urgent=True)


def _was(items: Sequence[object]) -> str:
    return "was" if len(items) == 1 else "were"


def _rows(odd_rows: Sequence[OddRow], reading: Reading) -> Iterator[Notice]:
    for sure, left_out in ((False, False), (True, True), (False, True), (True, False)):
        rows = [row for row in odd_rows if row.digest and (row.sure, row.left_out) == (sure, left_out)]
        for group in [[row] for row in rows] if len(rows) <= _SINGLY else [rows]:
            them = "it" if len(group) == 1 else "them"
            label = f"Put {them} back" if left_out else f"Leave {them} out"
            overrule = Overrule(label, with_rows(reading, group, left_out=not left_out))
            yield Notice(_about(group), (overrule,), urgent=not sure and not left_out)


def _about(rows: Sequence[OddRow]) -> str:
    first, reasons = rows[0], listed(dict.fromkeys(row.reason for row in rows), "or")
    which = f"Rows {listed(str(row.number) for row in rows)}"
    if len(rows) == 1:
        which = f"Row {first.number} ({shortened(first.cells[0], 40)})"
    if first.left_out:
        return f"{which} {_was(rows)} left out: {'it' if len(rows) == 1 else 'each'} is {reasons}."
    if first.sure:
        return f"{which} {_was(rows)} put back, as you chose."
    return f"{which} {_was(rows)} kept, but {'it' if len(rows) == 1 else 'each'} may be {reasons}."


def _lapsed(odd_rows: Sequence[OddRow], reading: Reading) -> Iterator[Notice]:
    present = {row.digest for row in odd_rows}
    if gone := {*reading.put_back, *reading.leave_out} - present:
        put_back, leave_out = (tuple(d for d in kept if d in present) for kept in (reading.put_back, reading.leave_out))
        forget = Overrule("Forget that choice", replace(reading, put_back=put_back, leave_out=leave_out))
        rows = counted(len(gone), "row")
        yield Notice(f"Your choice about {rows} no longer applies, because the sheet has changed.", (forget,))


def _side_notes(layout: SheetLayout, reading: Reading) -> Iterator[Notice]:
    if not layout.side_notes:
        return
    cells = layout.grid.columns[layout.side_notes[0]]
    start = layout.headings[layout.side_notes[0]] or next(filter(None, cells.at(slice(layout.body.start, None))))
    kept = reading.keep_side_notes
    overrule = Overrule("Leave them out" if kept else "Keep them", replace(reading, keep_side_notes=not kept))
    yield Notice(f"Notes beside the table ({shortened(start, 40)}) were {'kept' if kept else 'left out'}.", (overrule,))
