"""Deck files, themes and recipes."""
