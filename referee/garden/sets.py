"""What a set looks like. Lengths are in pitches: the distance from one column to the next."""

from __future__ import annotations

from dataclasses import dataclass

from referee.garden.paint import Bgr, Rng, any_colour, bgr, colour_distance, near, pick

WOODS = "d9b382 c8a165 b98552 a9743f e3c99a 6b4226 4a2c1a cdb860"
PAINTS = "1c3fb0 16308c 2447c4 1e2a66 1a9be0 2a2490 f0eee8 e8c020 b8372e 2a8c48 202022 808488"
DISC_PAIRS = (
    *["d42020 f0cc20"] * 4,
    *["f00808 ffc000", "a01828 c8b830", "e04038 f0a830"],
    *["d42828 2448c0"] * 2,
    *["f0f0ec 18181c"] * 2,
    *["d02428 1c1c20", "d83030 2c9c54", "e86020 f0d020", "b86030 4c9038", "b0e020 d838b0", "f0ece0 287c98"],
    *["e0c090 684020", "f0f0f0 2850b8", "f08020 2888d8", "f0f0ec c82020", "1c2858 c03030", "f0d020 289040"],
)
# Closer than this (CIE76) and the players themselves would mix their discs up.
LEAST_DISC_DISTANCE = 32


@dataclass(frozen=True)
class DiscStyle:
    colour: Bgr
    bore: float = 0  # a ring's inner radius
    sticker: Bgr | None = None
    ridges: tuple[float, ...] = ()  # radii, as shares of the disc's
    relief: float = 0.02
    emboss: float = 0
    ink: float = 0  # how strongly a printed mark shows: negative is dark, positive is light
    dome: float = 0.03
    grain: float = 0
    gloss: float = 0.3
    falloff: float = 0  # the share of light lost towards the edge
    tube: float = 0  # how far a ring's face swells between its edges
    thickness: float = 0  # from an angle, a thick ring shows the inside of its bore


@dataclass(frozen=True)
class BoardStyle:
    colour: Bgr
    trim: Bgr  # the posts and feet
    row_pitch: float = 0.95
    hole_radius: float = 0.37
    wall: float = 0.08  # the thickness of each of the two walls
    slot: float = 0.2  # the gap between them
    margins: tuple[float, float, float] = (0.75, 0.65, 0.7)  # from the outer holes' centres: side, top, bottom
    grain: float = 0.06
    gloss: float = 0.2
    lip: float = 0  # the height of a moulded lip round each hole
    ribs: float = 0  # the height of ribs between the columns
    bevel: float = 0  # how deeply each hole's edge is rounded off
    wavy: bool = False
    dividers: bool = False  # between the columns, which block the view from an angle
    slits: tuple[float, float] | None = None  # upright, in both walls: how far from a hole's centre, and half the width
    opacity: float = 1
    back_panel: Bgr | None = None  # wall-mounted sets can't be seen through
    columns: int = 7
    rows: int = 6


@dataclass(frozen=True)
class GameSet:
    board: BoardStyle
    discs: tuple[DiscStyle, DiscStyle]


def random_set(rng: Rng, *, wild: bool = False) -> GameSet:
    """Makes a set such as shops sell.

    A `wild` one may be of any colours, with stickers, or discs much like the board.
    """
    board = _random_board(rng, wild=wild)
    return GameSet(board, _random_discs(rng, board, wild=wild))


def _random_board(rng: Rng, *, wild: bool) -> BoardStyle:
    wooden = rng.random() < 0.35
    colour = near(rng, pick(rng, WOODS if wooden else PAINTS))
    if wild and rng.random() < 0.15:
        colour = any_colour(rng, vivid=rng.random() < 0.6)
    moulded = not wooden and rng.random() < 0.7
    row_pitch = min(1.0, rng.uniform(0.8, 1.08))
    return BoardStyle(
        colour=colour,
        trim=near(rng, colour, 5) if rng.random() < 0.6 else any_colour(rng, vivid=rng.random() < 0.6),
        row_pitch=row_pitch,
        hole_radius=row_pitch * rng.triangular(0.25 if wild else 0.32, 0.39, 0.47),
        wall=rng.triangular(0.005, 0.04, 0.19),
        slot=rng.triangular(0.04, 0.2, 0.45),
        margins=(rng.uniform(0.55, 1.1), rng.uniform(0.5, 0.95), rng.uniform(0.5, 1.1)),
        grain=rng.uniform(0.02, 0.1) if wooden else rng.uniform(0, 0.015),
        gloss=rng.uniform(0, 1.2 if moulded else 0.3),
        lip=rng.uniform(-0.04, 0.07) if moulded else rng.choice([0, -0.02]),
        ribs=rng.uniform(-0.03, 0.07) if moulded and rng.random() < 0.45 else 0,
        wavy=moulded and rng.random() < 0.2,
        back_panel=near(rng, colour, 4) if wild and rng.random() < 0.025 else None,
    )


def _random_discs(rng: Rng, board: BoardStyle, *, wild: bool) -> tuple[DiscStyle, DiscStyle]:
    least_contrast = rng.choice([4, 15], p=[0.15, 0.85]) if wild else 25
    while True:
        first, second = (near(rng, bgr(name)) for name in str(rng.choice(DISC_PAIRS)).split())
        if wild and rng.random() < 0.3:
            first, second = (any_colour(rng, vivid=rng.random() < 0.7) for _ in range(2))
        stands_out = min(colour_distance(colour, board.colour) for colour in (first, second)) > least_contrast
        if stands_out and colour_distance(first, second) > LEAST_DISC_DISTANCE:
            break
    bore = board.hole_radius * rng.uniform(0.33, 0.76 if wild else 0.62) if rng.random() < 0.15 else 0
    stickered = wild and not bore and rng.random() < 0.1
    ridges = tuple(rng.uniform(0.3, 0.85, rng.choice([0, 0, 1, 1, 2, 3])))
    relief = rng.uniform(-0.04, 0.04)
    emboss = rng.choice([0, rng.uniform(0, 0.025)])
    dome = rng.choice([0, rng.uniform(-0.06, 0.16)])
    grain = rng.choice([0, 0, 0.05])
    gloss = rng.random()
    falloff = rng.choice([0, rng.uniform(-0.15, 0.6)])
    ink = rng.uniform(-0.7, 0.6) if rng.random() < 0.1 else 0

    def style(colour: Bgr) -> DiscStyle:
        sticker = any_colour(rng, vivid=rng.random() < 0.6) if stickered else None
        return DiscStyle(
            colour=colour,
            bore=bore,
            sticker=sticker,
            ridges=ridges,
            relief=relief,
            emboss=emboss,
            ink=ink,
            dome=dome,
            grain=grain,
            gloss=gloss,
            falloff=falloff,
        )

    return (style(first), style(second)) if rng.random() < 0.5 else (style(second), style(first))
