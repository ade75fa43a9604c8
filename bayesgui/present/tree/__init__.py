"""A decision tree as words, rules, SQL and a diagram."""
