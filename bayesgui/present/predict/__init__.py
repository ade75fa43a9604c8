"""Predictions as sentences, lists and exported columns."""
