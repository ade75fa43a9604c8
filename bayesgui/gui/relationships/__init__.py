"""The Relationships tab, and the view of a network classifier."""
