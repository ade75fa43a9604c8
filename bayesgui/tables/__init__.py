"""A file becomes a Table of typed columns, and a Table becomes a file."""
