"""A book as a paperback: its interior and its cover, for a print-on-demand printer."""
