"""What the tests share: stand-ins, drivers and checks. It holds no tests."""
