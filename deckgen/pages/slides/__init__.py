"""A worksheet or book as slides to project."""
