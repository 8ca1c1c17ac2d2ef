"""Follows a referee that starts again at the same address."""

from contextlib import contextmanager, suppress

import httpx

from tests.support.served import until


@contextmanager
def next_run(served):
    """Waits, after the block, until another run answers than the one before it."""

    def has_come():
        with suppress(httpx.TransportError):
            return served.state["setup"]["run"] != run
        return False

    run = served.state["setup"]["run"]
    yield
    until(has_come)
