"""Cards to cut out, to order from a shop or to play on a screen."""
