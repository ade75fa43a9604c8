"""The Data tab."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLayout

from bayesgui.gui.data.reading import ReadingControls
from bayesgui.gui.steps.panel import StepsPanel
from bayesgui.gui.tab import Prompt, Tab
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import column
from bayesgui.present.blocks import TableGrid
from bayesgui.tables.source import Reading
from bayesgui.tables.table import Table


class DataTab(Tab):
    title = "Data"

    def build(self) -> QLayout:
        self._shown: Table | None = None
        self._reading = ReadingControls(self.state.apply)
        self._view = GridView("Table")
        return column(self._reading, (StepsPanel(self.do, self._view), 1), gap=10)

    def refresh(self) -> None:
        study = self.state.study
        assert study
        recipe = self.state.recipe
        notices = study.steps.notices if study.steps else ()
        self._reading.show_reading(study.sheet, recipe.source.reading, notices, has_steps=bool(recipe.steps))
        if study.table is not self._shown:
            self._shown = study.table
            self._view.show_grid(TableGrid("", study.table))

    def prompt(self) -> Prompt | None:
        """A project's choices can stop next year's file from being read, as when its sheet has another name."""
        prompt = self.prompt_for_table()
        state = self.state
        if prompt and state.unreadable and state.recipe.source.reading != Reading():
            afresh = partial(state.apply, "forgetting how to read it", Reading())
            return replace(prompt, buttons=(*prompt.buttons, ("Read it afresh", afresh)))
        return prompt
