"""Undo and redo, as a line of recipes."""

from dataclasses import dataclass

from bayesgui.workflow.recipe import Recipe


@dataclass(frozen=True)
class _Entry:
    recipe: Recipe
    action: str


class History:
    def __init__(self, recipe: Recipe) -> None:
        self._entries = [_Entry(recipe, "")]
        self._at = 0

    @property
    def recipe(self) -> Recipe:
        return self._entries[self._at].recipe

    @property
    def to_undo(self) -> str:
        """The name of the action, or nothing."""
        return self._entries[self._at].action

    @property
    def to_redo(self) -> str:
        return self._entries[self._at + 1].action if self._at + 1 < len(self._entries) else ""

    def add(self, action: str, recipe: Recipe) -> None:
        self._at += 1
        self._entries[self._at :] = [_Entry(recipe, action)]

    def move(self, steps: int) -> None:
        self._at = min(max(self._at + steps, 0), len(self._entries) - 1)
