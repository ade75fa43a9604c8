"""A Table becomes Examples, through steps, roles and bands."""
