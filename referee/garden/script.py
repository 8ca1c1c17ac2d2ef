"""What happens in a film, step by step, and the calls that a perfect referee would make."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from referee.garden.actors import Actor, Hand
from referee.garden.board import Disc
from referee.garden.sets import GameSet
from referee.garden.tracks import DiscTrack
from referee.rules import CLASSIC, COLUMNS, ROWS, Cell, Match, Outcome, Ply, Position, Result, Round, Side, Variant
from referee.sheet import Call, Foul, FoulKind, MatchEnd, Move, Pop, Resumed, RoundEnd

ABOVE_RIM = len(ROWS) + 1.5  # the row at which a disc is let go
BELOW_BOARD = -0.6


@dataclass(frozen=True)
class TrueCall:
    t: float
    seen_t: float  # later than `t` if the board was hidden then
    call: Call


class Mishap(Enum):
    CAMERA_BUMPED = auto()
    BOARD_NUDGED = auto()
    CAMERA_CARRIED_ROUND = auto()
    CAMERA_UNPLUGGED = auto()
    LENS_COVERED = auto()


MISHAP_S = {
    Mishap.CAMERA_BUMPED: 0.5,
    Mishap.BOARD_NUDGED: 0.2,
    Mishap.CAMERA_CARRIED_ROUND: 2,
    Mishap.CAMERA_UNPLUGGED: 3,
    Mishap.LENS_COVERED: 3,
}


class Script:
    """What happens in a film. Each method adds to it from the time `t`, and moves `t` on to its end."""

    def __init__(self, variant: Variant = CLASSIC, first_to: int | None = None, start: Position | None = None) -> None:
        self.t = 0.0
        self.round = Round.starting_at(start or Position(), variant)
        self.match = Match(first_to)
        self.calls: list[TrueCall] = []
        self.actors: list[Actor] = []
        self.new_sets: list[tuple[float, GameSet]] = []
        # Spans in which the moves can't be known, so that only a false win or draw counts against the referee.
        self.free: list[tuple[float, float]] = []
        self.bounce_rows = 0.0
        self.landings_t: list[float] = []
        self.irregular = False
        self.mishaps: list[tuple[float, float, Mishap]] = []  # each from a time, until another
        self._tracks = [DiscTrack(side, cell.column, cell.row, 0) for cell, side in self.round.position.discs()]

    def discs_at(self, t: float, shutter_s: float = 0) -> tuple[Disc, ...]:
        return tuple(disc for track in self._tracks if (disc := track.at(t, shutter_s)))

    def wait(self, seconds: float) -> None:
        self.t += seconds

    def play(self, *plies: Ply, gap_s: float = 0) -> None:
        """Play legal plies, each `gap_s` after the last has come to rest."""
        for ply in plies:
            self.wait(gap_s)
            if ply.pop:
                self.actors.append(Hand(self.t - 0.2, self.t, ply.column, 0, ply.side))
                self.let_out(ply.column)
            else:
                self.drop(ply.side, ply.column)
            self.count(ply)

    def count(self, ply: Ply) -> None:
        """Enter a ply whose disc has just come to rest."""
        self.round = self.round.play(ply)
        self.call((Pop if ply.pop else Move)(ply.side, ply.column))
        if self.round.outcome:
            self._end_round(self.round.outcome)

    def drop(self, side: Side, column: int, stop_at: float | None = None) -> DiscTrack:
        """Drop a disc, whatever the rules say."""
        self.actors.append(Hand(self.t - 0.15, self.t, column, ABOVE_RIM, side, holds_disc=True))
        track = DiscTrack(side, column, ABOVE_RIM, self.t)
        landing = len(self.stack(column)) + 1
        self.t = track.travel(self.t, stop_at or landing)
        self.landings_t.append(self.t)
        if self.bounce_rows and not stop_at:
            self.t = track.bounce(self.t, self.bounce_rows * (ABOVE_RIM - landing) / (ABOVE_RIM - 1))
        self._tracks.append(track)
        return track

    def lift_out(self, column: int) -> None:
        track = self.stack(column)[-1]
        self.actors.append(Hand(self.t, self.t + 0.4, column, ABOVE_RIM, track.side))
        self.t = track.last_t = track.travel(self.t, ABOVE_RIM)

    def knock_over(self, column: int, to_column: int) -> None:
        """Put the top disc of one column on top of another at once, as after a knock."""
        track = self.stack(column)[-1]
        track.last_t = self.t
        self._tracks.append(DiscTrack(track.side, to_column, len(self.stack(to_column)) + 1, self.t))

    def let_out(self, column: int, count: int = 1, stuck: int = 0) -> None:
        """Let discs out at the bottom. The rest fall, but for the top ones that are `stuck`."""
        start_t = self.t
        stack = self.stack(column)
        for index, track in enumerate(stack[: len(stack) - stuck]):
            arrival_t = track.travel(start_t, BELOW_BOARD if index < count else track.row - count)
            self.t = max(self.t, arrival_t)
            if index < count:
                track.last_t = arrival_t

    def empty(self, pause_s: float = 0, but: Collection[int] = ()) -> None:
        """Empty the board: all columns at once, or one by one with a pause after each. Those in `but` are left."""
        start_t = end_t = self.t
        for index, column in enumerate(column for column in COLUMNS if self.stack(column) and column not in but):
            self.t = start_t + index * pause_s
            self.let_out(column, len(ROWS))
            end_t = max(end_t, self.t)
        self.t = end_t
        if not self.round.outcome:
            self._end_round(Outcome(Result.ABANDONED))
        self.round = Round(self.round.variant)
        self.irregular = False
        if self.match.winner:
            self.match = Match(self.match.first_to)

    def mishap(self, kind: Mishap) -> None:
        self.mishaps.append((self.t, self.t + MISHAP_S[kind], kind))
        self.wait(MISHAP_S[kind])

    def call(self, call: Call) -> None:
        self.calls.append(TrueCall(self.t, self.t, call))

    def foul(self, kind: FoulKind, *cells: Cell) -> None:
        self.call(Foul(kind, cells))

    def resume(self) -> None:
        self.call(Resumed())

    def go_on_from(self, standing: Round) -> None:
        """Let the discs stand as they are, as the players do by playing on."""
        self.round = standing
        self.irregular = True
        self.call(Resumed(standing.position))

    def stack(self, column: int) -> list[DiscTrack]:
        """Give the discs in a column, from the bottom."""
        present = (track for track in self._tracks if track.column == column and track.last_t == math.inf)
        return sorted(present, key=lambda track: track.row)

    def position(self, turn: Side | None = None) -> Position:
        """Give the discs as they lie, legal or not."""
        return Position(tuple(tuple(track.side for track in self.stack(column)) for column in COLUMNS), turn)

    def _end_round(self, outcome: Outcome) -> None:
        self.match = self.match.after(outcome)
        self.call(RoundEnd(outcome, self.irregular))
        if self.match.winner:
            self.call(MatchEnd(self.match.winner))
