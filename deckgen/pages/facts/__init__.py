"""A deck's counts and probabilities."""
