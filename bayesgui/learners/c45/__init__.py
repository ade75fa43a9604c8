"""C4.5 decision trees. Every step works on many nodes of one depth at once, so that numpy does the looping.

In reading order: `learner`, `grow`, `candidates`, then `prune` (textbook) or `tune` (Automatic), and the fitted `tree`.
"""

from bayesgui.learners.c45.learner import C45
from bayesgui.learners.c45.tree import Tree

__all__ = ["C45", "Tree"]
