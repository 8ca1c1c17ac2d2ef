"""People who come and go during a film."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from referee.garden.paint import Bgr
from referee.garden.props import Canvas, Outfit
from referee.garden.sets import DiscStyle, GameSet
from referee.rules import ROWS, Side

REACH_S = 0.55
WALK_S = 1.0


class Actor(Protocol):
    """Anything that is drawn in a film, in front of the board or behind it."""

    @property
    def behind(self) -> bool: ...

    def shows(self, t: float, /) -> bool: ...

    def draw(self, canvas: Canvas, t: float, game_set: GameSet, outfits: dict[Side, Outfit], /) -> None: ...


def _presence(t: float, arrival_t: float, leaving_t: float, travel_s: float) -> float:
    """Gives how far an actor has come, from 0 when away to 1 when there, easing in and out."""
    share = min(1, max(0, 1 + min(t - arrival_t, leaving_t - t) / travel_s))
    return share * share * (3 - 2 * share)


@dataclass(frozen=True)
class Hand:
    """A hand that reaches to a place on the board, stays a while, and withdraws."""

    arrival_t: float
    leaving_t: float
    column: float
    row: float
    player: Side
    holds_disc: bool = False
    lets_go: bool = True
    behind = False

    def shows(self, t: float) -> bool:
        return self.arrival_t - REACH_S < t < self.leaving_t + REACH_S

    def draw(self, canvas: Canvas, t: float, game_set: GameSet, outfits: dict[Side, Outfit]) -> None:
        outward = -1 if self.player is Side.A else 1
        board = game_set.board
        depth = -0.5 if 1 <= self.row <= len(ROWS) else 0.1
        there = np.array([self.column - 1, (len(ROWS) - self.row) * board.row_pitch, depth])
        away = np.array([3 + outward * 16, 1.0, -0.8])
        place = away + (there - away) * _presence(t, self.arrival_t, self.leaving_t, REACH_S)
        if self.holds_disc and (t < self.leaving_t or not self.lets_go):
            canvas.disc(place, board.row_pitch / 2, game_set.discs[list(Side).index(self.player)])
        canvas.arm(np.add(place, (0.25 * outward, -0.25, 0)), np.add(away, (8 * outward, 0, 0)), outfits[self.player])


@dataclass(frozen=True)
class Bystander:
    """A person who walks in from one side, stands in front of the board or behind it, and walks on."""

    arrival_t: float
    leaving_t: float
    column: float
    outfit: Outfit
    behind: bool
    girth: float = 3.4
    walk_s: float = WALK_S

    def shows(self, t: float) -> bool:
        return self.arrival_t - self.walk_s < t < self.leaving_t + self.walk_s

    def draw(self, canvas: Canvas, t: float, _set: GameSet, _outfits: dict[Side, Outfit]) -> None:
        away = -14 if t < self.arrival_t else 14
        x = self.column - 1 + away * (1 - _presence(t, self.arrival_t, self.leaving_t, self.walk_s))
        canvas.person(x + 0.08 * np.sin(1.7 * t), -3.6, 2.5 if self.behind else -1.2, self.outfit, self.girth)


@dataclass(frozen=True)
class PlayerBehind:
    """A player who stays behind the board all the while, never quite still, and strolls from place to place."""

    times: tuple[float, ...]
    columns: tuple[float, ...]  # where they are at each of those
    outfit: Outfit
    girth: float
    top: float  # of their head, in pitches below the top holes
    behind = True

    def shows(self, _t: float) -> bool:
        return True

    def draw(self, canvas: Canvas, t: float, _set: GameSet, _outfits: dict[Side, Outfit]) -> None:
        x = float(np.interp(t, self.times, self.columns)) - 1 + 0.15 * np.sin(1.3 * t)
        canvas.person(x, self.top, 2.5, self.outfit, self.girth)


@dataclass(frozen=True)
class SpareDisc:
    """A disc that is held up behind a hole, where it looks just like one in the board."""

    arrival_t: float
    leaving_t: float
    column: float
    row: float
    player: Side
    behind = True

    def shows(self, t: float) -> bool:
        return self.arrival_t <= t < self.leaving_t

    def draw(self, canvas: Canvas, _t: float, game_set: GameSet, _outfits: dict[Side, Outfit]) -> None:
        board = game_set.board
        place = (self.column - 1, (len(ROWS) - self.row) * board.row_pitch, board.slot + 2 * board.wall)
        canvas.disc(place, board.row_pitch / 2, game_set.discs[list(Side).index(self.player)])


@dataclass(frozen=True)
class Ball:
    """A ball that rolls in behind the board and stays there, so that some holes are misread for a long while."""

    arrival_t: float
    leaving_t: float
    column: float
    radius: float
    colour: Bgr
    behind = True

    def shows(self, t: float) -> bool:
        return self.arrival_t - WALK_S < t < self.leaving_t + WALK_S

    def draw(self, canvas: Canvas, t: float, game_set: GameSet, _outfits: dict[Side, Outfit]) -> None:
        x = self.column - 1 + 12 * (1 - _presence(t, self.arrival_t, self.leaving_t, WALK_S))
        y = (len(ROWS) - 0.2) * game_set.board.row_pitch - self.radius
        canvas.disc((x, y, 2), self.radius, DiscStyle(self.colour))
