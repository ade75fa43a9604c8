"""The tables that a model's steps read, found beside the new file by their names."""

from collections.abc import Sequence
from pathlib import Path

from bayesgui.prepare.steps import Step, sources_of
from bayesgui.prepare.steps.year_names import year_in
from bayesgui.tables.source import Source
from bayesgui.workflow.studying.year_files import sources_years_later, year_of


def this_years_files(steps: Sequence[Step], path: str) -> dict[Source, list[Source]]:
    """For each table that the steps read, this year's files that are named like it, the likeliest first."""
    this_year = year_of(Source(path))
    if this_year is None:
        return {}
    needed = sources_of(steps)
    years = {source: year_in(Path(source.path).stem) for source in needed}
    learned_year = max(filter(None, years.values()), default=this_year)
    folder = Path(path).parent
    found = {}
    for source, year in years.items():
        # A name without a year is this year's only in a folder that is named for the year.
        if year or year_in(folder.name) == this_year:
            files = sources_years_later(source, this_year - learned_year, folder)
            found[source] = [file for file in files if file.path != path]
    return {source: files for source, files in found.items() if files}
