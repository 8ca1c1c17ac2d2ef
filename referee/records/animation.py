"""A match as an animated GIF, to share."""

from __future__ import annotations

import io
import unicodedata
from collections.abc import Collection, Iterator
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw

from referee.records.database import RecordsError
from referee.records.record import MatchSummary
from referee.rules import CELLS, COLUMNS, ROWS, Cell, Position, Result, Side
from referee.words import Listed, Message

MOST_ROUNDS = 12  # of a longer match, the last are shown
_PITCH, _MARGIN, _HEADER, _FOOTER = 112, 32, 110, 96  # in pixels, drawn at twice the GIF's size
_WIDTH = 2 * _MARGIN + len(COLUMNS) * _PITCH
_HEIGHT = _HEADER + len(ROWS) * _PITCH + _FOOTER
_PAPER = (18, 26, 34)
_FRAME = (74, 92, 110)
_HOLE = (28, 38, 48)
_INK = (245, 245, 240)
_UNSEEN = (150, 150, 150)
_MOVE_MS, _END_MS = 500, 2500
_FONT_PX, _WEIGHT = 36, 500


def animate(match: MatchSummary) -> bytes:
    if not match.rounds:
        raise RecordsError(
            Message("No disc has been played in match {number}.", number=match.id),
            at_terminal="See: referee matches list",
        )
    pictures, durations_ms = zip(*_pictures(match), strict=True)
    gif = io.BytesIO()
    pictures[0].save(gif, "GIF", save_all=True, append_images=pictures[1:], duration=durations_ms, loop=0)
    return gif.getvalue()


def _pictures(match: MatchSummary) -> Iterator[tuple[Image.Image, int]]:
    for number, each in list(enumerate(match.rounds, 1))[-MOST_ROUNDS:]:
        round_ = each.replay(match.variant)
        for position in round_.positions[:-1]:
            yield _draw(match, number - 1, position, (), f"Round {number}"), _MOVE_MS
        line = round_.outcome.cells if round_.outcome else ()
        ending = {None: "Unfinished", Result.DRAW: "A draw", Result.ABANDONED: "Abandoned"}.get(each.result)
        caption = f"Round {number} to {_label(match, each.winner)}" if each.winner else str(ending)
        yield _draw(match, number, round_.position, line, caption), _END_MS


def _draw(match: MatchSummary, rounds: int, position: Position, line: Collection[Cell], caption: str) -> Image.Image:
    picture = Image.new("RGB", (_WIDTH, _HEIGHT), _PAPER)
    pen = ImageDraw.Draw(picture)
    fills = {side: colour.rgb if colour else _UNSEEN for side, colour in zip(Side, match.colours, strict=True)}
    pen.rounded_rectangle((_MARGIN / 2, _HEADER - 12, _WIDTH - _MARGIN / 2, _HEIGHT - _FOOTER + 12), 28, _FRAME)
    for cell in CELLS:
        centre = (_MARGIN + (cell.column - 0.5) * _PITCH, _HEADER + (len(ROWS) + 0.5 - cell.row) * _PITCH)
        side = position[cell]
        pen.circle(centre, 0.42 * _PITCH, fills[side] if side else _HOLE, _INK if side else None, 2)
        if cell in line:
            pen.circle(centre, 0.17 * _PITCH, _INK, _PAPER, 5)
    middle = (_HEADER - 12) / 2
    for side, x, inward in ((Side.A, _MARGIN + 16, 1), (Side.B, _WIDTH - _MARGIN - 16, -1)):
        label = _label(match, side)
        while _lettering(label).width > _WIDTH / 2 - 150:
            label = label[:-2] + "…"
        pen.circle((x, middle), 18, fills[side], _INK, 2)
        _write(picture, label, x + 32 * inward, middle, leftward=(1 - inward) / 2)
    score = " - ".join(str(sum(each.winner is side for each in match.rounds[:rounds])) for side in Side)
    _write(picture, score, _WIDTH / 2, middle)
    _write(picture, caption, _WIDTH / 2, _HEIGHT - _FOOTER / 2 + 6)
    return picture.reduce(2).quantize(64, Image.Quantize.FASTOCTREE)


def _write(picture: Image.Image, text: str, x: float, y: float, leftward: float = 0.5) -> None:
    """Writes a line of text. `leftward` is the share of it that lies left of `x`."""
    mask = _lettering(text)
    picture.paste(_INK, (round(x - leftward * mask.width), round(y - mask.height / 2)), mask)


@cache
def _lettering(text: str) -> Image.Image:
    """Draws text as a mask. It uses OpenCV's own fonts, since Pillow's has only ASCII."""
    font = cv2.FontFace("sans")
    baseline = round(1.35 * _FONT_PX)
    x, _, width, _ = cv2.getTextSize((0, 0), text, (0, baseline), font, _FONT_PX, _WEIGHT)
    mask = np.zeros((2 * _FONT_PX, x + width + 1), np.uint8)
    cv2.putText(mask, text, (0, baseline), (255,), font, _FONT_PX, _WEIGHT)
    return Image.fromarray(mask)


def _label(match: MatchSummary, side: Side) -> str:
    """Gives a side's name as the fonts can write it: without the accents that they lack, or else as its colour."""
    name = unicodedata.normalize("NFC", Listed(match.names(side)))
    colour = match.colours[side is Side.B]
    name = "".join(each if _can_write(each) else unicodedata.normalize("NFD", each)[0] for each in name)
    if all(map(_can_write, name)):
        return name
    return colour.name.capitalize() if colour else "?"


def _can_write(letter: str) -> bool:
    """Whether the fonts can write a letter. They put a `?` for one they lack, and write Arabic and Hebrew backwards."""
    is_lacking = letter != "?" and _lettering(letter).tobytes() == _lettering("?").tobytes()
    return not is_lacking and unicodedata.bidirectional(letter) not in ("R", "AL")
