"""Where each project's latest export was saved, so that the next drop and results day can offer it."""

from pathlib import Path

from bayesgui.gui import memory
from bayesgui.gui.state import State


def remember_export(state: State, path: Path) -> None:
    memory.remember_export(_model_name(state), path)


def latest_export(state: State) -> Path | None:
    path = memory.latest_export(_model_name(state))
    return path if path and path.is_file() else None


def _model_name(state: State) -> str:
    """One spreadsheet may serve several projects, which differ in what they predict."""
    learned_from = state.saved_model_path or (state.recipe.source.path if state.history else "")
    return "\n".join([str(learned_from), *state.subjects])
