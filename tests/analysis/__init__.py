"""Tests of `referee.analysis` and `referee.opponent`."""
