"""Excel-like formulas: parsed into a tree, then worked out a whole column at a time. Nothing is ever run as code."""
