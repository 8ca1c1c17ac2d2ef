"""Matches on disk: the log of each, the pictures that back its calls, standings, export and import."""
