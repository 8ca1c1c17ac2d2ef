"""The host's pause, and a rehearsal's. Both are stored, so that their discs are no game even after a power cut."""

from __future__ import annotations

from referee.lists.log import ListLog, Order
from referee.records.recorder import Recorder
from referee.watching import Referee

_HOSTS = (Order("pause"), Order("resume"))
_REHEARSALS = (Order("rehearse"), Order("rehearsed"))


class Pauses:
    """Keeps the referee paused for as long as the host's pause or a rehearsal lasts."""

    def __init__(self, referee: Referee, recorder: Recorder) -> None:
        self._referee = referee
        self._recorder = recorder
        self._tell_referee()

    @property
    def is_rehearsing(self) -> bool:
        return _lasts(self._recorder.list_log, *_REHEARSALS)

    def pause(self, *, on: bool) -> None:
        self._switch(*_HOSTS, on=on)

    def rehearse(self, *, on: bool) -> None:
        self._switch(*_REHEARSALS, on=on)

    def _switch(self, start: Order, end: Order, *, on: bool) -> None:
        if on != _lasts(self._recorder.list_log, start, end):
            self._recorder.add_to_list(start if on else end)
        self._tell_referee()

    def _tell_referee(self) -> None:
        if (paused := bool(ends_of_pauses(self._recorder.list_log))) != self._referee.report.paused:
            self._referee.pause(paused=paused)


def ends_of_pauses(log: ListLog) -> list[Order]:
    """Gives the lines that would end the pauses that this log has not ended."""
    return [end for start, end in (_HOSTS, _REHEARSALS) if _lasts(log, start, end)]


def _lasts(log: ListLog, start: Order, end: Order) -> bool:
    return next((line == start for line in reversed(log) if line.kind in (start.kind, end.kind)), False)
