"""Tests of the dashboard's server and routes."""
