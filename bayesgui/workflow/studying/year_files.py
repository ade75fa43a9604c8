"""Finding another year's files by their names."""

import re
from pathlib import Path, PureWindowsPath

from msgspec.structs import replace

from bayesgui.basics.wording import spelling_key
from bayesgui.prepare.steps.year_names import year_in, year_name, years_later
from bayesgui.tables.source import Reading, Source

_WORD = re.compile(r"[^\W\d_]+|\d+")


def year_of(source: Source) -> int | None:
    return year_in(_dated_part(source))


def name_of_year(source: Source) -> str:
    """Its year as it is written, or else what the file is called."""
    return year_name(_dated_part(source)) or PureWindowsPath(source.path).stem


def _dated_part(source: Source) -> str:
    """Of its sheet, its file and its folder, the first that has a year in its name."""
    path = PureWindowsPath(source.path)
    return next((part for part in (source.reading.sheet or "", path.stem, path.parent.name) if year_name(part)), "")


def sources_years_later(source: Source, years: int, folder: Path | None = None) -> list[Source]:
    """The files named like this one but for the year, the likeliest first. By default its folder's year moves too."""
    path = Path(source.path)
    folder = folder or path.parent.parent / years_later(path.parent.name, years)
    name = years_later(PureWindowsPath(source.path).name, years)
    return [Source(str(found), _reading_years_later(source, years)) for found in _files_like(name, folder)]


def counterparts(usual: Source, first: Source, other: Source) -> list[Source]:
    """What may be to the table `other` as `usual` is to the table `first`, the likeliest first."""
    first_year = year_of(first)
    other_year = year_of(other)
    years = other_year - first_year if first_year and other_year else 0
    if usual.path == first.path:
        return [Source(other.path, _reading_years_later(usual, years))]
    is_beside_first = Path(usual.path).parent == Path(first.path).parent
    folder = Path(other.path).parent if is_beside_first else None
    if years:
        return sources_years_later(usual, years, folder)
    name = _with_words_exchanged(Path(usual.path).name, Path(first.path).stem, Path(other.path).stem)
    found = _files_like(name, folder or Path(usual.path).parent)
    return [Source(str(path), _reading_years_later(usual, 0)) for path in found]


def _reading_years_later(source: Source, years: int) -> Reading:
    """The way to read it carries over, but not what was said of single rows."""
    sheet = source.reading.sheet
    return replace(source.reading, sheet=sheet and years_later(sheet, years), put_back=(), leave_out=())


def _with_words_exchanged(name: str, first: str, other: str) -> str:
    """As `Pupils old` became `Pupils new`, so `Marks old` becomes `Marks new`."""
    first_words = _WORD.findall(first)
    other_words = _WORD.findall(other)
    if len(first_words) != len(other_words):
        return name
    exchanges = dict(zip(first_words, other_words, strict=True))
    return _WORD.sub(lambda word: exchanges.get(word[0], word[0]), name)


def _files_like(name: str, folder: Path) -> list[Path]:
    """The file of that name; failing that, those that differ only after the year, as each data drop's do.

    A later drop repeats the earlier ones, so the largest comes first.
    """
    wanted = Path(name)
    try:
        sizes = {path: path.stat().st_size for path in sorted(folder.iterdir()) if path.is_file()}
    except OSError:
        return []
    files = [path for path in sizes if path.suffix.lower() == wanted.suffix.lower()]
    same = [path for path in files if spelling_key(path.stem) == spelling_key(wanted.stem)]
    year = year_name(wanted.stem)
    if same or not year:
        return same
    before_year = wanted.stem.partition(year)[0]
    start = spelling_key(before_year + year if before_year.strip() else wanted.stem)
    alike = [path for path in files if spelling_key(path.stem).startswith(start)]
    return sorted(alike, key=sizes.__getitem__, reverse=True)
