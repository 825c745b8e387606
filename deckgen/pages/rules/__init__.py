"""A game's rules, as a sheet or as cards."""
