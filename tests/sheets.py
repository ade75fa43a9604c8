"""Small tables for the tests of preparation steps."""

from bayesgui.basics.problem import Problem
from bayesgui.prepare.steps import run_steps
from bayesgui.tables.build import table_of
from bayesgui.tables.kinds import typed_column


def sheet(title="pupils.csv", /, **columns):
    """Each column is a list of cells, or one text with commas between them."""
    cells = {name: given.split(",") if isinstance(given, str) else given for name, given in columns.items()}
    return table_of(title, (typed_column(name, [str(cell) for cell in given]) for name, given in cells.items()))


def reader(*tables):
    def read(source):
        for table in tables:
            if table.name == source.path:
                return table
        raise Problem(f"{source.path} was not supplied.")

    return read


def run(table, *steps, others=()):
    return run_steps(table, steps, reader(*others))


def shown(table, name):
    return ",".join(table[name].texts)


def said(result):
    return " ".join(notice.text for notice in result.notices)
