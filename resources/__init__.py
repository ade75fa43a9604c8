"""Icons, examples and help, shipped inside the package."""
