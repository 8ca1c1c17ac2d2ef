"""Follows one board through a film, and compares each cell with its own past."""
