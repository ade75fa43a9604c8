"""Tables that have been read, kept for as long as their files stay the same."""

from functools import lru_cache
from pathlib import Path

from bayesgui.tables.read import read_table
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table

Stamp = tuple[int, int, int] | None


def stamp(path: str) -> Stamp:
    """Changes whenever the file does; None while it is missing."""
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def table_at(source: Source) -> Table:
    return _read(source, stamp(source.path), stamp(source.reading.headings_from or source.path))


@lru_cache(maxsize=8)
def _read(source: Source, *_stamps: Stamp) -> Table:
    return read_table(source)
