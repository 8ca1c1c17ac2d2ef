"""What the pictures show of the light, the camera and the backdrop. They explain a poor margin, and add to it."""

from __future__ import annotations

from collections import Counter, deque
from dataclasses import astuple, replace
from statistics import median_low
from typing import Any

import cv2
import numpy as np

from calibration.measures import Measures, cie76
from referee.judge.tracking.risks import of_holes
from vision import Frame, Observation, Sight
from vision.arrays import COLUMNS, ROWS, Array
from vision.colours import Rgb

_LOOK_EVERY_S = 0.5
_LEAST_LOOKS, _KEPT_LOOKS = 20, 600
_SPOTS = np.array([(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)]) * 0.1  # round a place, in pitches
_ALIKE = 10  # CIE76
_SHADES = np.linspace(0.6, 1, 5)  # a disc's colour is given as in full light
_BLACK_LEVEL = 20  # added before a logarithm, so that noise in the dark is no change
# Somebody is behind the board once this many holes of a column have changed by this much, in each of so many columns.
_BODY_HOLES, _BODY_CHANGE, _BODY_COLUMNS = 3, 0.3, 2


class Conditions:
    def __init__(self) -> None:
        self._measures: deque[Measures] = deque(maxlen=_KEPT_LOOKS)
        self._gaps_s, self._shifts, self._patches = (deque[float](maxlen=_KEPT_LOOKS) for _ in range(3))
        self._before: Observation | None = None
        self._looked_t = -np.inf
        self._last_look: tuple[Array, Array, Array, Array] | None = None
        self._sights = Counter[Sight]()
        self._times_hidden = np.zeros((ROWS, COLUMNS), int)
        self._columns_passed = np.zeros(COLUMNS, bool)
        self._backdrops: deque[tuple[Array, Array]] = deque(maxlen=_KEPT_LOOKS)

    def note(self, frame: Frame, observation: Observation, empty: Array) -> None:
        """Measures a picture, now and then. `empty` are the holes that are thought to be so, by row and column."""
        before = self._before
        self._before = observation
        # Pictures are passed over while nothing moves, and photos have no rate.
        if before and before.evidence and not before.settled and before.next_look_t <= before.t:
            self._gaps_s.append(observation.t - before.t)
        if frame.image_bgr is None or observation.t - self._looked_t < _LOOK_EVERY_S:
            return
        self._looked_t = observation.t
        self._sights[observation.sight] += 1
        evidence, holes_px = observation.evidence, observation.holes_px
        if evidence and holes_px is not None and (measures := Measures.of(frame.image_bgr, observation)):
            # One colour may be dropped long before the other.
            gap, side = measures.colour_gap or None, measures.hidden_side or ""
            self._measures.append(replace(measures, colour_gap=gap, hidden_side=side))
            in_view = of_holes(evidence.in_view)
            self._times_hidden += ~in_view
            self._look(frame.image_bgr, holes_px, measures.pitch_px, empty & in_view)

    def share_of(self, sight: Sight) -> float:
        return self._sights[sight] / max(1, self._sights.total())

    @property
    def hidden_holes(self) -> Array:
        """The holes that were out of view more often than not."""
        return np.asarray(2 * self._times_hidden > max(self._sights[Sight.FRAME], _LEAST_LOOKS))

    @property
    def measures(self) -> Measures | None:
        """The measures of the view, each as it usually was."""
        columns = zip(*map(astuple, self._measures), strict=True)
        return Measures(*map(_usual, columns)) if self._measures else None

    @property
    def pictures_per_s(self) -> float:
        return 1 / max(float(np.median(self._gaps_s)), 1e-3) if self._gaps_s else np.inf

    @property
    def shake(self) -> float:
        """How far the board usually moves in the picture from one look to the next, in pitches."""
        return float(np.median(self._shifts or [0]))

    @property
    def patchiness(self) -> float:
        """How unevenly the light on the board usually changes from one look to the next, in log units."""
        return float(np.median(self._patches or [0]))

    @property
    def somebody_was_behind(self) -> bool:
        return bool(self._columns_passed.sum() >= _BODY_COLUMNS)

    def likeness(self, disc: Rgb) -> Array:
        """Gives, for each hole, how often its backdrop had this disc's colour while it was empty."""
        if not self._backdrops:
            return np.zeros((ROWS, COLUMNS))
        behind_bgr, empty = map(np.array, zip(*self._backdrops, strict=True))
        gaps = cie76(behind_bgr[..., None, ::-1], np.outer(_SHADES, disc)).min(axis=-1)
        return np.asarray(((gaps < _ALIKE) & empty).sum(axis=0) / empty.sum(axis=0).clip(_LEAST_LOOKS / 2))

    def _look(self, image_bgr: Array, holes_px: Array, pitch_px: float, empty: Array) -> None:
        behind_bgr = _colours_at(image_bgr, holes_px, pitch_px)
        self._backdrops.append((behind_bgr, empty))
        face_bgr = _colours_at(image_bgr, (holes_px[1:, 1:] + holes_px[:-1, :-1]) / 2, pitch_px / 2)
        light = np.log(np.pad(face_bgr, ((0, 1), (0, 1), (0, 0)), "edge") + _BLACK_LEVEL)
        backdrop = np.log(behind_bgr + _BLACK_LEVEL) - light
        if self._last_look:
            was_px, was_light, was_backdrop, was_empty = self._last_look
            self._shifts.append(float(np.linalg.norm(holes_px - was_px, axis=2).mean()) / pitch_px)
            change = (light - was_light).mean(axis=2)
            self._patches.append(float(np.percentile(abs(change - np.median(change)), 75)))
            passed = (abs(backdrop - was_backdrop).max(axis=2) > _BODY_CHANGE) & empty & was_empty
            self._columns_passed |= passed.sum(axis=0) >= _BODY_HOLES
        self._last_look = holes_px, light, backdrop, empty


def _usual(values: tuple[Any, ...]) -> Any:  # noqa: ANN401 (any of the measures)
    known = [value for value in values if value is not None]
    return median_low(known) if known else None


def _colours_at(image_bgr: Array, places_px: Array, pitch_px: float) -> Array:
    spots_px = (places_px.reshape(-1, 1, 2) + _SPOTS * pitch_px).astype(np.float32)
    x, y = spots_px.transpose(2, 0, 1).copy()
    return np.reshape(cv2.remap(image_bgr, x, y, cv2.INTER_LINEAR).mean(axis=1), (*places_px.shape[:2], 3))
