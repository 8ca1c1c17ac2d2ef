"""Keeps a double tap, or two hosts with one thought, from acting twice."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from referee.live.commands import Tap
from referee.sheet import RefusedError
from referee.words import Message

_ONE_RUN = 10**9  # revisions. Each run starts at a random one, far from those of any other.
_MOST_KEPT = 1000


class _Done(NamedTuple):
    tap: Tap
    revision: int  # the run's, just before


class DoubleTapGuard:
    def __init__(self) -> None:
        self._done: deque[_Done] = deque(maxlen=_MOST_KEPT)

    def check(self, tap: Tap) -> None:
        """Refuses a tap if its subject has been acted on since the state on which it was made."""
        if tap.revision is None:
            return
        since = (
            each for each, then in self._done if each.revision == tap.revision or 0 <= then - tap.revision < _ONE_RUN
        )
        if any(each.subject == tap.subject for each in since):
            raise RefusedError(Message("That has just been done. Check the page, and try again if need be."))

    def note(self, tap: Tap, revision: int) -> None:
        self._done.append(_Done(tap, revision))
