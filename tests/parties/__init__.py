"""Tests of all the parts at once, through whole afternoons."""
