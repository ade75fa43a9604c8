"""The view for each kind of model."""

from bayesgui.gui.understand.neighbours import NeighboursView
from bayesgui.gui.understand.view import ModelView
from bayesgui.learners.contract import Fitted
from bayesgui.learners.knn import KnnFit

VIEWS: dict[type[Fitted], type[ModelView]] = {
    KnnFit: NeighboursView,
}
