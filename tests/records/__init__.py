"""Tests of `referee.records`."""
