"""Lists of words and of pairs."""
