"""Whole films: the demo's game, and random ones for tests and benchmarks."""

from __future__ import annotations

from dataclasses import replace
from itertools import product

import numpy as np

from referee.garden import habits, incidents, untidy
from referee.garden.actors import PlayerBehind
from referee.garden.film import GardenFilm
from referee.garden.incidents import GameStory
from referee.garden.paint import Rng, bgr
from referee.garden.props import Outfit
from referee.garden.script import Script
from referee.garden.sets import BoardStyle, DiscStyle, GameSet, random_set
from referee.garden.viewpoint import Viewpoint
from referee.garden.weather import Trouble
from referee.rules import CLASSIC, COLUMNS, FIVE, POP_OUT, Side, Variant, read_plies
from referee.sheet import FoulKind

PINE_SET = GameSet(
    BoardStyle(colour=bgr("d9b382"), trim=bgr("b98552"), grain=0.04),
    (DiscStyle(bgr("d42020"), ridges=(0.55,)), DiscStyle(bgr("2448c0"), ridges=(0.55,))),
)
LAWN_VIEW = Viewpoint((640, 360), centre_px=(320, 165), pitch_px=30, yaw_deg=14, down_deg=6, roll_deg=-1)
_LEAD_IN_S, _LEAD_OUT_S, _APPLAUSE_S, _STROLL_S = 2.0, 3.0, 6.0, 9.0
_TROUBLE_CHANCE, _TODDLER_CHANCE = 0.2, 0.1
_WEATHER = [trouble for trouble in Trouble if trouble not in (Trouble.PARTY_LIGHTS, Trouble.ROCKING)]
_MORE_ROUNDS_CHANCES = (0.55, 0.35, 0.1)
_FRAME_RATES = (2, 5, 10, 15, 15, 15, 15, 30)
_SHUTTERS_S = (0, 1 / 60, 1 / 30)
# After each ply.
_INCIDENTS = ((), incidents.DISTURBANCES, incidents.FOULS, untidy.IN_PLAY)
_INCIDENT_CHANCES = (0.75, 0.12, 0.05, 0.08)
_MOST_PLIES = 50  # Pop Out can go on and on


def demo_film() -> GardenFilm:
    """Makes the demo's game, under passing cloud.

    It has a disc held up in thought, a foul put right, a bumped camera, and a win on the diagonal.
    """
    script = Script()
    story = GameStory(np.random.default_rng(1), script, PINE_SET)
    plies = read_plies("45566767737")
    script.wait(1)
    script.play(*plies[:3], gap_s=1.3)
    script.wait(1.2)
    incidents.disc_held_in_front(story)
    script.play(*plies[3:5], gap_s=1.3)
    script.wait(1.3)
    script.foul(FoulKind.OUT_OF_TURN, script.drop(Side.A, 2).cell)
    script.wait(4)
    script.lift_out(2)
    script.resume()
    script.play(*plies[5:8], gap_s=1.3)
    script.wait(1)
    incidents.camera_bumped(story)
    script.play(*plies[8:], gap_s=1.3)
    script.wait(_APPLAUSE_S)
    return GardenFilm(script, PINE_SET, LAWN_VIEW, seed=3, troubles={Trouble.CLOUDS})


def encore(seed: int) -> GardenFilm:
    """Makes another round on the demo's lawn."""
    story = GameStory(np.random.default_rng(seed), Script(), PINE_SET)
    story.script.wait(_LEAD_IN_S)
    _play_round(story)
    story.script.wait(_APPLAUSE_S)
    return replace(demo_film(), script=story.script)


def random_film(seed: int, size_px: tuple[int, int] = (640, 360)) -> GardenFilm:
    """Makes a game on any set, from any fair viewpoint and through any camera, with fouls, untidiness and troubles."""
    rng = np.random.default_rng(seed)
    variant: Variant = (CLASSIC, CLASSIC, CLASSIC, CLASSIC, FIVE, POP_OUT)[rng.integers(6)]
    game_set = random_set(rng)
    script = Script(variant)
    story = GameStory(rng, script, game_set)
    script.bounce_rows = rng.choice([0, rng.uniform(0, 2)])
    script.wait(_LEAD_IN_S)
    if rng.random() < _TODDLER_CHANCE:
        untidy.toddler(story)
    _play_round(story)
    for _ in range(rng.choice(len(_MORE_ROUNDS_CHANCES), p=_MORE_ROUNDS_CHANCES)):
        script.wait(2)
        ways = untidy.BETWEEN_ROUNDS if variant is not POP_OUT else (untidy.emptied,)
        ways[rng.integers(len(ways))](story)
        _play_round(story)
    script.wait(_LEAD_OUT_S)
    troubles = {trouble for trouble in _WEATHER if rng.random() < _TROUBLE_CHANCE}
    view = random_view(rng, size_px)
    rate = rng.choice(_FRAME_RATES)
    shutter_s = rng.choice(_SHUTTERS_S)
    return GardenFilm(script, game_set, view, seed=seed, troubles=troubles, frames_per_s=rate, shutter_s=shutter_s)


