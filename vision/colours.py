"""Names colours as a person would."""

from __future__ import annotations

import colorsys
import math
from dataclasses import dataclass

Rgb = tuple[int, int, int]

# Where each name's hues end, in degrees.
_HUES = (
    (14, "red"),
    (37, "orange"),
    (68, "yellow"),
    (168, "green"),
    (186, "turquoise"),
    (255, "blue"),
    (292, "purple"),
    (342, "pink"),
    (360, "red"),
)
# A `colour_gap` under this is a name that people might well give the colour, as red for a deep orange.
ALIKE = 85
TYPICAL: dict[str, Rgb] = {
    "red": (210, 35, 35),
    "orange": (240, 125, 30),
    "yellow": (240, 205, 35),
    "green": (50, 155, 70),
    "turquoise": (50, 190, 190),
    "blue": (40, 85, 195),
    "purple": (125, 55, 175),
    "pink": (235, 100, 175),
    "brown": (110, 68, 36),
    "beige": (222, 192, 145),
    "white": (240, 240, 238),
    "grey": (130, 130, 130),
    "black": (26, 26, 28),
}


@dataclass(frozen=True)
class Colour:
    name: str
    rgb: Rgb


def colour_name(rgb: Rgb) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in rgb))
    degrees = 360 * hue
    if value < 0.2 or (value < 0.33 and saturation < 0.5):
        return "black"
    if saturation < 0.2:
        return "white" if value > 0.68 else "grey"
    name = next(name for end, name in _HUES if degrees <= end)
    if 14 < degrees < 50 and value < 0.6:
        return "brown"
    if 14 < degrees < 50 and saturation < 0.62:
        return "beige"
    return "pink" if name == "red" and saturation < 0.45 and value > 0.7 else name


def name_colours(first: Rgb | None, second: Rgb | None) -> tuple[Colour | None, Colour | None]:
    """Names the two sides' colours, never alike: two shades of one are told apart as light and dark."""
    if first and second and (name := colour_name(first)) == colour_name(second):
        shades = ("light", "dark") if sum(first) >= sum(second) else ("dark", "light")
        name = "grey" if name in ("white", "black") else name
        return Colour(f"{shades[0]} {name}", first), Colour(f"{shades[1]} {name}", second)
    return first and Colour(colour_name(first), first), second and Colour(colour_name(second), second)


def colour_gap(name: str, colour: Colour) -> float:
    """Gives how badly one of the `TYPICAL` names fits a colour: 0 if it is the colour's own, else a distance in RGB."""
    return 0 if colour.name.endswith(name) else math.dist(TYPICAL[name], colour.rgb)
