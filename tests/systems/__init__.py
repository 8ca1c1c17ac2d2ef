"""Tests of the launchers, the Pi's installer, and what differs on Windows and macOS."""
