"""The view for each kind of model."""

from bayesgui.gui.relationships.model_view import NetworkView
from bayesgui.gui.understand.full_bayes import FullBayesView
from bayesgui.gui.understand.neighbours import NeighboursView
from bayesgui.gui.understand.points import PointsView
from bayesgui.gui.understand.probability_tables import ProbabilityTables
from bayesgui.gui.understand.tree.view import TreeView
from bayesgui.gui.understand.view import ModelView
from bayesgui.learners.c45 import Tree
from bayesgui.learners.contract import Fitted
from bayesgui.learners.full_bayes import FullBayesFit
from bayesgui.learners.knn import KnnFit
from bayesgui.learners.naive_bayes import NaiveBayesFit
from bayesgui.learners.network import NetworkFit
from bayesgui.learners.points import PointsFit

VIEWS: dict[type[Fitted], type[ModelView]] = {
    NaiveBayesFit: ProbabilityTables,
    FullBayesFit: FullBayesView,
    KnnFit: NeighboursView,
    Tree: TreeView,
    PointsFit: PointsView,
    NetworkFit: NetworkView,
}
