"""Flow, fitting, margins, headers and footers. It knows no game."""
