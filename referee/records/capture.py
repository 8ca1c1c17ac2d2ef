"""Chooses the two pictures that show a call, and crops them to the board so that bystanders stay out."""

from __future__ import annotations

import math

import cv2
import numpy as np

from referee.records.evidence import Moment
from referee.rules import CELLS, COLUMNS, ROWS
from referee.sheet import Doubt
from referee.sheet.scoresheet import ABANDONED
from referee.watching import Report
from vision.arrays import Array
from vision.observation import SURE, Content

_PX_PER_PITCH = 36
_MARGIN_PITCHES = 0.55
_RIM_PITCHES = 1.1  # more at the top, when the call is about a disc that rests there
_MOST = 0.8  # of the discs. A shirt may hide the rest.
_QUALITY = 75
_LATE_S = 1.0  # a picture that comes this soon after a pause may have been taken in it


class PauseWatch:
    """Knows the pictures that were taken in a pause, which are never kept: that is when a child is at the board."""

    def __init__(self) -> None:
        self._until_t = -math.inf

    def bars(self, report: Report) -> bool:
        """Whether a report's picture is from a pause.

        It must see every report: the one that ends a pause is barred too.
        """
        if report.paused:
            self._until_t = math.inf
        elif self._until_t == math.inf:
            self._until_t = report.frame.t + _LATE_S
        return report.frame.t <= self._until_t


class EvidenceCapture:
    def __init__(self) -> None:
        self._before: Report | None = None
        self._undisturbed: Report | None = None  # the newest in which no disc had gone, seen plainly or not
        self._chances: Array | None = None
        self._as_called = self._all_there = False
        self._pause = PauseWatch()

    def pictures(self, report: Report) -> dict[Moment, bytes]:
        """Gives the JPEGs from before and after the call in this report."""
        foul = report.sheet.foul
        rim = foul is not None and any(cell.row > len(ROWS) for cell in foul.cells)
        # A round that may have been won is checked on the last picture before its discs went.
        has_result = report.sheet.outcome not in (None, ABANDONED)
        in_doubt = not has_result and any(isinstance(line.entry, Doubt) or not line.sure for line in report.lines)
        after = None if self._pause.bars(report) else report
        taken = {Moment.BEFORE: self._undisturbed if in_doubt else self._before, Moment.AFTER: after}
        crops = {moment: cropped(each, rim=rim, flipped=each.from_behind) for moment, each in taken.items() if each}
        return {moment: jpeg for moment, jpeg in crops.items() if jpeg}

    def follow(self, report: Report) -> None:
        """Keep the newest picture that plainly shows the board as last called, or else the one of that call."""
        if self._pause.bars(report):
            if report.lines:  # what is kept no longer shows the board as last called
                self._before = self._undisturbed = self._chances = None
            return
        chances = report.observation.chances
        if chances is not self._chances or report.lines:
            self._chances = chances
            self._as_called = _shows_the_position(report)
            self._all_there = chances[..., [Content.A, Content.B]].sum() > _MOST * report.sheet.position.count()
        if report.observation.holes_px is not None and (report.lines or self._all_there):
            self._undisturbed = report
        if report.observation.holes_px is not None and (report.lines or (self._as_called and not report.sheet.foul)):
            self._before = report


def _shows_the_position(report: Report) -> bool:
    """Say whether each hole is plainly as called. The camera has its own letters for the colours."""
    chances = report.observation.chances
    called = report.sheet.position.grid
    seen = [row[::-1] if report.from_behind else row for row in report.observation.grid]
    if (chances[0, :, [Content.A, Content.B]] > SURE).any():  # a disc rests on top
        return False
    holes = [cell for cell in CELLS if cell not in report.overruled]
    pairs = {(seen[-row][column - 1], called[-row][column - 1]) for column, row in holes} - {(".", ".")}
    return pairs <= {("A", "A"), ("B", "B")} or pairs <= {("A", "B"), ("B", "A")}


def cropped(report: Report, *, rim: bool, flipped: bool = False) -> bytes | None:
    """Cuts the board out of a report's picture, square on, as a JPEG."""
    image_bgr, holes_px = report.frame.image_bgr, report.observation.holes_px
    if image_bgr is None or holes_px is None:
        return None
    corners_px = (holes_px[:, ::-1] if flipped else holes_px)[[0, 0, -1, -1], [0, -1, -1, 0]]
    last = np.array([len(COLUMNS) - 1, len(ROWS) - 1])
    first = np.array([_MARGIN_PITCHES, _MARGIN_PITCHES + (_RIM_PITCHES if rim else 0)])
    square = (first + last * np.array([[0, 0], [1, 0], [1, 1], [0, 1]])) * _PX_PER_PITCH
    warp = cv2.getPerspectiveTransform(corners_px.astype(np.float32), square.astype(np.float32))
    size = ((first + last + _MARGIN_PITCHES) * _PX_PER_PITCH).round().astype(int).tolist()
    picture = cv2.warpPerspective(image_bgr, warp, size)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes()
