"""The user's spreadsheet is never written to."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from bayesgui.basics.problem import Problem
from bayesgui.workflow.files.suffixes import ALL_SUFFIXES

_PLAIN_TEXT = ".txt"
"""Any kind of file may be called so."""


def refuse_overwriting(output: Path, inputs: Iterable[str | Path]) -> None:
    for source in inputs:
        with suppress(OSError):
            if output.samefile(source):
                raise Problem(f"{output.name} is one of the files being read.", "Save under another name.")


def refuse_other_kind(output: Path, suffix: str) -> None:
    """Under a spreadsheet's name a model would take that spreadsheet's place, and could not be opened as either."""
    if output.suffix.lower() in set(ALL_SUFFIXES) - {suffix, _PLAIN_TEXT}:
        raise Problem(f"{output.name} is the name of another kind of file.", f"End the name with {suffix}.")
