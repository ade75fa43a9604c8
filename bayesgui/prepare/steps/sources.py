"""The other sheets, files and Access tables that steps read."""

from collections.abc import Callable, Sequence
from pathlib import PureWindowsPath
from typing import TypeAlias

from msgspec.structs import replace

from bayesgui.basics.languages import words
from bayesgui.prepare.steps.definitions import LookUp, Stack, Step, Year, Years
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table

Read: TypeAlias = Callable[[Source], Table]


def source_name(source: Source) -> str:
    """Its sheet, or else its file. A Windows path splits at either kind of slash, wherever the project was made."""
    file = PureWindowsPath(source.path).name
    sheet = source.reading.sheet
    if not sheet:
        return file
    unnumbered = sheet.rstrip("0123456789")
    if unnumbered != sheet and words("unnamed sheet").matches(unnumbered):
        return f"{file} ({sheet})"
    return sheet


def sources_of(steps: Sequence[Step]) -> tuple[Source, ...]:
    found: list[Source] = []
    for step in steps:
        if isinstance(step, LookUp):
            found += [step.source, *sources_of(step.steps)]
        elif isinstance(step, Stack):
            found += step.sources
        elif isinstance(step, Years):
            for year in step.others:
                found += [year.source, *(own for _, own in year.files)]
    return tuple(dict.fromkeys(found))


def with_sources(steps: Sequence[Step], change: Callable[[Source], Source]) -> tuple[Step, ...]:
    def changed(step: Step) -> Step:
        if isinstance(step, LookUp):
            return replace(step, source=change(step.source), steps=with_sources(step.steps, change))
        if isinstance(step, Stack):
            return replace(step, sources=tuple(map(change, step.sources)))
        if isinstance(step, Years):
            return replace(step, others=tuple(map(changed_year, step.others)))
        return step

    def changed_year(year: Year) -> Year:
        files = tuple((change(usual), change(own)) for usual, own in year.files)
        return Year(year.name, change(year.source), files)

    return tuple(map(changed, steps))
