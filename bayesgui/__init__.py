"""Predict pupils' results from a spreadsheet, with models that school staff can read."""

__version__ = "1.0.0"
