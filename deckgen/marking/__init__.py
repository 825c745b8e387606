"""Marking a class: what was printed, and what came back."""
