"""Sets for training: the garden's own, and the kinds that real photos show and it lacks."""

from __future__ import annotations

from dataclasses import replace

from referee.garden.paint import Rng, bgr, colour_distance, near, pick, scaled
from referee.garden.sets import LEAST_DISC_DISTANCE, GameSet, random_set

_PLASTICS = "18a0e8 18a0e8 70b8e8 1c48b8 1c48b8 d82020 28a048 f0d020 f07818 f0f0ec"
_RING_PAIRS = ("a8d828 d82888", "a8d828 d82888", "98c860 b03070", "f0d030 289040", "e02020 f0cc20", "f07818 28a048")


def training_set(rng: Rng, *, wild: bool) -> GameSet:
    game_set = random_set(rng, wild=wild)
    kind = rng.random() * (1 if wild else 1.6)
    if kind < 0.2:
        game_set = _ring_giant(rng, game_set)
    elif kind < 0.33:
        game_set = _deep(rng, game_set)
    elif kind < 0.6:
        game_set = _featureless(rng, game_set)
    if rng.random() < 0.2:
        game_set = _with_close_colours(rng, game_set)
    board = game_set.board
    if rng.random() < 0.07:
        board = replace(board, slits=(0, rng.uniform(0.04, 0.16)))
    if rng.random() < 0.06:
        board = replace(board, opacity=rng.uniform(0.45, 0.9))
    if rng.random() < 0.3:
        board = replace(board, dividers=True)
    if rng.random() < 0.04:
        board = replace(board, columns=int(rng.integers(5, 10)), rows=int(rng.integers(5, 9)))
    return replace(game_set, board=board)


def _ring_giant(rng: Rng, game_set: GameSet) -> GameSet:
    """Makes the set the commonest giant: two thick moulded walls, and fat rings or dished discs."""
    row_pitch = rng.uniform(0.86, 1.05)
    board = replace(
        game_set.board,
        colour=near(rng, pick(rng, _PLASTICS)),
        trim=near(rng, pick(rng, "f07818 f07818 f0a020 3070d0 e02020 f0d020")),
        row_pitch=row_pitch,
        hole_radius=min(1, row_pitch) * rng.uniform(0.33, 0.44),
        wall=rng.uniform(0.05, 0.2),
        slot=rng.uniform(0.15, 0.38),
        margins=(rng.uniform(0.5, 0.7), rng.uniform(0.55, 1.5), rng.uniform(0.5, 0.8)),
        grain=0,
        gloss=rng.uniform(0.2, 2),
        lip=rng.uniform(-0.03, 0.08),
        ribs=rng.uniform(-0.08, 0.08),
        bevel=rng.uniform(0, 0.15),
        wavy=rng.random() < 0.55,
        slits=(0.5, rng.uniform(0.005, 0.03)) if rng.random() < 0.3 else None,
        back_panel=None,
    )
    colours = [disc.colour for disc in game_set.discs]
    if rng.random() < 0.6:
        colours = [near(rng, bgr(name)) for name in rng.permutation(str(rng.choice(_RING_PAIRS)).split())]
    bore = rng.uniform(0.12, 0.28) * (rng.random() < 0.8)
    tube = rng.uniform(0, 0.12)
    first, second = (
        replace(disc, colour=colour, bore=bore, tube=tube, thickness=0.8 * board.slot, sticker=None, ink=0, grain=0)
        for disc, colour in zip(game_set.discs, colours, strict=True)
    )
    return GameSet(board, (first, second))


def _deep(rng: Rng, game_set: GameSet) -> GameSet:
    """Gives the set holes like tunnels, often in a dark board, and often with balls for discs."""
    board = replace(
        game_set.board,
        colour=scaled(game_set.board.colour, rng.choice([1, rng.uniform(0.1, 0.5)])),
        hole_radius=game_set.board.row_pitch * rng.uniform(0.26, 0.38),
        wall=rng.uniform(0.08, 0.3),
        slot=rng.uniform(0.25, 0.9),
        dividers=True,
    )
    if rng.random() < 0.35:
        return replace(game_set, board=board)
    dome = rng.uniform(0.1, 0.3)
    falloff = rng.uniform(0.5, 1.6)
    gloss = rng.uniform(0, 0.5)
    first, second = (
        replace(disc, bore=0, sticker=None, ridges=(), emboss=0, ink=0, dome=dome, falloff=falloff, gloss=gloss)
        for disc in game_set.discs
    )
    return GameSet(board, (first, second))


def _featureless(rng: Rng, game_set: GameSet) -> GameSet:
    """Gives the set plain discs and no far wall in sight, so that only other cells tell a disc from its backdrop."""
    first, second = (replace(disc, ridges=(), emboss=0, ink=0, grain=0) for disc in game_set.discs)
    board = replace(game_set.board, wall=rng.uniform(0.01, 0.13), slot=rng.uniform(0, 0.04), back_panel=None)
    return GameSet(board, (first, second))


def _with_close_colours(rng: Rng, game_set: GameSet) -> GameSet:
    """Gives the set two colours that are much alike, such as red and orange, or two shades of wood."""
    first, second = game_set.discs
    while True:
        colour = near(rng, first.colour, 45)
        if 0.85 < colour_distance(colour, first.colour) / LEAST_DISC_DISTANCE < 1.5:
            return GameSet(game_set.board, (first, replace(second, colour=colour)))
