"""Tests of `referee.live`, and of the work that a live run takes on."""
