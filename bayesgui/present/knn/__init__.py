"""Nearest neighbours in words, tables and charts."""
