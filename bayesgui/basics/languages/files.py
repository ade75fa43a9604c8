"""The language files, cut into their named lists. `resources/languages/README.md` gives the format."""

from functools import cache
from importlib import import_module
from pathlib import Path

FOLDER = Path(import_module("bayesgui.resources").__path__[0]) / "languages"
REFERENCE = "en"
"""The language that has every list, each with a comment that says what it is for."""


@cache
def languages() -> dict[str, dict[str, str]]:
    """The text of each list in each language, English first. A list is parsed only when it is needed."""
    paths = sorted(FOLDER.glob("*.txt"), key=lambda path: (path.stem != REFERENCE, path.stem))
    return {path.stem: _lists_in(path) for path in paths}


def lines_of(name: str, language: str = "") -> list[str]:
    """The lines of a list as they are written, in one language or in all."""
    if name not in languages()[REFERENCE]:
        raise KeyError(f"There is no word list called {name}.")
    texts = [lists.get(name, "") for code, lists in languages().items() if language in ("", code)]
    lines = "\n".join(texts).splitlines()
    return [line for line in lines if line and not line.startswith("# ")]


@cache
def entries_of(name: str, language: str = "") -> tuple[str, ...]:
    """The entries of a list as they are written, in one language or in all."""
    entries = ",".join(lines_of(name, language)).split(",")
    return tuple(filter(None, map(str.strip, entries)))


def _lists_in(path: Path) -> dict[str, str]:
    lists = {}
    text = "\n" + path.read_text(encoding="utf-8-sig")
    for section in text.split("\n[")[1:]:
        name, _, entries = section.partition("]")
        lists[name] = entries
    return lists
