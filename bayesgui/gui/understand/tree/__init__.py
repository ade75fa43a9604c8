"""The decision tree's view: a diagram to explore, and its rules and SQL."""
