"""Tests of the `referee` command and its settings."""
