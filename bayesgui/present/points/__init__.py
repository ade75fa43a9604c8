"""The points model as a table to add up by hand."""
