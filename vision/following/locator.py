"""Finds the board, and finds the same board again when it has been lost."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.finding.lattice import Lattice, places
from vision.finding.search import SEARCH_WIDTHS_PX, find_lattices, find_sideways
from vision.following.scene import SceneThumbnail
from vision.observation import Sight
from vision.reading.cells import HOLES, Cells, classify, extract_features, shows_holes

# A search costs as much as a hundred tracked pictures. It waits longer still while the picture stays the same.
_SEARCH_EVERY_S, _IDLE_SEARCH_EVERY_S = 0.3, 2.0
_IDLE_LIKENESS = 0.97
_SCENE_EVERY_S = 1.0
# A board this many pitches away, in a part of the picture that has not changed, is another board.
_ELSEWHERE_PITCHES, _UNCHANGED_LIKENESS = 5, 0.7
# With this share of the picture as it was, the camera has not moved, and a missing board is a hidden one.
_SAME_VIEW_LIKENESS = 0.35


@dataclass(frozen=True)
class _Fingerprint:
    """What tells one board from another: its discs, its colour and its place."""

    lattice: Lattice
    discs: Array
    material_bgr: Array

    @classmethod
    def of(cls, image_bgr: Array, lattice: Lattice, cells: Cells) -> _Fingerprint:
        between_px = lattice.project(places(range(COLUMNS - 1), range(ROWS - 1)) + 0.5).astype(np.float32)
        material = cv2.remap(image_bgr, between_px[..., 0], between_px[..., 1], cv2.INTER_NEAREST)
        return cls(lattice, cells.disc[HOLES].reshape(ROWS, COLUMNS), np.median(material, axis=(0, 1)))

    def difference(self, other: _Fingerprint) -> float:
        """Measure the unlikeness in discs: another colour counts as several, and ten pitches' distance as one."""
        discs = min(np.abs(self.discs - seen).sum() for seen in (other.discs, other.discs[:, ::-1]))
        colour = np.abs(self.material_bgr - other.material_bgr).mean() / 8
        return float(discs + colour + self.lattice.gap(other.lattice) / 10)


class Locator:
    def __init__(self) -> None:
        self._ours: _Fingerprint | None = None
        self._others: list[_Fingerprint] = []
        self._scene: SceneThumbnail | None = None  # when ours was last seen
        self._searched: SceneThumbnail | None = None
        self._scene_t = self._search_t = self._far_search_t = -np.inf
        self.sight = Sight.NO_FRAME  # after a search that found nothing

    def remember(self, image_bgr: Array, t: float, lattice: Lattice, cells: Cells) -> None:
        """Note how the board and its surroundings look while all is well."""
        if t - self._scene_t >= _SCENE_EVERY_S or self._search_t > self._scene_t:
            self._ours = _Fingerprint.of(image_bgr, lattice, cells)
            self._scene = SceneThumbnail(image_bgr)
            self._scene_t = t

    def search(self, image_bgr: Array, t: float, *, thorough: bool = False) -> Lattice | None:
        """Find the board that was followed before, or else the largest. Give None while it is too soon to look."""
        if t - self._search_t < _SEARCH_EVERY_S and not thorough:
            return None
        scene = SceneThumbnail(image_bgr)
        same_view = self._scene and scene.likeness(self._scene) > _SAME_VIEW_LIKENESS
        if same_view and self._search_t <= self._scene_t:  # it has just gone, and whoever hides it will soon move on
            self._far_search_t = t - _IDLE_SEARCH_EVERY_S / 2
        far_too = thorough or t - self._far_search_t >= _IDLE_SEARCH_EVERY_S
        if same_view and not far_too:
            self._search_t = t
            self.sight = Sight.TOO_DARK if scene.too_dark else Sight.FRAME
            return None
        if not far_too and self._searched and scene.likeness(self._searched) > _IDLE_LIKENESS:
            return None
        self._searched = scene
        self._search_t = t
        was_sideways = self._ours and self._ours.lattice.is_sideways
        as_before, turned = (find_sideways, find_lattices) if was_sideways else (find_lattices, find_sideways)
        lattice = self._choose(scene, self._boards(image_bgr, as_before(image_bgr, SEARCH_WIDTHS_PX[:-1])))
        if lattice is None and far_too:
            self._far_search_t = t
            lattice = self._choose(scene, self._boards(image_bgr, as_before(image_bgr, SEARCH_WIDTHS_PX[-1:])))
        if lattice is None and far_too and not same_view and not scene.too_dark:
            lattice = self._choose(scene, self._boards(image_bgr, turned(image_bgr)))
        if scene.too_dark:
            self.sight = Sight.TOO_DARK
        else:
            self.sight = Sight.FRAME if same_view else Sight.NO_FRAME
        return lattice

    def _boards(self, image_bgr: Array, found: Iterable[Lattice]) -> list[_Fingerprint]:
        lattices = (lattice.facing(self._ours.lattice) if self._ours else lattice for lattice in found)
        read = ((lattice, classify(extract_features(image_bgr, lattice.cell_axes))) for lattice in lattices)
        return [_Fingerprint.of(image_bgr, lattice, cells) for lattice, cells in read if shows_holes(cells)]

    def _choose(self, scene: SceneThumbnail, boards: list[_Fingerprint]) -> Lattice | None:
        if not boards:
            return None
        if self._ours is None:
            chosen: _Fingerprint | None = max(boards, key=lambda board: board.lattice.pitch_px)
        else:
            chosen = min((f for f in boards if self._may_be_ours(scene, f)), key=self._ours.difference, default=None)
        self._others = [board for board in boards if board is not chosen] or self._others
        return chosen.lattice if chosen else None

    def _may_be_ours(self, scene: SceneThumbnail, board: _Fingerprint) -> bool:
        if self._ours is None or self._scene is None:
            return True
        elsewhere = self._ours.lattice.gap(board.lattice) > _ELSEWHERE_PITCHES
        if elsewhere and scene.likeness(self._scene, board.lattice.holes_px) > _UNCHANGED_LIKENESS:
            return False
        return all(self._ours.difference(board) <= other.difference(board) for other in self._others)
