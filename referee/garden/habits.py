"""Where fair players stand: one on each side of the board."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from referee.garden.actors import Bystander, PlayerBehind
from referee.garden.incidents import GameStory
from referee.garden.paint import Rng, near
from referee.garden.props import Outfit
from referee.garden.sets import GameSet

_STEP_S = 0.8
_LOOKALIKE_CHANCE = 0.35


def opponent(rng: Rng, game_set: GameSet, until_t: float) -> PlayerBehind:
    """Makes a player who stands behind the board until then. Their shirt may have a disc's very colour."""
    outfit = Outfit.random(rng)
    if rng.random() < _LOOKALIKE_CHANCE:
        outfit = replace(outfit, shirt=near(rng, game_set.discs[rng.integers(2)].colour, rng.uniform(0, 15)))
    stops = int(until_t / 2) + 1
    times = np.cumsum(rng.uniform((1, 1), (7, 2.5), (stops, 2)))
    columns = (4 + rng.uniform(-2.2, 2.2, stops)).repeat(2)
    return PlayerBehind((0, *times[:-1]), tuple(columns), outfit, rng.uniform(2.4, 4), rng.uniform(-3.6, -1.8))


def step_in_front_to_drop(story: GameStory, outfit: Outfit) -> None:
    """A player steps in front to drop a disc, which lands out of sight and shows when they step back."""
    script = story.script
    rng = story.rng
    ply = story.any_ply()
    script.wait(rng.uniform(0.6, 1.6))
    arrival_t = script.t
    first = len(script.calls)
    script.play(ply, gap_s=0.3)
    script.wait(rng.uniform(0.1, 0.9))
    column = ply.column + rng.uniform(-1, 1)
    player = Bystander(arrival_t, script.t, column, outfit, behind=False, girth=rng.uniform(3, 4.5), walk_s=_STEP_S)
    script.actors.append(player)
    script.calls[first:] = [replace(call, seen_t=script.t + _STEP_S / 2) for call in script.calls[first:]]
