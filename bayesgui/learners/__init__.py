"""Examples become a fitted classifier."""
