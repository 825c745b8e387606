"""What all kinds of puzzle share: the model, codes, the registry and dealing."""
