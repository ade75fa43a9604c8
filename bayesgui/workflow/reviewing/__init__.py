"""Results day: the list as it was issued, set against what really happened."""
