"""The loop that joins the stages: frames, observations, calls, reports."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from referee.commentary import say
from referee.judge import Call, Judge, Move, Pop, Status
from referee.players import Lineup
from vision import Frame, Observation, Reader


@dataclass(frozen=True)
class Announcement:
    call: Call
    text: str
    name: str | None  # who made it, if it is a ply


@dataclass(frozen=True)
class Report:
    """All that one frame brought."""

    frame: Frame
    observation: Observation
    announcements: tuple[Announcement, ...]
    status: Status


def watch(frames: Iterable[Frame], judge: Judge, lineup: Lineup | None = None) -> Iterator[Report]:
    reader, lineup = Reader(), lineup or Lineup()
    for frame in frames:
        observation = reader.observe(frame)
        lineup.colours = observation.colours
        announcements = tuple(_announce(call, lineup) for call in judge.consider(observation))
        yield Report(frame, observation, announcements, judge.status)


def _announce(call: Call, lineup: Lineup) -> Announcement:
    lineup.note(call)
    return Announcement(
        call, say(call, lineup), lineup.last_played(call.player) if isinstance(call, Move | Pop) else None
    )
