"""One file for each value of a column, so that each tutor gets only their own pupils."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from bayesgui.basics.arrays import Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import unused_name
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import as_kind

MOST_FILES = 2000
_UNSAFE = re.compile(r'[\\/:*?"<>|\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff]')
_LONGEST_VALUE_BYTES = 80


def split_paths(column: Column, path: Path) -> dict[Path, Ints]:
    """Each file, named as `path` with the value added, and its rows. Rows with no value get a file too."""
    groups = as_kind(column, "category")
    if groups.distinct > MOST_FILES:
        raise Problem(
            f"Splitting by {column.name} would make {groups.distinct:,} files; the limit is {MOST_FILES:,}.",
            "Choose a column with fewer values, such as the tutor or the class.",
        )
    order = np.argsort(groups.codes, kind="stable")
    sizes = np.bincount(groups.codes + 1, minlength=groups.distinct + 1)
    parts = np.split(order, np.cumsum(sizes)[:-1])
    filled = [(value, rows) for value, rows in zip(("(blank)", *groups.values), parts, strict=True) if len(rows)]
    paths = paths_named_for([value for value, _ in filled], path)
    return {file: rows for file, (_, rows) in zip(paths, filled, strict=True)}


def paths_named_for(values: Iterable[str], path: Path) -> list[Path]:
    """No two are the same, even where the values are."""
    taken: set[str] = set()
    return [path.with_name(f"{path.stem} - {unused_name(_safe(value), taken)}{path.suffix}") for value in values]


def _safe(value: str) -> str:
    plain = " ".join(_UNSAFE.sub(" ", unicodedata.normalize("NFC", value)).split())
    return plain.encode()[:_LONGEST_VALUE_BYTES].decode(errors="ignore").strip(" .") or "value"
