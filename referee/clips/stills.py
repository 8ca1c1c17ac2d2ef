"""One picture of a clip: all that the camera saw, with any winning line or foul drawn on the real discs."""

from __future__ import annotations

import math

import cv2

from referee.rules import COLUMNS, ROWS, Cell
from referee.watching import Report
from vision.arrays import Array

# At 720p each still costs twice the disk, and a film of them twice the time.
_MOST_PIXELS = 854 * 480
_QUALITY = 80
_LIGHT, _WARNING, _DARK = (255, 255, 255), (60, 215, 255), (25, 25, 25)


def still_of(report: Report, image_bgr: Array) -> bytes:
    """Makes one JPEG of a clip from the camera's picture."""
    height, width = image_bgr.shape[:2]
    scale = min(1, math.sqrt(_MOST_PIXELS / (width * height)))
    picture = cv2.resize(image_bgr, [max(2, 2 * round(scale * each / 2)) for each in (width, height)])  # VP8's are even
    if (holes_px := report.observation.holes_px) is not None:
        _mark(picture, report, scale * (holes_px[:, ::-1] if report.from_behind else holes_px))
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes()


def _mark(picture: Array, report: Report, holes_px: Array) -> None:
    def centre(cell: Cell) -> tuple[int, int]:
        column = holes_px[:, cell.column - 1]
        x, y = column[len(ROWS) - cell.row] if cell.row in ROWS else 2 * column[0] - column[1]
        return round(x), round(y)

    sheet = report.sheet
    pitch_px = math.dist(holes_px[0, 0], holes_px[0, -1]) / (len(COLUMNS) - 1)
    lines = sheet.outcome.lines if sheet.outcome else ()
    rings = [(cell, _LIGHT) for line in lines for cell in line]
    rings += [(cell, _WARNING) for cell in (sheet.foul.cells if sheet.foul else ())]
    for edge_px in (2, 0):
        thickness = max(2, round(pitch_px / 12)) + edge_px
        for line in lines:
            cv2.line(picture, centre(line[0]), centre(line[-1]), _DARK if edge_px else _LIGHT, thickness, cv2.LINE_AA)
        for cell, colour in rings:
            cv2.circle(picture, centre(cell), round(pitch_px / 2), _DARK if edge_px else colour, thickness, cv2.LINE_AA)
