"""Worksheets, keys and hints."""
