"""Books and their guides."""
