"""Cells without a value: which are missed work, which are unknown, and what stands in for them."""
