"""Notices about where the table is: its sheet, its headings and its columns."""

from collections.abc import Iterator

from msgspec.structs import replace

from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.wording import listed, shortened
from bayesgui.tables.decisions.causes import ReaderNotice
from bayesgui.tables.decisions.choices import on_sheet
from bayesgui.tables.formats.book import Book
from bayesgui.tables.formats.text_choices import SEPARATORS
from bayesgui.tables.layout.find import SheetLayout
from bayesgui.tables.layout.turned import seems_turned
from bayesgui.tables.source import Reading

_TITLES_OFFERED = 3


def sheet_notices(book: Book, sheet: str, reading: Reading) -> Iterator[Notice]:
    others = [other for other in book.sheets if other != sheet]
    if others and reading.sheet is None:
        text = f"The table comes from the sheet '{sheet}'. The file also has {listed(others, most=4)}."
        overrules = tuple(Overrule(f"Use '{other}'", on_sheet(reading, other)) for other in others)
        yield Notice(text, overrules, kind=ReaderNotice.SHEET)


def layout_notices(layout: SheetLayout, reading: Reading) -> Iterator[Notice]:
    if layout.grid.unpacked_at:
        text = f"Each row was in a single cell, and was split at its {SEPARATORS[layout.grid.unpacked_at]}."
        yield Notice(text, kind=ReaderNotice.PACKED_ROWS)
    yield from _headings(layout, reading)
    yield from _lists(layout, reading)
    yield from _turning(layout, reading)
    yield from _side_notes(layout, reading)


def _headings(layout: SheetLayout, reading: Reading) -> Iterator[Notice]:
    first_row = int(layout.rows[0]) + 1
    if reading.headings_from:
        stop = Overrule("Stop using that file", replace(reading, headings_from=None))
        yield Notice("The headings come from another file.", (stop,), kind=ReaderNotice.HEADINGS)
    elif not layout.heading_row:
        use_first = Overrule(f"Row {first_row} holds the headings", replace(reading, heading_row=first_row))
        yield Notice("There are no headings, so the columns are numbered.", (use_first,), kind=ReaderNotice.HEADINGS)
    elif layout.heading_row > 1:
        yield _headings_lower_down(layout, first_row, reading)


def _headings_lower_down(layout: SheetLayout, first_row: int, reading: Reading) -> Notice:
    rows = tuple(range(layout.heading_row - layout.joined, layout.heading_row + 1))
    if layout.joined:
        sentences = [f"Headings are on rows {listed(map(str, rows))}, and were joined."]
    else:
        sentences = [f"Headings are on row {layout.heading_row}."]
    titles = [row.number for row in layout.odd_rows if not row.digest]
    if len(titles) == 1:
        sentences.append("The row above was left out.")
    elif titles:
        sentences.append("The rows above were left out.")

    near = [*titles[-_TITLES_OFFERED:], first_row]
    overrules = [Overrule(f"Use row {row}", replace(reading, heading_row=row)) for row in near]
    overrules.append(Overrule("There are no headings", replace(reading, heading_row=0)))
    return Notice(" ".join(sentences), tuple(overrules), kind=ReaderNotice.HEADINGS, rows=rows)


def _lists(layout: SheetLayout, reading: Reading) -> Iterator[Notice]:
    if layout.lists == 1:
        return
    if reading.keep_side_by_side:
        text = f"The sheet has {layout.lists} lists side by side. Each row was read as one, as you chose."
        overrule = Overrule("Read them as separate lists", replace(reading, keep_side_by_side=False))
    else:
        text = f"The sheet has {layout.lists} lists side by side. They were put under one another."
        overrule = Overrule("Read each row as one", replace(reading, keep_side_by_side=True))
    yield Notice(text, (overrule,), kind=ReaderNotice.SIDE_BY_SIDE)


def _turning(layout: SheetLayout, reading: Reading) -> Iterator[Notice]:
    other_way = replace(reading, turned=not reading.turned, heading_row=None)
    if reading.turned:
        text = "Rows and columns were swapped, as you chose."
        yield Notice(text, (Overrule("Swap them back", other_way),), kind=ReaderNotice.TURNED)
    elif seems_turned(layout.grid):
        text = "The headings seem to run down the side, with a column for each pupil."
        yield Notice(text, (Overrule("Swap rows and columns", other_way),), urgent=True, kind=ReaderNotice.TURNED)


def _side_notes(layout: SheetLayout, reading: Reading) -> Iterator[Notice]:
    if not layout.side_notes:
        return
    keys = [place for place in layout.side_notes if layout.headings[place]]
    place = (keys or layout.side_notes)[0]
    texts = [layout.headings[place], *layout.grid.columns[place].at(slice(layout.body.start, None))]
    example = shortened(next(filter(None, texts)), 40)
    if reading.keep_side_notes:
        text = f"Notes beside the table ({example}) were read as columns, as you chose."
    elif keys:
        text = f"A key beside the table ({example}) was left out."
    else:
        text = f"Notes beside the table ({example}) go to exports, but not to models."
    label = "Set them aside" if reading.keep_side_notes else "Read them as columns"
    overrule = Overrule(label, replace(reading, keep_side_notes=not reading.keep_side_notes))
    yield Notice(text, (overrule,), kind=ReaderNotice.SIDE_NOTES)
