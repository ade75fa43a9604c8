"""Results day: the page on which an exported list meets the real results."""
