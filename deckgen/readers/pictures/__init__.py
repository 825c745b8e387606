"""Photos, scans and drawings."""
