"""Built-in pictures by name: what there is, what it is called, and what suits a list."""
