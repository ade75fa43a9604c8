"""The view for each kind of model."""

from bayesgui.gui.understand.view import ModelView
from bayesgui.learners.contract import Fitted

VIEWS: dict[type[Fitted], type[ModelView]] = {}
