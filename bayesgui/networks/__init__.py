"""Bayesian networks over coded columns: structure, inference and BIF files."""
