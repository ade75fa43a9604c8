"""Flags that name a column to group rows by."""

from bayesgui.basics.problem import Problem
from bayesgui.present.predict.forecasts import MOST_GROUPS
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table


def column_of_groups(table: Table, name: str) -> Column:
    column = table[name]
    if column.distinct > MOST_GROUPS:
        headline = f"{column.name} has {column.distinct:,} different values, and the limit for groups is {MOST_GROUPS}."
        raise Problem(headline, "Choose a column such as the tutor group.")
    return column
