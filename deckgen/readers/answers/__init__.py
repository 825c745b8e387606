"""What a class handed in as tables: its key, typed answers, and marks that were edited."""
