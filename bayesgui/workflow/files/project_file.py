"""Saving and opening `.bayesproject` files: a Recipe, with its spreadsheets found relative to the file."""

import os
from pathlib import Path

from bayesgui.tables.source import Source
from bayesgui.workflow.files import envelope
from bayesgui.workflow.files.suffixes import PROJECT_SUFFIX
from bayesgui.workflow.recipe import Recipe


def save_project(recipe: Recipe, path: Path) -> None:
    def relative(file: str) -> str:
        target = Path(file).absolute()
        folder = path.absolute().parent
        # Windows has no relative path from one drive to another.
        found = Path(os.path.relpath(target, folder)) if target.drive == folder.drive else target
        return found.as_posix()

    envelope.save(path, "project", recipe.with_paths(relative))


def open_project(path: Path) -> Recipe:
    def absolute(file: str) -> str:
        return os.path.normpath(path.absolute().parent / file)

    return envelope.load(path, "project", Recipe).with_paths(absolute)


def recipe_for(path: Path) -> Recipe:
    """A project's choices, or none yet for a spreadsheet."""
    return open_project(path) if path.suffix.lower() == PROJECT_SUFFIX else Recipe(Source(str(path.absolute())))
