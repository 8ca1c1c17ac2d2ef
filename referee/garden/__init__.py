"""A simulated garden: it renders games whose true calls are known, for the demo, the tests and the training."""
