"""What shows at once, before any table is open. It imports nothing heavier than Qt."""
