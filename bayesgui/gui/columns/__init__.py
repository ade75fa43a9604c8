"""The Columns tab: the outcome, the roles, and each column's bands or categories."""
