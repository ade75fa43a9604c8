"""The tables that a model's steps read, found beside the new file by their names."""

from pathlib import Path

from bayesgui.prepare.steps import sources_of, steps_for
from bayesgui.prepare.steps.year_names import year_in
from bayesgui.tables.source import Source
from bayesgui.workflow.model import Model
from bayesgui.workflow.studying.year_files import sources_years_later, year_of


def this_years_files(model: Model, path: str) -> dict[Source, list[Source]]:
    """For each table that the attributes need, this year's files that are named like it, the likeliest first."""
    this_year = year_of(Source(path))
    if this_year is None:
        return {}
    needed = sources_of(steps_for(model.preparation.steps, model.needed))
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
