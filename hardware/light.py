"""Which colours an LED can show well, and how much current it takes."""

from __future__ import annotations

import colorsys
import math
from collections.abc import Sequence

from hardware.adalight import Rgb

OFF, WHITE = (0, 0, 0), (255, 255, 255)
RED, AMBER, GREEN = (255, 0, 0), (255, 140, 0), (0, 255, 0)
CYAN, BLUE, MAGENTA = (0, 255, 255), (0, 40, 255), (255, 0, 255)
# Two lights closer than this, in RGB, are hard to tell apart in daylight. Red and yellow are about 200 apart.
CLEARLY_APART = 150
# A WS2812B takes 55 mA at full white, and about 1 mA when dark.
_FULL_MA, _IDLE_MA = 54, 1


def side_lights(first: Rgb | None, second: Rgb | None) -> tuple[Rgb, Rgb]:
    """Chooses each side's light from its discs.

    Black, or the darker of two shades, gets a colour unlike the other's.
    """
    one, other = _pure(first), _pure(second)
    if one and other and math.dist(one, other) < CLEARLY_APART:
        one, other = (one, None) if sum(first or OFF) >= sum(second or OFF) else (None, other)
    one = one or unlike([other or WHITE], (BLUE, AMBER, GREEN))
    return one, other or unlike([one], (BLUE, AMBER, GREEN))


def unlike(taken: Sequence[Rgb], choices: Sequence[Rgb]) -> Rgb:
    """Picks the first choice that is far from all the colours that are taken, or else the farthest."""
    return max(choices, key=lambda choice: min(2 * CLEARLY_APART, *(math.dist(choice, each) for each in taken)))


def dimmed(colour: Rgb, share: float) -> Rgb:
    red, green, blue = (int(level * share) for level in colour)
    return red, green, blue


def milliamps(colours: Sequence[Rgb]) -> float:
    return len(colours) * _IDLE_MA + sum(map(sum, colours)) * _FULL_MA / sum(WHITE)


def within_budget(colours: Sequence[Rgb], budget_ma: float) -> list[Rgb]:
    idle_ma = len(colours) * _IDLE_MA
    share = max(0, budget_ma - idle_ma) / max(milliamps(colours) - idle_ma, 1e-9)
    return [dimmed(colour, min(1, share)) for colour in colours]


def _pure(disc: Rgb | None) -> Rgb | None:
    """Gives a disc's hue at full strength, or None for black, which can't shine."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(level / 255 for level in disc or OFF))
    if value < 0.2 or (value < 0.33 and saturation < 0.5):
        return None
    red, green, blue = (round(255 * level) for level in colorsys.hsv_to_rgb(hue, 1, 1))
    return (red, green, blue) if saturation >= 0.2 else WHITE
