"""What has happened in the board? Evidence in, the likeliest physical history out. The rules are only a prior."""

from referee.judge.tracking.history import History
from referee.judge.tracking.tracker import Tracker

__all__ = ["History", "Tracker"]
