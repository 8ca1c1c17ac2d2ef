"""What is known about one camera, and how a person adds to it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.lens import holes_between, snap
from vision.arrays import COLUMNS, Array
from vision.colours import Rgb
from vision.errors import TemplatedError
from vision.finding.lattice import Lattice
from vision.finding.search import confirm, find_lattices
from vision.following.hint import SAME_PLACE, CalibrationHint, fits_picture
from vision.reading.cells import HOLES, classify, extract_features

Point = tuple[float, float]  # in shares of the picture's width and height

# In RGB. Two taps closer than this were on discs of one colour.
_SAME_COLOUR = 20
_LEAST_AREA = 0.002


class CalibrationError(TemplatedError):
    """A calibration can't be made, or can't be saved."""


@dataclass(frozen=True)
class Profile:
    corners: tuple[Point, ...] | None = None  # the corner holes' centres, clockwise from the top left
    aspect: float = 16 / 9  # of the picture that they were found in
    lens: float = 0
    colours: tuple[Rgb, Rgb] | None = None
    mirrored: bool = False  # only the display

    @property
    def hint(self) -> CalibrationHint:
        if self.corners is None:
            return CalibrationHint(None, self.colours)
        corners = np.multiply(self.corners, (1, 1 / self.aspect))
        return CalibrationHint(holes_between(corners, self.lens, 1 / self.aspect), self.colours)

    def with_corners(self, image_bgr: Array, corners: Sequence[Point]) -> Profile:
        """Gives the profile with corners and a lens fitted from four points, in any order, near the corner holes."""
        height, width = image_bgr.shape[:2]
        points = np.array(corners, float)
        if points.shape != (4, 2) or not ((points >= 0) & (points <= 1)).all():
            raise CalibrationError(
                "Give four corners, all inside the picture, which is {width} by {height} pixels.",
                width=width,
                height=height,
            )
        points = _clockwise(points * (1, height / width))
        outline = points.astype(np.float32)
        if cv2.isContourConvex(outline) and cv2.contourArea(outline) > _LEAST_AREA:
            points, lens = snap(image_bgr, _along_a_row(image_bgr, points))
            fitted = tuple((round(x, 5), round(y * width / height, 5)) for x, y in points.tolist())
            profile = replace(self, corners=fitted, aspect=round(width / height, 5), lens=lens)
            lattice = profile.hint.lattice(image_bgr)
            if lattice and _is_askew(image_bgr, lattice):
                raise CalibrationError("Those corners are a hole or more off. Put each on an outermost hole.")
            if lattice and fits_picture(image_bgr, lattice):
                return profile
        raise CalibrationError("No frame shows between those corners. Put each in the middle of a corner hole.")

    def with_colours(self, image_bgr: Array, lattice: Lattice, taps: Sequence[Point]) -> Profile:
        """Gives the profile with the two sides' colours, from a point on a disc of each."""
        cells = classify(extract_features(image_bgr, lattice.cell_axes))
        colours = []
        for tap in taps:
            gaps_px = np.linalg.norm(lattice.holes_px.reshape(-1, 2) - np.multiply(tap, image_bgr.shape[1::-1]), axis=1)
            if gaps_px.min() > lattice.pitch_px or cells.disc[HOLES][gaps_px.argmin()] < 0.5:
                raise CalibrationError("No disc shows there. Drop one of each colour into the frame, and tap those.")
            blue, green, red = cells.colours_bgr[HOLES][gaps_px.argmin()].round().astype(int).tolist()
            colours.append((red, green, blue))
        if len(colours) != 2 or math.dist(*colours) < _SAME_COLOUR:
            raise CalibrationError("Those discs look the same. Tap one of each colour.")
        return replace(self, colours=(colours[0], colours[1]))


def _is_askew(image_bgr: Array, lattice: Lattice) -> bool:
    """Whether the board that shows there has any of its holes elsewhere."""
    overlapping = (found for found in find_lattices(image_bgr) if found.gap(lattice) < COLUMNS / 2)
    if found := confirm(image_bgr, lattice) or next(overlapping, None):
        return bool(np.linalg.norm(found.holes_px - lattice.holes_px, axis=2).max() > SAME_PLACE * found.pitch_px)
    return False


def _along_a_row(image_bgr: Array, corners: Array) -> Array:
    """Orders the corners so that the first two are the ends of a row, even if the board lies on its side."""
    height, width = image_bgr.shape[:2]
    turned = np.roll(corners, 1, axis=0)
    guess = Lattice.through(holes_between(turned, 0, height / width) * width)
    return turned if guess and confirm(image_bgr, guess) else corners


def _clockwise(points: Array) -> Array:
    x, y = (points - points.mean(axis=0)).T
    return np.asarray(points[np.argsort(np.arctan2(y, x))])
