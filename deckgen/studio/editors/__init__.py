"""Editors for options whose value is a file. Each edit makes a new upload, so Back undoes it."""
