"""Points: each value earns points, which add up to a mark or a chance (linear or logistic regression)."""

from bayesgui.learners.points.fitted import PointsFit
from bayesgui.learners.points.learner import PointsLearner

__all__ = ["PointsFit", "PointsLearner"]
