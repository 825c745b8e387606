"""Scans and photos of bubble sheets."""