def habit_film(seed: int, size_px: tuple[int, int] = (640, 360)) -> GardenFilm:
    """Makes one or two fair rounds, with what is usual at a real board mixed at random."""
    rng = np.random.default_rng(seed)
    story = GameStory(rng, Script(), random_set(rng))
    script = story.script
    outfit = Outfit.random(rng)
    in_front = list(Side)[rng.integers(2)] if rng.random() < 0.5 else None
    script.wait(_LEAD_IN_S)
    for number in range(2 if rng.random() < 0.4 else 1):
        if number:
            untidy.emptied(story)
        while story.plies():
            if story.turn is in_front:
                habits.step_in_front_to_drop(story, outfit)
            else:
                story.play(1, gap_s=rng.uniform(0.6, 2.2))
        script.wait(_LEAD_OUT_S)
    if rng.random() < 0.75:
        script.actors.insert(0, habits.opponent(rng, story.game_set, script.t))
    troubles = {trouble for trouble in Trouble if rng.random() < (0.1 if trouble in _WEATHER else 0.35)}
    return GardenFilm(script, story.game_set, random_view(rng, size_px), seed, troubles, shutter_s=1 / 60)


def rehearsal_film(film: GardenFilm) -> GardenFilm:
    """Makes a rehearsal on the same set-up as this film.

    Somebody strolls behind the board first: the player who will stand there, if one does.
    """
    rng = np.random.default_rng(film.seed)
    script = Script()
    script.bounce_rows = film.script.bounce_rows
    script.wait(_LEAD_IN_S + _STROLL_S)
    for side, column in rng.permutation(list(product(range(len(Side)), COLUMNS))).tolist():
        script.wait(rng.uniform(0.5, 1.2))
        script.drop(list(Side)[side], column)
    script.wait(2)
    script.empty()
    script.wait(2 * _LEAD_OUT_S)
    opponents = (actor.outfit for actor in film.script.actors if isinstance(actor, PlayerBehind))
    times = _LEAD_IN_S + _STROLL_S * np.linspace(0, 1, 4)
    outfit = next(opponents, Outfit.random(rng))
    script.actors.insert(0, PlayerBehind(tuple(times), (-8, 7, 1, 16), outfit, girth=3.2, top=-2.7))
    return replace(film, script=script)


def random_view(rng: Rng, size_px: tuple[int, int]) -> Viewpoint:
    width, height = size_px
    pitch_px = height * rng.uniform(0.055, 0.095)
    return Viewpoint(
        size_px,
        centre_px=(width / 2 + rng.uniform(-1, 1) * (width / 2 - 7 * pitch_px), height * rng.uniform(0.5, 0.54)),
        pitch_px=pitch_px,
        distance=rng.uniform(16, 35),
        yaw_deg=rng.triangular(-40, 0, 40),
        down_deg=rng.uniform(-3, 18),
        roll_deg=rng.triangular(-12, 0, 12),
    )


def _play_round(story: GameStory) -> None:
    rng, script = story.rng, story.script
    for _ in range(_MOST_PLIES):
        story.play(1, gap_s=rng.uniform(0.8, 2.2))
        if not story.plies():
            break
        choices = _INCIDENTS[rng.choice(len(_INCIDENTS), p=_INCIDENT_CHANCES)]
        if choices and not (choices is untidy.IN_PLAY and script.round.variant.allows_pops):
            script.wait(1.2)
            choices[rng.integers(len(choices))](story)
            script.wait(0.5)
    if script.round.outcome and rng.random() < 0.1:
        script.wait(2)
        incidents.disc_after_the_end(story)
