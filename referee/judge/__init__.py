"""Observations in, calls out. Pure: no clock, thread, camera or file, so a film always replays to the same calls."""

from referee.judge.judge import Judge
from referee.judge.status import Status

__all__ = ["Judge", "Status"]
