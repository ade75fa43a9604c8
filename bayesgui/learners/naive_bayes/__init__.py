"""Naive Bayes: a prior, and one table for each attribute."""

from bayesgui.learners.naive_bayes.fitted import NaiveBayesFit
from bayesgui.learners.naive_bayes.learner import NaiveBayes

__all__ = ["NaiveBayes", "NaiveBayesFit"]
