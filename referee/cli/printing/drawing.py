"""The board and the camera's picture, drawn in characters."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import cv2
import numpy as np
from rich.color import Color
from rich.style import Style
from rich.text import Text

from hardware.adalight import Rgb
from hardware.light import OFF
from referee.rules import COLUMNS, ROWS, Cell
from vision import Colour
from vision.arrays import Array

# Black and white discs both show on this, whatever the terminal's own background.
_FRAME = Style(color="grey70", bgcolor="grey42")
# The sides differ in shape too, for colour-blind players and for logs.
_MARKS = {".": "·", "A": "●", "B": "◆", "?": "?"}
_ASCII_MARKS = {".": ".", "A": "O", "B": "X", "?": "?"}
PREVIEW_SIZE = (38, 12)  # in characters, each of which is two pixels high


def disc(symbol: str, colours: Sequence[Colour | None], *, ascii_only: bool) -> Text:
    colour = dict(zip("AB", colours, strict=True)).get(symbol)
    style = _FRAME + Style(color=Color.from_rgb(*colour.rgb), bold=True) if colour else _FRAME
    return Text((_ASCII_MARKS if ascii_only else _MARKS)[symbol], style)


def board(
    grid: Sequence[str], colours: Sequence[Colour | None], marked: Collection[Cell] = (), *, ascii_only: bool
) -> Text:
    """Draws a grid, with the marked cells in brackets."""
    text = Text("".join(f" {column} " for column in COLUMNS), no_wrap=True)
    for row, symbols in zip(reversed(ROWS), grid, strict=True):
        text.append("\n")
        for column, symbol in zip(COLUMNS, symbols, strict=True):
            left, right = (
                Text(edge, _FRAME + Style(color="white")) for edge in ("[]" if (column, row) in marked else "  ")
            )
            text += left + disc(symbol, colours, ascii_only=ascii_only) + right
    return text


def preview(image_bgr: Array) -> Text:
    """Draws a small copy of the camera's picture in coloured half blocks."""
    height, width = image_bgr.shape[:2]
    scale = min(PREVIEW_SIZE[0] / width, 2 * PREVIEW_SIZE[1] / height)
    size = (max(1, round(width * scale)), 2 * max(1, round(height * scale / 2)))
    pixels = np.asarray(cv2.resize(image_bgr, size, interpolation=cv2.INTER_AREA))[..., ::-1].tolist()
    lines = []
    for upper, lower in zip(pixels[0::2], pixels[1::2], strict=True):
        pairs = zip(upper, lower, strict=True)
        styles = (Style.from_color(Color.from_rgb(*up), Color.from_rgb(*down)) for up, down in pairs)
        lines.append(Text.assemble(*(("▀", style) for style in styles)))
    return Text("\n", no_wrap=True).join(lines)


def strip(places: Sequence[tuple[float, float]], colours: Sequence[Rgb]) -> Text:
    """Draws the virtual LEDs, each at its place on the board, and as bright as the eye would find it."""
    lit = {(round(x), round(y)): colour for (x, y), colour in zip(places, colours, strict=True)}
    columns, rows = (sorted({place[axis] for place in lit}) for axis in (0, 1))
    text = Text("LEDs", no_wrap=True)
    for row in reversed(rows):
        text.append("\n")
        for colour in (lit.get((column, row)) for column in columns):
            seen = Color.from_rgb(*(40 + 215 * (level / 255) ** 0.45 for level in colour or OFF))
            text.append("● " if colour else "  ", Style(color=seen, bgcolor="black"))
    return text
