"""A file becomes a Table."""

from pathlib import Path

import pandas as pd

from bayesgui.tables.build import table_of
from bayesgui.tables.kinds import typed_column, with_kinds
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table


def read_table(source: Source) -> Table:
    path = Path(source.path)
    if path.suffix in (".xlsx", ".xls", ".ods"):
        frame = pd.read_excel(path, dtype=str, keep_default_na=False, engine="calamine", header=None)
    else:
        frame = pd.read_csv(path, dtype=str, keep_default_na=False, sep=None, engine="python", header=None)
    frame = frame[(frame != "").sum(axis=1) > frame.shape[1] / 2]
    columns = (typed_column(cells[0], cells[1:]) for cells in frame.to_numpy().T.tolist())
    return with_kinds(table_of(path.name, columns), source.reading.kinds)
