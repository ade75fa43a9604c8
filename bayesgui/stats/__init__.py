"""Arithmetic over arrays: folds, scores, intervals, entropy and cut points."""
