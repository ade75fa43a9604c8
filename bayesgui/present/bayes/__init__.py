"""Naive Bayes and full Bayes in words, tables and charts."""
