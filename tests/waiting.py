import time

PATIENCE_S = 30


def until(condition):
    """Waits for another thread or process. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result
