"""Tests of `referee.sheet`."""
