"""Cards in rows, on boards and on grids, for any page."""
