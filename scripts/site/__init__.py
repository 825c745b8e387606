"""Builds the static web site. See docs/site.md."""
