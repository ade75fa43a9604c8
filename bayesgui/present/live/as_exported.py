"""What formulas cannot work out, such as the reasons. It shows only while the cells behind it are unchanged."""

from collections.abc import Sequence

from bayesgui.present.live.formulas import cell_of, figure, literal, quoted
from bayesgui.present.live.limits import LONGEST_FORMULA
from bayesgui.present.live.values import as_stored
from bayesgui.present.live.working import RowFormula
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

_NEAR = 1e-12
"""Of a number's size. A formula holds fewer digits than a cell."""
_LONGEST_TEXT = 2000


def unchanged(table: Table, names: Sequence[str]) -> RowFormula:
    """TRUE while these columns hold what was exported. Filled down to another pupil, it is FALSE."""
    columns = [(cell_of(table, name), table[name].cells, as_stored(table[name])) for name in dict.fromkeys(names)]

    def formula(row: int) -> str:
        tests = [_holds(cell, stored[cells[row]]) for cell, cells, stored in columns]
        product = "*".join(tests) or "1"
        if len(product) > LONGEST_FORMULA * 0.75:
            return "FALSE"
        return f"IFERROR({product}=1,FALSE)"

    return formula


def shown_while(condition: str | RowFormula, column: Column, otherwise: str) -> RowFormula:
    stored = as_stored(column)

    def formula(row: int) -> str:
        value = stored[column.cells[row]]
        if isinstance(value, str):
            value = value[:_LONGEST_TEXT]
        holds = condition if isinstance(condition, str) else condition(row)
        return f"IF({holds},{literal(value)},{otherwise})"

    return formula


def still_says(cell: str, column: Column) -> RowFormula:
    """Whether a formula's cell gives the text that the column had."""
    return lambda row: f"{cell}={quoted(column.texts[row])}"


def identifying_columns(table: Table) -> list[str]:
    """The ID or, failing that, whatever else tells one pupil from another."""
    ids = [column.name for column in table.columns if column.is_id]
    labels = [column.name for column in table.columns if column.identifies]
    return ids[:1] or labels[:2] or list(table.names[:1])


def _holds(cell: str, value: str | float) -> str:
    if isinstance(value, str):
        return f"EXACT({cell},{quoted(value)})"
    return f"ISNUMBER({cell})*(ABS({cell}-({figure(value)}))<={abs(value) * _NEAR:.0E})"
