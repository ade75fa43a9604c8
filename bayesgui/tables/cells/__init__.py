"""What a cell's text means: a blank, a number, a date, a category or a label."""
