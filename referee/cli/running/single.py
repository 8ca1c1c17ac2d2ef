"""Keeps a second double click from starting a second referee, which would fight the first for its camera."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee.cli.printing.text import complain
from referee.records.claims import Claims
from referee.records.folder import DataFolder

_TURN = "turn"  # every other claim here is the number of a port
_ASK_EVERY_S = 0.2


class SingleStart:
    """The starts with `--single` in one data folder take turns. One that has died holds up no other."""

    def __init__(self, folder: Path) -> None:
        self._claims = Claims(DataFolder(folder).claims / ".single")

    @contextmanager
    def turn(self) -> Iterator[int | None]:
        """Gives the port of the referee that is running. With None, this is that referee until the block ends.

        It waits while another is starting, stopping, or on its way to or from the demo.
        """
        is_told = False
        while not self._claims.take(_TURN):
            if ports := self._claims.taken() - {_TURN}:
                yield int(ports.pop())
                return
            if not is_told:
                complain("The referee is starting in another window. Its page opens when it is ready.")
                is_told = True
            time.sleep(_ASK_EVERY_S)
        try:
            yield None
        finally:
            self._claims.release(_TURN)

    @contextmanager
    def serving(self, port: int) -> Iterator[None]:
        """Lets later starts know the dashboard's port, until the block ends."""
        self._claims.take(str(port))
        try:
            yield
        finally:
            self._claims.release(str(port))
