"""What each model's view offers."""

from typing import ClassVar

from PySide6.QtWidgets import QWidget

from bayesgui.gui.actions import Actions
from bayesgui.workflow.model import Trained


class ModelView(QWidget):
    title: ClassVar[str]
    """On its sub-tab: `Probability tables`."""

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.do = actions

    def show_model(self, trained: Trained) -> None:
        """Called when the view is seen with a model that it has not shown yet. It is in the window by then."""
        raise NotImplementedError
