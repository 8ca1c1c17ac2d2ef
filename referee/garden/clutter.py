"""Things that stand behind the board from the start, and look like discs through its holes."""

from __future__ import annotations

from referee.garden.paint import Rng, any_colour, near, scaled
from referee.garden.props import Canvas
from referee.garden.sets import DiscStyle, GameSet


def draw_clutter(rng: Rng, canvas: Canvas, game_set: GameSet) -> None:
    """Draws a tray behind the bottom row, perhaps with spare discs lying in it, and a few round things further up."""
    board = game_set.board
    bottom = (board.rows - 1) * board.row_pitch
    if rng.random() < 0.7:
        like = game_set.discs[rng.integers(2)].colour
        colour = (scaled(board.colour, rng.uniform(0.3, 0.9)), near(rng, like, 40), any_colour(rng))[rng.integers(3)]
        left = rng.uniform(-3, 3)
        right = rng.uniform(4, 9)
        top = bottom - rng.uniform(0.3, 0.7)
        canvas.polygon([(left, top, 0.6), (right, top, 0.6), (right, bottom + 1, 0.6), (left, bottom + 1, 0.6)], colour)
        for _ in range(rng.choice([0, 8])):
            place = (rng.uniform(left, right), bottom + rng.normal(0.1, 0.15), 0.6)
            canvas.disc(place, board.row_pitch / 2, game_set.discs[rng.integers(2)], lying=True)
    for _ in range(rng.integers(4)):
        place = (rng.uniform(0, board.columns - 1), bottom * rng.random() ** 0.3, 1)
        canvas.disc(place, rng.uniform(0.4, 0.9), DiscStyle(any_colour(rng, vivid=True)))
