"""A comparison in words, tables and charts."""
