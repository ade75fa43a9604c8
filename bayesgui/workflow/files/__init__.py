"""Saving and opening models and projects, and guarding what is written."""
