"""What a handout, key, hint sheet or guide says, in order. It has no lengths and draws nothing."""
