"""What kind of column some cells make."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from bayesgui.basics.wording import spelling_key
from bayesgui.tables.column import Column
from bayesgui.tables.source import Kind
from bayesgui.tables.table import Table


def typed_column(name: str, texts: Sequence[str], kind: Kind | None = None) -> Column:
    cells, distinct = pd.factorize(np.array([text.strip() for text in texts], dtype=object))
    blank = np.array([text in ("", "?", "N/A", "NA", "NULL") for text in distinct], dtype=bool)
    numbers = np.asarray(pd.to_numeric([text.rstrip("%") for text in distinct], errors="coerce"), dtype=float)
    known = np.isfinite(numbers)
    identifies = spelling_key(name).split()[-1:] in (["id"], ["name"])
    guess = "number" if known.sum() > 0.8 * (~blank).sum() else "category"
    kind = kind or ("text" if identifies else "number" if guess == "number" else "category")
    codes = np.full(len(distinct), -1, dtype=np.int32)
    levels, values = np.empty(0), np.empty(0)
    if kind in ("number", "date"):
        levels, codes[known] = np.unique(numbers[known], return_inverse=True)
    else:
        values, codes[~blank] = np.unique(distinct[~blank], return_inverse=True)
    return Column(
        name=name, kind=kind, cells=cells, cell_texts=distinct, cell_codes=codes, levels=levels,
        values=tuple(values), identifies=identifies, is_id=identifies and "name" not in name.lower(),
    )  # fmt: skip


def as_kind(column: Column, kind: Kind) -> Column:
    return column if column.kind == kind else typed_column(column.name, column.texts.tolist(), kind)


def with_kinds(table: Table, kinds: Iterable[tuple[str, Kind]]) -> Table:
    found = [(table.find(name), kind) for name, kind in kinds]
    return replace(table).with_columns(as_kind(column, kind) for column, kind in found if column is not None)
