"""Tests of `referee.lists`."""
