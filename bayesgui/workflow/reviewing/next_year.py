"""Adding a finished year to the project, so that next year's model learns from it too."""

from dataclasses import replace

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.prepare.steps import source_name, sources_of
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table
from bayesgui.workflow.drops.data_drop import attributes_and_inputs
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.reviewing.review import Review
from bayesgui.workflow.studying.study import Study
from bayesgui.workflow.studying.table_cache import table_at
from bayesgui.workflow.studying.year_files import sources_years_later, year_of
from bayesgui.workflow.studying.years import add_year, split_at_years


def results_are_looked_up(recipe: Recipe, review: Review) -> bool:
    """Otherwise the project's own sheet holds them, and the year needs one sheet that has both marks and results."""
    sheet = table_at(recipe.source)
    names = [name for one in review.outcomes for name in one.results.headings]
    reads_other_files = bool(sources_of(split_at_years(recipe.steps)[0]))
    return reads_other_files and all(sheet.find(name) is None for name in names)


def likely_sheet_of_year(recipe: Recipe, review: Review) -> Source | None:
    """The copy of the project's own sheet that is named for the year of the results."""
    first_year = year_of(recipe.source)
    year = year_of(review.request.results)
    if first_year is None or year is None or year == first_year:
        return None
    return next(iter(sources_years_later(recipe.source, year - first_year)), None)


def with_year_of_results(recipe: Recipe, review: Review, sheet: Source) -> Recipe:
    if sheet.path == recipe.source.path:
        raise Problem(f"{source_name(sheet)} is the year that the project starts from.", "Choose this year's file.")
    return add_year(recipe, sheet, [review.request.results])


def require_the_whole_year(study: Study, review: Review) -> None:
    """An early drop's list lacks the later marks, and the year would teach that all its pupils missed that work."""
    needed = [name for name in attributes_and_inputs(study) if study.sheet.find(name) is not None]
    lacking = [name for name in needed if review.table.find(name) is None or review.table[name].blank.all()]
    if lacking:
        raise Problem(
            f"{review.export.name} has nothing for {listed(lacking, 'or', most=4)}.",
            "Choose the last list of the year, which has every column that the project learns from.",
        )


def year_as_one_sheet(recipe: Recipe, review: Review) -> Table:
    """The exported rows with their results, under the headings of the project's own sheet."""
    results = [
        replace(one.results.file[heading].take(one.results.match.rows), name=name)
        for one in review.outcomes
        for name, heading in one.results.headings.items()
    ]
    table = review.table.with_columns(results)
    names = [name for name in table_at(recipe.source).names if table.find(name) is not None]
    return replace(table, columns=tuple(replace(table[name], name=name) for name in names))
