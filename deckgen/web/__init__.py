"""Boards to click, shared by the studio and the page to play."""
