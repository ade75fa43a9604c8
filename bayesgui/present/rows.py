"""Rows as people know them: by their names and IDs."""

from collections.abc import Iterable
from dataclasses import replace

from bayesgui.basics.arrays import Ints
from bayesgui.present.blocks import TableGrid
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table


def rows_grid(
    title: str, table: Table, rows: Ints, telling: Iterable[Column], leading: Iterable[Column] = ()
) -> TableGrid:
    """After any `leading` columns come names and IDs, and then the `telling` ones, so that none needs scrolling to."""
    columns = dict.fromkeys([*leading, *label_columns(table, most=2), *telling, *table.columns])
    return TableGrid(title, replace(table, columns=tuple(columns)), rows)


def label_columns(table: Table, most: int = 3) -> list[Column]:
    """The names and IDs that do most to tell the rows apart, in the sheet's order."""
    labels = [column for column in table.columns if column.identifies]
    best = sorted(labels, key=lambda column: -column.distinct)[:most]
    return [column for column in labels if column in best]


def row_name(table: Table, row: int) -> str:
    names = " ".join(column.cell_texts[column.cells[row]] for column in label_columns(table)).strip()
    return f"Row {table.row_numbers[row]}: {names}" if names else f"Row {table.row_numbers[row]}"
