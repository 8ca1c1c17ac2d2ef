"""Tests of `referee.garden`."""
