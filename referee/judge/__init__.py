"""Observations in, calls out. Pure: no clock, thread, camera or file, so a film always replays to the same calls."""

from referee.judge.calls import Call, Foul, FoulKind, Joined, MatchEnd, Move, Pop, Resumed, RoundEnd
from referee.judge.judge import Judge
from referee.judge.status import Status

__all__ = ["Call", "Foul", "FoulKind", "Joined", "Judge", "MatchEnd", "Move", "Pop", "Resumed", "RoundEnd", "Status"]
