"""A sheet whose rows each sit in one cell, as happens when Excel opens a CSV file from another country."""

from collections import Counter
from dataclasses import replace

from bayesgui.tables.formats.splitting import split
from bayesgui.tables.grid import RawSheet

_SAMPLE = 200
_NEARLY_ALL = 0.8


def unpacked(name: str, grid: RawSheet) -> RawSheet:
    """Split at a separator that nearly every cell has equally often, and more than once: `Chen, Isla` is a name."""
    if len(grid.columns) != 1:
        return grid
    lines = list(filter(None, grid.columns[0].at(slice(_SAMPLE))))
    for separator in ";,|" if len(lines) > 2 else ():
        [(gaps, rows)] = Counter(line.count(separator) for line in lines).most_common(1)
        if gaps > 1 and rows >= _NEARLY_ALL * len(lines) and lines[0].count(separator) == gaps:
            text = "\n".join(line.replace("\n", " ") for line in grid.columns[0].at(slice(None)))
            return replace(split(name, text, separator), unpacked_at=separator, hidden_rows=grid.hidden_rows)
    return grid
