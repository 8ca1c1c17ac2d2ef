"""Tests of `referee.flight`."""
