"""What the reader decided or doubts, as notices with the ways to overrule it."""
