"""Tests of `vision`: sources, photos and films."""
