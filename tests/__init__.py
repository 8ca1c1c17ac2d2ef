"""The tests, laid out like the packages. This is a package itself, so that `tests.vision` does not hide `vision`."""
