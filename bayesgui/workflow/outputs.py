"""The user's spreadsheet is never written to."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from bayesgui.basics.problem import Problem


def refuse_overwriting(output: Path, inputs: Iterable[str | Path]) -> None:
    for source in inputs:
        with suppress(OSError):
            if output.samefile(source):
                raise Problem(f"{output.name} is one of the files being read.", "Save under another name.")
