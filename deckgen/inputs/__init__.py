"""Options that several commands share, and what they open: a deck, a look, a class."""
