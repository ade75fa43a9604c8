"""Adding another year to a project: the same steps, on that year's files."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed, spelling_key
from bayesgui.prepare.steps import LookUp, Stack, Step, Year, Years, source_name, sources_of
from bayesgui.prepare.steps.definitions import GroupingStep
from bayesgui.prepare.steps.lineage import columns_read
from bayesgui.prepare.steps.suggest import free_name
from bayesgui.prepare.steps.year_names import year_name, years_later
from bayesgui.tables.source import Source
from bayesgui.workflow.recipe import Recipe, Testing
from bayesgui.workflow.studying.table_cache import table_at
from bayesgui.workflow.studying.year_files import counterparts, name_of_year, sources_years_later, year_of

YEAR_COLUMN = "School year"
_YEARS_AWAY = (1, -1, 2, -2, 3, -3, 4, -4, 5, -5)


def add_year(recipe: Recipe, source: Source | None = None, files: Sequence[Source] = ()) -> Recipe:
    """`source` is the year's own table, and `files` any others that are known. The rest are found by their names.

    A year that the project has already is replaced. Raises a Problem that names any file that cannot be found.
    """
    before, present, after = split_at_years(recipe.steps)
    others = present.others if present else ()
    source = source or likely_next_year(recipe.source, before, [year.source for year in others])
    if source is None:
        raise Problem(f"No other year's {source_name(recipe.source)} was found.", "Choose the file yourself.")
    year = likely_year(recipe.source, before, source, files)
    lacking = [source_name(usual) for usual in files_not_found(year, before)]
    if lacking:
        raise Problem(
            f"No file like {listed(lacking, 'or')} was found for {year.name}.",
            "On the Data tab, choose Add a step, then Add another year, and say where each file is.",
        )
    column = free_name(YEAR_COLUMN, table_at(recipe.source))
    years = present or Years(name_of_year(recipe.source), (), column)
    kept = [other for other in others if other.name != year.name]
    return with_steps(recipe, (*before, replace(years, others=(*kept, year)), *after))


def with_steps(recipe: Recipe, steps: Sequence[Step]) -> Recipe:
    """Each year is given its own copy of any table that the steps newly read, and the usual test follows the years."""
    before, years, after = split_at_years(steps)
    had_years = split_at_years(recipe.steps)[1] is not None
    testing = recipe.testing
    if years is None:
        if had_years and testing.method == "years" and not testing.column:
            testing = replace(testing, method="cv")
        return replace(recipe, steps=tuple(steps), testing=testing)
    if not had_years and testing == Testing():
        testing = Testing("years")
    others = tuple(_completed(year, recipe.source, before) for year in years.others)
    return replace(recipe, steps=(*before, replace(years, others=others), *after), testing=testing)


def split_at_years(steps: Sequence[Step]) -> tuple[tuple[Step, ...], Years | None, tuple[Step, ...]]:
    """The steps that each year goes through, the step that adds the years, and those for all years together.

    Without that step, the split is where it would go: after the last that reads a file or groups rows.
    """
    for at, step in enumerate(steps):
        if isinstance(step, Years):
            return tuple(steps[:at]), step, tuple(steps[at + 1 :])
    per_year = [at + 1 for at, step in enumerate(steps) if isinstance(step, LookUp | Stack | GroupingStep)]
    end = max(per_year, default=0)
    return tuple(steps[:end]), None, tuple(steps[end:])


def around_new_source(steps: Sequence[Step]) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    """The steps before and after a new look-up or stack. Each year has its own file, so the years come after it."""
    before, years, after = split_at_years(steps)
    if years is None:
        return tuple(steps), ()
    read_later = {spelling_key(name) for step in after for name in columns_read(step)}
    if spelling_key(years.column) in read_later or any(isinstance(step, GroupingStep) for step in after):
        return tuple(steps), ()
    return (*before, *after), (years,)


def likely_next_year(first: Source, steps: Sequence[Step], used: Sequence[Source]) -> Source | None:
    """The table of the nearest year that is not in use, preferring one for which every file is there."""
    year = year_of(first)
    if year is None:
        return None
    taken = {year_of(source) for source in used}
    found = [one for away in _YEARS_AWAY if year + away not in taken for one in sources_years_later(first, away)[:1]]
    found = [source for source in found if source.path != first.path] + _sheets_of_other_years(first, taken)
    complete = [source for source in found if not files_not_found(likely_year(first, steps, source), steps)]
    return next(iter(complete or found), None)


def year_to_predict(recipe: Recipe) -> Source | None:
    """The copy of the project's own table that is named for a year after the last that it learns from."""
    first = year_of(recipe.source)
    if first is None:
        return None
    last = max(year_of(source) or first for source in (recipe.source, *sources_of(recipe.steps)))
    later = [last + away - first for away in _YEARS_AWAY if away > 0]
    found = (source for years in later for source in sources_years_later(recipe.source, years))
    return next((source for source in found if source.path not in recipe.paths), None)


def _sheets_of_other_years(first: Source, taken: set[int | None]) -> list[Source]:
    sheet = table_at(first)
    names = [years_later(sheet.sheet, away) for away in _YEARS_AWAY if year_name(sheet.sheet)]
    sources = [Source(first.path, replace(first.reading, sheet=name)) for name in names if name in sheet.sheets]
    return [source for source in sources if year_of(source) not in taken]


def likely_year(first: Source, steps: Sequence[Step], source: Source, known: Sequence[Source] = ()) -> Year:
    """Without the tables for which no file was found."""
    files = []
    for usual in sources_of(steps):
        found = counterparts(usual, first, source)
        own = _among(known, usual, found) or next(iter(found), None)
        if own:
            files.append((usual, own))
    return Year(name_of_year(source), source, tuple(files))


def files_not_found(year: Year, steps: Sequence[Step]) -> list[Source]:
    """A table with no year in its name, such as a list of staff, can serve every year."""
    found = [usual for usual, _ in year.files]
    return [usual for usual in sources_of(steps) if usual not in found and year_of(usual) is not None]


def _among(known: Sequence[Source], usual: Source, found: Sequence[Source]) -> Source | None:
    """The known file that was also found, or that is named like the usual one up to its year."""
    stem = Path(usual.path).stem
    start = spelling_key(stem.partition(year_name(stem) or "/")[0])
    for source in known:
        for candidate in found:
            if candidate.path == source.path:
                return candidate
    return next((one for one in known if start and spelling_key(Path(one.path).stem).startswith(start)), None)


def _completed(year: Year, first: Source, steps: Sequence[Step]) -> Year:
    chosen = {(usual.path, usual.reading.sheet) for usual, _ in year.files}
    guessed = likely_year(first, steps, year.source)
    files = []
    for usual in sources_of(steps):
        is_chosen = (usual.path, usual.reading.sheet) in chosen
        files.append((usual, year.in_place_of(usual) if is_chosen else guessed.in_place_of(usual)))
    return replace(year, files=tuple(files))
