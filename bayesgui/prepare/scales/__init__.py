"""How training wrote a column's values, and whether a later file writes them another way."""
