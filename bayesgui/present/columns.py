"""A table's columns, described."""

import numpy as np

from bayesgui.basics.wording import counted, listed
from bayesgui.prepare.choices import Role
from bayesgui.prepare.examples import Attribute
from bayesgui.present.blocks import Cell, Grid
from bayesgui.tables.column import Column
from bayesgui.tables.source import Kind
from bayesgui.tables.table import Table
from bayesgui.workflow.study import Study

ROLE_NAMES: dict[Role, str] = {"outcome": "Outcome", "attribute": "Attribute", "label": "Label", "ignored": "Ignored"}
KIND_NAMES: dict[Kind, str] = {"number": "Number", "category": "Category", "date": "Date", "text": "Text"}


def table_sentence(table: Table) -> str:
    sheet = f", sheet {table.sheet}" if len(table.sheets) > 1 else ""
    return f"{table.name}{sheet}: {counted(len(table), 'row')} and {counted(len(table.columns), 'column')}."


def columns_grid(study: Study) -> Grid:
    """It shows no value of a label, so it is fit for the report."""
    rows: list[list[Cell | str]] = []
    for column in study.table.columns:
        role = study.roles.role_of[column.name]
        blanks = Cell.count(int(np.count_nonzero(column.blank)))
        values = counted(column.distinct, "value") if role in ("label", "ignored") else values_in_brief(column)
        rows.append([column.name, ROLE_NAMES[role], KIND_NAMES[column.kind], blanks, values])
    return Grid("", ["Column", "Role", "Kind", "Blanks", "Values"], rows)


def values_in_brief(column: Column) -> str:
    if not column.is_measured or not column.distinct:
        return listed(column.values, most=5)
    shown = Attribute(name=column.name, unit=column.unit, is_date=column.kind == "date")
    return f"{shown.show(column.levels[0], 4)} to {shown.show(column.levels[-1], 4)}"
