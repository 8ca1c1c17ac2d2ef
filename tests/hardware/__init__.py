"""Tests of `hardware`: the LEDs, their links and the firmware."""
