"""A file becomes a Table: open it, choose a sheet, find the table in it, and type the columns."""

from dataclasses import replace
from pathlib import Path

from bayesgui.basics.languages import words
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.basics.wording import counted, listed, spelling_key, unused_name
from bayesgui.tables.column import Column
from bayesgui.tables.decisions import of_habits
from bayesgui.tables.decisions.choices import is_among
from bayesgui.tables.decisions.of_columns import column_notices
from bayesgui.tables.decisions.of_extremes import without_missing_codes
from bayesgui.tables.decisions.of_faults import fault_notices, uncalculated_notices
from bayesgui.tables.decisions.of_groups import filled_down
from bayesgui.tables.decisions.of_layout import layout_notices, sheet_notices
from bayesgui.tables.decisions.of_rows import row_notices
from bayesgui.tables.decisions.of_shape import shape_notices
from bayesgui.tables.formats.book import Book
from bayesgui.tables.formats.opening import open_book
from bayesgui.tables.formats.packed import unpacked
from bayesgui.tables.grid import RawColumn
from bayesgui.tables.kinds import Habits, column_of, with_full_marks
from bayesgui.tables.layout.find import SheetLayout, find_layout
from bayesgui.tables.layout.headings import column_names
from bayesgui.tables.layout.turned import turned
from bayesgui.tables.source import Reading, Source
from bayesgui.tables.table import Table


def read_table(source: Source) -> Table:
    path = Path(source.path)
    reading = source.reading
    book = open_book(path, reading)
    sheet, layout = _choose_sheet(path.name, book, reading)
    _check_has_rows(f"{path.name} ({sheet})" if len(book.sheets) > 1 else path.name, layout, reading)
    columns, notices = _typed_columns(_names(layout, reading), layout, book, reading)
    about_file = (*book.notices, *sheet_notices(book, sheet, reading))
    about_layout = (*layout_notices(layout, reading), *row_notices(layout, reading), *shape_notices(layout))
    return Table(
        name=path.name,
        columns=(*columns, *_side_notes(layout, columns)),
        row_numbers=layout.rows % layout.height + 1,
        notices=tuple(sorted((*about_file, *about_layout, *notices), key=lambda notice: not notice.urgent)),
        sheets=tuple(filter(None, book.sheets)),
        sheet=sheet,
        heading_row=layout.heading_row,
        odd_rows=layout.numbered_odd_rows,
        encoding=book.encoding,
        separator=book.separator,
    )


def _choose_sheet(name: str, book: Book, reading: Reading) -> tuple[str, SheetLayout]:
    """The sheet asked for; else the first visible one that holds a table; else the one that comes closest."""
    if not book.sheets:
        raise Problem(f"{name} is empty.", "It has no sheets.")
    tried = {}
    for sheet in _candidates(name, book, reading):
        grid = book.grid(sheet)
        if not reading.separator:
            grid = unpacked(name, grid)
        if reading.turned:
            grid = turned(name, grid)
        layout = find_layout(grid, reading)
        tried[sheet] = layout
        if sheet not in book.hidden and layout.is_a_table and not words("notes sheet").matches(sheet):
            return sheet, layout

    def promise(sheet: str) -> tuple[bool, ...]:
        layout = tried[sheet]
        return (
            len(layout.rows) > 0,
            sheet not in book.hidden,
            layout.is_a_table,
            len(layout.places) > 1,
            any(layout.headings),
        )

    best = max(tried, key=promise)
    return best, tried[best]


def _candidates(name: str, book: Book, reading: Reading) -> list[str]:
    if reading.sheet is None or book.sheets == ("",):
        return sorted(book.sheets, key=lambda sheet: sheet in book.hidden)
    alike = [sheet for sheet in book.sheets if spelling_key(sheet) == spelling_key(reading.sheet)]
    if not alike:
        raise Problem(f"{name} has no sheet called '{reading.sheet}'.", f"It has {listed(book.sheets, most=12)}.")
    return [reading.sheet] if reading.sheet in alike else alike[:1]


