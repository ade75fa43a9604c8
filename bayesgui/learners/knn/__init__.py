"""k nearest neighbours: rows are placed in a space, and the stored rows nearest to a new one vote."""

from bayesgui.learners.knn.fitted import KnnFit
from bayesgui.learners.knn.learner import Knn

__all__ = ["Knn", "KnnFit"]
