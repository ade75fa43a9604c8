"""Adding the year that has just ended to the open project."""

from functools import partial
from pathlib import Path

from bayesgui.basics.problem import Problem
from bayesgui.gui.actions import Actions
from bayesgui.gui.jobs import Task
from bayesgui.gui.shell.tab_id import TabId
from bayesgui.gui.widgets import dialogs
from bayesgui.tables.source import Source
from bayesgui.tables.writing.write import write_table
from bayesgui.workflow.files.outputs import refuse_overwriting
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.reviewing.next_year import (
    likely_sheet_of_year,
    require_the_whole_year,
    results_are_looked_up,
    with_year_of_results,
    year_as_one_sheet,
)
from bayesgui.workflow.reviewing.review import Review
from bayesgui.workflow.studying.year_files import name_of_year

_ADDING = Task("Adding the year")


def add_the_year(do: Actions, review: Review) -> None:
    recipe = do.state.recipe
    if not do.has_current_model():
        dialogs.show_problem(
            do.window, Problem("The project has changed since it was trained.", "Train it again first.")
        )
    elif results_are_looked_up(recipe, review):
        _add_from_its_own_files(do, recipe, review)
    else:
        _add_as_one_sheet(do, recipe, review)


def _add_from_its_own_files(do: Actions, recipe: Recipe, review: Review) -> None:
    sheet = likely_sheet_of_year(recipe, review)
    if sheet is None:
        path = dialogs.file_to_open(do.window, f"Choose this year's copy of {Path(recipe.source.path).name}")
        if path is None:
            return
        sheet = Source(str(path))
    work = partial(with_year_of_results, recipe, review, sheet)
    do.state.jobs.run(do, _ADDING, work, partial(_added, do, recipe))


def _add_as_one_sheet(do: Actions, recipe: Recipe, review: Review) -> None:
    """The user's own files are never written to, so marks and results are put together in a new one."""
    try:
        require_the_whole_year(do.state.studies[0], review)
    except Problem as problem:
        dialogs.show_problem(do.window, problem)
        return
    name = f"Marks and results {name_of_year(review.request.results)}"
    path = dialogs.file_to_save(do.window, "Save this year's marks and results as one sheet", name, dialogs.TABLE_KINDS)
    if path is None:
        return
    inputs = [*do.state.files, review.request.export.path, review.request.results.path]

    def work() -> Recipe:
        refuse_overwriting(path, inputs)
        write_table(year_as_one_sheet(recipe, review), path)
        return with_year_of_results(recipe, review, Source(str(path)))

    do.state.jobs.run(do, Task("Adding the year"), work, partial(_added, do, recipe), lane="saving")


def _added(do: Actions, before: Recipe, recipe: Recipe) -> None:
    if do.state.history and do.state.recipe is before:
        do.state.change("adding the year", recipe)
        do.state.tab_wanted.emit(TabId.DATA)
        do.state.announced.emit("The year was added. Save the project, and next year's model will learn from it too.")