def _check_has_rows(what: str, layout: SheetLayout, reading: Reading) -> None:
    if not layout.grid.fill.any():
        raise Problem(f"{what} is empty.", "No cell in it has a value, or all hold errors such as #N/A.")
    if layout.skips_hidden_rows and len(layout.hidden_rows) and not len(layout.rows):
        raise Problem(f"Every row of {what} is hidden.", "Clear the filter in the spreadsheet, and save it.")
    if reading.heading_row and not len(layout.rows):
        raise Problem(f"{what} has no rows below row {reading.heading_row:,}.", "Choose an earlier heading row.")
    if not len(layout.rows):
        raise Problem(f"{what} has headings but no rows.", "Export it again, and check that no filter hides them.")


def _names(layout: SheetLayout, reading: Reading) -> list[str]:
    if reading.headings_from is None:
        return column_names(layout.headings, layout.places)
    path = Path(reading.headings_from)
    first = layout.places[0]
    given = _headings_in(path)
    width = layout.places[-1] - first + 1
    if not width <= len(given) <= len(layout.headings) - first:
        raise Problem(
            f"{path.name} has {counted(len(given), 'heading')}, but the table has {counted(width, 'column')}.",
            "Choose a file with one heading for each column.",
        )
    return column_names([""] * first + given, layout.places)


def _headings_in(path: Path) -> list[str]:
    """Along a row, or down a single column."""
    _, layout = _choose_sheet(path.name, open_book(path, Reading()), Reading())
    if len(layout.places) == 1:
        return list(filter(None, layout.body.grid.columns[0].at(slice(None))))
    return [layout.headings[place] for place in layout.places if any(layout.headings)]


def _typed_columns(
    names: list[str], layout: SheetLayout, book: Book, reading: Reading
) -> tuple[tuple[Column, ...], list[Notice]]:
    place_of = dict(zip(names, layout.places, strict=True))
    uncalculated = [name for name in names if place_of[name] in layout.grid.uncalculated]
    notices = list(uncalculated_notices(uncalculated))

    cells = {}
    for name, column in zip(names, layout.body.grid.columns, strict=True):
        cells[name], about_filling = filled_down(name, column.take(layout.rows), reading, leads=name == names[0])
        notices += about_filling

    habits = of_habits.habits_of(
        list(cells.values()), reading, separator=book.separator, stores_numbers=layout.grid.stores_numbers
    )
    columns = tuple(_column(name, cells[name], habits, reading) for name in each(names))
    notices += column_notices(columns, reading)

    columns, about_codes = without_missing_codes(columns, reading)
    columns = tuple(with_full_marks(column, layout.full_marks[place_of[column.name]]) for column in columns)
    unformatted = [column for column in columns if place_of[column.name] not in layout.grid.formatted]
    notices += about_codes
    notices += fault_notices(columns)
    notices += of_habits.decimal_notices(columns, habits, reading, book.separator)
    notices += of_habits.date_notices(columns, habits, reading)
    notices += of_habits.percentage_notices(unformatted, reading)
    return columns, notices


def _side_notes(layout: SheetLayout, columns: tuple[Column, ...]) -> list[Column]:
    """As labels, which an export holds and a model does not. A key, under its own title, is about no pupil."""
    taken = {spelling_key(column.name) for column in columns}
    notes = []
    for place in layout.side_notes:
        if place not in layout.places and not layout.headings[place]:
            name = unused_name("Side notes", taken)
            notes.append(column_of(name, layout.grid.columns[place].take(layout.rows), "text", Habits()))
    return notes


def _column(name: str, cells: RawColumn, habits: Habits, reading: Reading) -> Column:
    if is_among(name, reading.percentages):
        cells = of_habits.as_percentages(cells, habits)
    kinds = {spelling_key(other): kind for other, kind in reading.kinds}
    own_habits = replace(habits, exact_spellings=is_among(name, reading.exact_spellings))
    return column_of(name, cells, kinds.get(spelling_key(name)), own_habits)
