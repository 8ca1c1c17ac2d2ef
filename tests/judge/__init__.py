"""Tests of `referee.judge`."""
