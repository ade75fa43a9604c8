"""The Data tab: the table, and how it was read."""
