"""Data drops: training on as much of the year as there is so far, and what that costs."""
