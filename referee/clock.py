"""The date and time. A Pi with no network has neither, until the host's phone tells it."""

from __future__ import annotations

import os
import time
from datetime import UTC, datetime, timedelta

EARLIEST, LATEST = datetime(2025, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, tzinfo=UTC)  # the referee is no older
_TOLERANCE = timedelta(minutes=2)
_SET_BY_THE_NETWORK = "/run/systemd/timesync/synchronized"  # which systemd-timesyncd makes, and a boot removes

_told: tuple[datetime, float] | None = None  # the phone's time, and the monotonic clock's at that moment


def now() -> datetime:
    """Gives the computer's time, in UTC, unless that is behind the time that it has been told."""
    own = datetime.now(UTC)
    return max(own, _told[0] + timedelta(seconds=time.monotonic() - _told[1])) if _told else own


def is_unset(*, has_no_battery: bool = False) -> bool:
    """Says whether the computer's own clock can't be trusted. One with no battery goes on from when it was last on."""
    return datetime.now(UTC) < EARLIEST or (has_no_battery and not os.path.exists(_SET_BY_THE_NETWORK))


def set_to(told: datetime) -> timedelta | None:
    """Goes by this time from now on, and says how far behind the clock was. One that was not is left as it is."""
    global _told  # noqa: PLW0603 (a process has one clock)
    if (behind := told - now()) < _TOLERANCE:
        return None
    _told = told.astimezone(UTC), time.monotonic()
    return timedelta(seconds=round(behind.total_seconds()))
